import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.termweave.Cancellation;
import org.termweave.Device;
import org.termweave.Markup;
import org.termweave.Model;
import org.termweave.Options;
import org.termweave.Request;

/** Resident memory over the 5,000 requests of endurance.cpp. Fails if it grows. */
final class Endurance {
    private static final int REQUESTS = 5000;
    private static final int WARM_UP = 1000;
    /** The JIT compiler is still at work after the warm-up. */
    private static final double ALLOWED_GROWTH_MIB = 4;

    private Endurance() {}

    private static double residentMib() throws IOException {
        String status = Files.readString(Path.of("/proc/self/status"));
        return Double.parseDouble(status.split("VmRSS:")[1].split("kB")[0]) / 1024;
    }

    public static void main(String[] arguments) throws IOException {
        double warm = 0;
        try (Model model = Model.load(Path.of(arguments[0]), Options.builder().device(Device.CPU).threads(1).build())) {
            for (int nth = 1; nth <= REQUESTS; nth++) {
                // The switch is never closed: that is left to the Cleaner.
                Request request = Request.builder("en", "de", "Open <b>valve</b> " + nth + ".")
                        .term("valve", "Hahn" + nth).markup(Markup.XML).beam(2).alignment(nth % 10 == 0)
                        .cancellation(new Cancellation()).progress((done, total) -> {}).build();
                model.translate(request).terms().get(0).targetSpan().orElseThrow();
                if (nth % WARM_UP == 0) {
                    System.out.printf("after %d requests: %.1f MiB%n", nth, residentMib());
                }
                warm = nth == WARM_UP ? residentMib() : warm;
            }
            System.exit(residentMib() - warm < ALLOWED_GROWTH_MIB ? 0 : 1);
        }
    }
}
