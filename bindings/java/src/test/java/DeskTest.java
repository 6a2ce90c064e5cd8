import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The Swing example's controls, which work without a display. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DeskTest {
    private final TranslationDesk desk = DeskDriver.onUiThread(() -> new TranslationDesk(Fixtures.model()));

    private static List<String> highlighted(JTextArea area) {
        return DeskDriver.onUiThread(() -> Arrays.stream(area.getHighlighter().getHighlights())
                .map(mark -> area.getText().substring(mark.getStartOffset(), mark.getEndOffset()))
                .collect(Collectors.toList()));
    }

    @Test
    void editedTermsAreHighlightedOnBothSides() throws Exception {
        SwingUtilities.invokeAndWait(() -> {
            desk.terms.setValueAt("O-Ring", 1, 1);
            desk.terms.addRow(new String[2]);
            desk.translate.doClick(0);
        });
        DeskDriver.awaitIdle(desk);
        assertEquals(List.of("relief valve", "gasket", "system"), highlighted(desk.source));
        assertEquals(List.of("Überdruckventil", "O-Ring", "Aggregat"), highlighted(desk.target));
    }

    @Test
    void theWindowAnswersDuringATranslationAndCancelsIt() throws Exception {
        SwingUtilities.invokeAndWait(() -> {
            desk.source.setText("It is red. ".repeat(5000));
            desk.translate.doClick(0);
        });
        SwingUtilities.invokeAndWait(() -> desk.cancel.doClick(0));
        DeskDriver.awaitIdle(desk);
        assertTrue(DeskDriver.onUiThread(desk.status::getText).contains("cancelled"));
    }
}
