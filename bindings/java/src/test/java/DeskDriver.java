import java.awt.Robot;
import java.io.File;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javax.imageio.ImageIO;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;
import org.termweave.Model;

/** Works the Swing example from outside. As a program it takes its screenshot: DeskDriver MODEL_FOLDER PNG_FILE */
final class DeskDriver {
    private DeskDriver() {}

    static <T> T onUiThread(Supplier<T> action) {
        return CompletableFuture.supplyAsync(action, SwingUtilities::invokeLater).join();
    }

    static void awaitIdle(TranslationDesk desk) throws InterruptedException {
        while (!onUiThread(desk.translate::isEnabled)) {
            Thread.sleep(20);
        }
    }

    public static void main(String[] arguments) throws Exception {
        Model model = Model.load(Path.of(arguments[0]));
        TranslationDesk desk = onUiThread(() -> new TranslationDesk(model));
        JFrame window = onUiThread(desk::open);
        try {
            SwingUtilities.invokeAndWait(desk.translate::doClick);
            awaitIdle(desk);
            Robot robot = new Robot();
            robot.waitForIdle();
            ImageIO.write(robot.createScreenCapture(window.getBounds()), "png", new File(arguments[1]));
        } finally {
            // An open window keeps the JVM alive.
            SwingUtilities.invokeLater(window::dispose);
        }
    }
}
