import java.nio.file.Path;
import org.termweave.Model;
import org.termweave.Request;
import org.termweave.TermReport;
import org.termweave.Translation;

/** Translates a sentence with a term, and prints the term report. */
public final class Translate {
    private Translate() {}

    public static void main(String[] arguments) {
        if (arguments.length != 1) {
            System.err.println("usage: Translate MODEL_FOLDER");
            System.exit(2);
        }
        try (Model model = Model.load(Path.of(arguments[0]))) {
            Request request = Request.builder("en", "de", "The pump stops when the relief valve opens.")
                    .term("relief valve", "Überdruckventil")
                    .build();
            Translation translation = model.translate(request);
            System.out.println(translation.text());
            for (TermReport term : translation.terms()) {
                term.targetSpan().ifPresent(span -> System.out.println(term.written() + " stands at " + span));
            }
        }
    }
}
