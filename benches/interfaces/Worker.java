import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.termweave.FileFormat;
import org.termweave.FileOptions;
import org.termweave.Glossary;
import org.termweave.GlossaryOptions;
import org.termweave.Markup;
import org.termweave.Memory;
import org.termweave.MemoryOptions;
import org.termweave.Model;
import org.termweave.Options;
import org.termweave.Outcome;
import org.termweave.Request;
import org.termweave.Termweave;

/** The worker for Java. drivers.py says what it does. */
final class Worker {
    private static final int BATCH = 1024;

    private final Model model;
    private final Glossary terms;
    private final Glossary glossary;
    private final Memory memory;

    private Worker(Path modelFolder, Path folder) {
        GlossaryOptions languages = GlossaryOptions.builder("en", "pt").build();
        model = Model.load(modelFolder, Options.builder().threads(1).build());
        terms = Glossary.fromFile(folder.resolve("terms.tsv"), languages);
        glossary = Glossary.fromFile(folder.resolve("glossary.tsv"), languages);
        memory = Memory.fromFile(folder.resolve("memory.tsv"), MemoryOptions.builder("en", "pt").build());
    }

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[1]);
        Worker worker = new Worker(Path.of(arguments[0]), folder);
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String order = orders.readLine(); order != null; order = orders.readLine()) {
            List<String> lines = Files.readAllLines(folder.resolve("rows.tsv"));
            for (int start = 0; start < lines.size(); start += BATCH) {
                List<String> batch = lines.subList(start, Math.min(start + BATCH, lines.size()));
                worker.work(order.split(" ")[0], order.endsWith("singly"), batch);
            }
            System.out.println(lines.size());
        }
    }

    private void work(String feature, boolean singly, List<String> lines) {
        List<Request> waiting = new ArrayList<>();
        for (String line : lines) {
            String[] row = line.split("\t");
            if (feature.equals("file")) {
                FileOptions options = FileOptions.builder(FileFormat.JSON).build();
                model.translateFile(row[0].getBytes(UTF_8), Request.builder("en", "pt", "").build(), options);
            } else if (feature.equals("check")) {
                FileOptions options = FileOptions.builder(FileFormat.JSON).translated(row[1].getBytes(UTF_8)).build();
                Request request = Request.builder("en", "pt", "").glossary(terms).build();
                Termweave.checkFile(row[0].getBytes(UTF_8), request, options);
            } else if (singly) {
                model.translate(request(feature, row));
            } else {
                waiting.add(request(feature, row));
            }
        }
        if (!waiting.isEmpty()) {
            model.translateBatch(waiting).forEach(Outcome::get);
        }
    }

    private Request request(String feature, String[] row) {
        Request.Builder request = Request.builder("en", "pt", row[0]);
        switch (feature) {
            case "terms":
                return request.term(row[1], row[2]).build();
            case "glossary":
                return request.glossary(glossary).build();
            case "tags":
                return request.markup(Markup.XML).build();
            case "memory":
                return request.memory(memory).build();
            default:
                return request.build();
        }
    }
}
