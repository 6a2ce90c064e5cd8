import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.omegat.core.Core;
import org.omegat.util.Preferences;

class GlossaryTest {
    private static Path project;

    @BeforeAll
    static void open() throws IOException {
        project = Omegat.open("glossary", "DE-AT", Map.of(
                "source/more.utf8", String.join("\n\n", "Close the window.", "Open the door.",
                        "Clean the floor.", "Paint the wall.", "Foo bar baz qux quux"),
                "glossary/more.utf8", "door\tTür\nwindow\tLuke\nwindow\tFenster\nwindow\tBullauge\n"
                        + "floor\t\tonly a comment\nfloor\t\u00a0\nwall\t" + "Wand".repeat(300) + "\n"));
        Omegat.await("both glossaries", () -> Core.getGlossaryManager().getGlossaryEntries("").size() == 12);
    }

    private static void awaitTerm(String term) {
        Omegat.await(term, () -> Omegat.translation() != null && Omegat.translation().contains(term));
    }

    @Test
    void theModelChoosesAmongSeveralTargets() {
        assertTrue(Omegat.translate("window").contains("Fenster"), Omegat::translation);
        assertTrue(Omegat.translate("gasket").matches(".*(Flachdichtung|Dichtring).*"), Omegat::translation);
    }

    @Test
    void theActiveSegmentFollowsTheGlossariesAndTheWritableOneWins() throws IOException {
        assertTrue(Omegat.translate("door").contains("Tür"));
        Files.writeString(project.resolve("glossary/glossary.txt"), "Door\tWartungsluke\n");
        awaitTerm("Wartungsluke");
        Files.delete(project.resolve("glossary/glossary.txt"));
        awaitTerm("Tür");
    }

    @Test
    void withoutAutomaticFetchingOnlyTheFetchedSegmentFollowsTheGlossaries() throws IOException {
        assertTrue(Omegat.translate("door").contains("Tür"));
        Preferences.setPreference(Preferences.MT_AUTO_FETCH, false);
        try {
            Files.writeString(project.resolve("glossary/glossary.txt"), "Door\tKlappe\n");
            awaitTerm("Klappe");
            Files.delete(project.resolve("glossary/glossary.txt"));
            awaitTerm("Tür");
            Omegat.run(() -> Core.getEditor().nextEntry());
            Omegat.awaitSearch();
            assertNull(Omegat.translation());
        } finally {
            Preferences.setPreference(Preferences.MT_AUTO_FETCH, true);
            Omegat.run(() -> Core.getMachineTranslatePane().forceLoad());
        }
    }

    @Test
    void unusableEntriesSpoilNothing() {
        assertTrue(Omegat.translate("floor").contains("Boden"), Omegat::translation);
        assertFalse(Omegat.messages().contains("`floor`"), Omegat::messages);
        assertTrue(Omegat.translate("wall").contains("Wand"), Omegat::translation);
        assertTrue(Omegat.messages().contains("`wall` is not used"), Omegat::messages);
    }

    @Test
    void aWarningIsShownAndLoggedButNotInserted() {
        String translation = Omegat.translate("Foo bar");
        String warning = Omegat.messages();
        assertTrue(warning.startsWith("termweave: "), warning);
        assertTrue(Omegat.LOG.contains(warning));
        assertEquals(translation, Omegat.insertTranslation());
        assertFalse(translation.contains(warning.substring("termweave: ".length())));
        Omegat.translate("relief valves");
        assertEquals("", Omegat.messages());
    }
}
