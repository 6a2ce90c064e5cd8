import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.omegat.core.Core;
import org.omegat.util.PatternConsts;

class TagsTest {
    private static final String TEXT = String.join("\n\n",
            "Open the <h1>red door</h1> now.",
            "The <b0>old <i1>green</b0> window</i1> is closed.",
            "The first</b0> door opens when the <i1>motor stops.",
            "Call <b0>R&D</b0> if a < b, or write &amp; in the field.",
            "Call sales if x < y and y > z.",
            "Close the door<br0/>open the window",
            "Press <x1/> to start the motor.",
            "Take the Blue Line to the 12 old houses.");
    private static final String XLIFF = "<xliff version='1.2'>"
            + "<file original='a' source-language='en' datatype='plaintext'>"
            + "<body><trans-unit id='1'><source>x</source>"
            + "<target>Visit <mrk mtype='protected'>Red Garden</mrk> in the morning.</target>"
            + "</trans-unit></body></file></xliff>";

    @BeforeAll
    static void open() throws IOException {
        Omegat.open("tags", "DE-DE", Map.of("source/odd.utf8", TEXT, "source/protected.xlf", XLIFF,
                "source/image.html", "<p>Press <img> to open the gate.</p>"));
    }

    private static List<String> tags(String text) {
        return PatternConsts.OMEGAT_TAG.matcher(text).results().map(MatchResult::group).collect(Collectors.toList());
    }

    private static void assertTranslated(String words, String pattern) {
        String translation = Omegat.translate(words);
        assertNotNull(translation, Omegat::messages);
        assertTrue(translation.matches(pattern), translation);
        assertEquals(tags(Omegat.source()), tags(translation));
    }

    @Test
    void pairsEncloseTheirWordsAndPassOmegatsValidation() {
        assertTranslated("relief valves", ".*<b0>Förderpumpe</b0>.*<i1>Überdruckventile</i1>.*");
        Omegat.insertTranslation();
        Omegat.run(() -> Core.getEditor().commitAndLeave());
        assertTrue(Omegat.get(() -> Core.getTagValidation().checkInvalidTags(Core.getEditor().getCurrentEntry())));
    }

    @Test
    void aTagThatLooksLikeAHeadingDoesNotCutTheSentence() {
        assertTranslated("red door", ".*<h1>rote Tür</h1>.*");
    }

    @Test
    void tagsMayCrossOrLackAPartner() {
        assertTranslated("green", ".*Fenster.*");
        assertTranslated("The first", ".*Tür.*");
    }

    @Test
    void textIsNeitherEscapedNorUnescaped() {
        assertTranslated("R&D", ".*<b0>R&D</b0>.* < .*&amp;.*");
        assertFalse(Omegat.translation().contains("&lt;"));
        assertTranslated("Call sales", "[^&]* < [^&]* > [^&]*");
    }

    @Test
    void aLineBreakPartsItsLines() {
        assertTranslated("<br0/>", ".*Tür.*<br0/>.*Fenster.*");
    }

    @Test
    void aTagInThePlaceOfAWordIsReadAsOne() {
        assertTranslated("<x1/>", ".* <x1/>, um .*");
        assertTranslated("the gate", ".* <i0>, um .*");
    }

    @Test
    void protectedTextStays() {
        assertTranslated("Red Garden", ".*<m0>Red Garden</m0>.*[Mm]orgen.*");
        assertTranslated("Blue Line", ".*Blue Line.*12 alten Häuser.*");
    }
}
