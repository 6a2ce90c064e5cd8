import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;
import org.termweave.Glossary;
import org.termweave.GlossaryOptions;
import org.termweave.Model;
import org.termweave.Options;
import org.termweave.Outcome;
import org.termweave.Request;

/**
 * Translates a corpus line by line from English to German, with one translator for each executor. Submit it with
 * {@code --jars termweave.jar --archives MODEL.tar#model --files glossary.tsv}.
 */
public final class TranslateCorpus {
    private static final int LINES_IN_A_BATCH = 256;

    /** A native handle cannot be serialised, so each executor loads its own, which its tasks share. */
    private static Translator translator;

    private TranslateCorpus() {}

    public static void main(String[] arguments) {
        if (arguments.length != 3) {
            System.err.println("usage: TranslateCorpus INPUT OUTPUT_FOLDER PARTITIONS");
            System.exit(2);
        }
        try (JavaSparkContext spark = new JavaSparkContext(new SparkConf().setAppName("termweave"))) {
            LongAccumulator loads = spark.sc().longAccumulator("models loaded");
            LongAccumulator failures = spark.sc().longAccumulator("lines failed");
            spark.textFile(arguments[0], Integer.parseInt(arguments[2]))
                    .mapPartitions(lines -> translator(loads).translate(lines, failures))
                    .saveAsTextFile(arguments[1]);
            System.out.println(loads.value() + " models loaded, " + failures.value() + " lines failed");
        }
    }

    private static synchronized Translator translator(LongAccumulator loads) {
        if (translator == null) {
            translator = new Translator();
            loads.add(1);
        }
        return translator;
    }

    private static final class Translator {
        // Spark runs a task on each core, so a call gets one thread.
        private final Model model = Model.load(Path.of(SparkFiles.get("model")), Options.builder().threads(1).build());
        private final Glossary glossary = Glossary.fromFile(
                Path.of(SparkFiles.get("glossary.tsv")), GlossaryOptions.builder("en", "de").build());

        /** One line out for each line in, empty if it failed. Only one batch is in memory at a time. */
        Iterator<String> translate(Iterator<String> lines, LongAccumulator failures) {
            return Stream.generate(() -> nextBatch(lines))
                    .takeWhile(batch -> !batch.isEmpty())
                    .flatMap(batch -> model.translateBatch(batch).stream())
                    .map(outcome -> textOf(outcome, failures))
                    .iterator();
        }

        private List<Request> nextBatch(Iterator<String> lines) {
            List<Request> batch = new ArrayList<>();
            while (batch.size() < LINES_IN_A_BATCH && lines.hasNext()) {
                batch.add(Request.builder("en", "de", lines.next()).glossary(glossary).build());
            }
            return batch;
        }

        private static String textOf(Outcome outcome, LongAccumulator failures) {
            if (outcome.failure().isPresent()) {
                failures.add(1);
                return "";
            }
            return outcome.get().text();
        }
    }
}
