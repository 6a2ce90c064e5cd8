import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.termweave.*;

/** An enum constant crosses to C as its ordinal. */
class ConstantsTest {
    @Test
    void ordinalsAreTheHeadersNumbers() throws IOException {
        List<String> header = Files.readAllLines(Path.of("include/termweave.h"));
        Map<String, Enum<?>[]> enums = new HashMap<>(Map.of("ALIGN", AlignMethod.values(), "DEVICE", Device.values(),
                "GLOSSARY", Glossary.Figure.values(), "INFLECT", Inflect.values(), "LOG", LogListener.Level.values(),
                "MARKUP", Markup.values(), "METHOD", Method.values(), "PRECISION", Precision.values(),
                "SPLIT", Split.values(), "TERM", TermReport.Status.values()));
        enums.put("MESSAGE_FORMAT", MessageFormat.values());
        enums.put("MEMORY", Memory.Figure.values());
        enums.put("FILE_FORMAT", FileFormat.values());
        enums.put("UNIT", UnitReport.Status.values());
        enums.put("QUALITY", Quality.values());
        enums.put("FORMALITY", Formality.values());
        enums.put("TEXT_KIND", TextKind.values());
        enums.put("GENDER", Gender.values());
        enums.put("PART_OF_SPEECH", PartOfSpeech.values());
        enums.forEach((group, constants) -> {
            String start = "#define TW_" + group + "_";
            for (Enum<?> constant : constants) {
                assertTrue(header.contains(start + constant.name() + " " + constant.ordinal()), start + constant);
            }
            // warnings() stands for the first of these, and the second is a status.
            long inHeader = header.stream()
                    .filter(line -> line.startsWith(start) && !line.matches(".*_(WARNINGS|UNAVAILABLE) .*"))
                    .count();
            assertEquals(inHeader, constants.length, group);
        });
        assertTrue(header.contains("#define TW_ABI_VERSION " + Termweave.abiVersion()));
    }
}
