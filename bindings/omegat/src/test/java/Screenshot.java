import java.awt.Robot;
import java.io.File;
import java.util.Map;
import javax.imageio.ImageIO;
import org.omegat.core.Core;

/** Translates the example's first segments in OmegaT, and takes the picture for the manual: Screenshot PNG_FILE */
final class Screenshot {
    private Screenshot() {}

    public static void main(String[] arguments) {
        try {
            Omegat.open("pump-manual", "DE-DE", Map.of());
            Omegat.translate("housing");
            Omegat.insertTranslation();
            Omegat.translate("relief valves");
            if (!Omegat.insertTranslation().contains("Überdruckventil")) {
                throw new AssertionError("the translation lacks the glossary's term");
            }
            Robot robot = new Robot();
            robot.delay(1000);
            robot.waitForIdle();
            ImageIO.write(robot.createScreenCapture(Core.getMainWindow().getApplicationFrame().getBounds()), "png",
                    new File(arguments[0]));
        } catch (Exception | AssertionError failure) {
            failure.printStackTrace();
            System.exit(1);
        }
        // OmegaT's window keeps the JVM alive.
        System.exit(0);
    }
}
