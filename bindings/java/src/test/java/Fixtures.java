import java.nio.file.Path;
import java.util.Objects;
import org.termweave.Device;
import org.termweave.Model;
import org.termweave.Options;
import org.termweave.Request;

/** The files that {@code make test-java} names in system properties, and a model for all tests. */
final class Fixtures {
    private static Model shared;

    private Fixtures() {}

    static Path path(String name) {
        return Path.of(Objects.requireNonNull(System.getProperty("test." + name), "run `make test-java`"));
    }

    /** It takes one sentence at a time, so that a progress listener knows how far a call has come. */
    static Model newModel() {
        return Model.load(path("model"), Options.builder().device(Device.CPU).threads(1).batchSize(1).build());
    }

    static synchronized Model model() {
        if (shared == null) {
            shared = newModel();
        }
        return shared;
    }

    static Request.Builder german(String text) {
        return Request.builder("en", "de", text);
    }
}
