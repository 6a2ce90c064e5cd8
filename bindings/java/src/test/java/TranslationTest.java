import static java.nio.charset.StandardCharsets.UTF_16;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.termweave.*;
import org.termweave.TermweaveException.InvalidArgument;

class TranslationTest {
    private final Model model = Fixtures.model();

    private Translation translate(Request.Builder request) {
        return model.translate(request.build());
    }

    @Test
    void emojiSurviveAndSpansIndexTheString() {
        String source = "😀 Open the valve.";
        Term valve = Term.builder("valve", "Ω-🔧-Ventil").id("7").build();
        Translation result = translate(Fixtures.german(source).term(valve).term("pump", "Pumpe"));
        TermReport applied = result.terms().get(0);
        assertTrue(result.text().contains("😀"), result.text());
        assertEquals(new Span(12, 17), applied.sourceSpan().orElseThrow());
        assertEquals("Ω-🔧-Ventil", applied.targetSpan().orElseThrow().of(result.text()));
        assertEquals(List.of("valve", "Ω-🔧-Ventil", "Ω-🔧-Ventil", "request", "7"),
                List.of(applied.source(), applied.target(), applied.written(), applied.origin(), applied.id()));
        assertEquals(TermReport.Status.NOT_IN_SOURCE, result.terms().get(1).status());
        assertEquals(Optional.empty(), result.terms().get(1).sourceSpan());
    }

    @Test
    void nulSurvivesInBothDirections() {
        Term term = Term.builder("valve", "Ventil").id("a\0b").build();
        Translation result = translate(Fixtures.german("Stop \0 the valve.").term(term));
        assertEquals("a\0b", result.terms().get(0).id());
        assertEquals(new Span(11, 16), result.terms().get(0).sourceSpan().orElseThrow());
        assertTrue(result.text().contains("\0"), result.text());
    }

    @Test
    void aPinnedTermCountsInUtf16Units() {
        Request.Builder request = Fixtures.german("😀 The valve is a valve.");
        Term second = Term.builder("valve", "Hahn").sourceSpan(new Span(18, 23)).build();
        List<TermReport> rows = translate(request.term(second)).terms();
        assertEquals(1, rows.size());
        assertEquals(new Span(18, 23), rows.get(0).sourceSpan().orElseThrow());
        for (Span wrong : List.of(new Span(1, 5), new Span(18, 99))) {
            Term term = Term.builder("valve", "Hahn").sourceSpan(wrong).build();
            assertThrows(InvalidArgument.class, () -> translate(Fixtures.german("😀 The valve is a valve.").term(term)));
        }
    }

    @Test
    void eachSettingIsHonoured() {
        Translation ranked = translate(Fixtures.german("Save the file.").nBest(3).alignment(true));
        assertEquals(3, ranked.nBest().size());
        assertNotEquals(ranked.text(), ranked.nBest().get(1).text());
        assertFalse(ranked.links().isEmpty());
        assertTrue(translate(Fixtures.german("Save the file.").prefix("Bitte")).text().startsWith("Bitte"));
        assertFalse(translate(Fixtures.german("The window.").forbid("Fenster")).text().contains("Fenster."));
        assertTrue(translate(Fixtures.german("The <b>house</b>.").markup(Markup.HTML)).text().contains("<b>Haus</b>"));
        Translation plain = translate(Fixtures.german("The house.").term("house", "Bude").method(Method.NONE));
        assertEquals(TermReport.Status.UNMET, plain.terms().get(0).status());
        assertEquals(List.of(Device.CPU, Precision.INT8), List.of(model.device(), model.precision()));
    }

    @Test
    void glossariesComeFromFilesBytesAndTerms() {
        GlossaryOptions options = GlossaryOptions.builder("en", "de").name("ui").build();
        try (Glossary file = Glossary.fromFile(Fixtures.path("glossary"), options);
                Glossary bytes = Glossary.fromBytes("en\tde\nhouse\tBude\nno target\n".getBytes(UTF_16), options);
                Glossary terms = Glossary.fromTerms(List.of(Term.untranslated("window").build()), options)) {
            assertTrue(file.count(Glossary.Figure.PAIRS) > 0);
            assertEquals(1, bytes.warnings().size());
            List<TermReport> rows =
                    translate(Fixtures.german("The house has a window.").glossary(bytes).glossary(terms)).terms();
            assertEquals(List.of("Bude", "window", "ui"),
                    List.of(rows.get(0).written(), rows.get(1).written(), rows.get(1).origin()));
        }
    }

    @Test
    void aTermsGrammarShapesItsSentence() {
        Term valve = Term.builder("valve", "Zorp").partOfSpeech(PartOfSpeech.NOUN).gender(Gender.NEUTER)
                .plural("Zörper").form("genitive", "Zorpes").pluralOnly(false).invariable(false).build();
        String text = translate(Fixtures.german("The price of the valve is high. The valves are new.").term(valve)).text();
        assertTrue(text.contains("des Zorpes") && text.contains("Die Zörper"), text);
    }

    @Test
    void aWarningHasItsCodeAndSpansInChars() {
        Translation given = translate(Fixtures.german("Öl: open the valve. Then wait.").term("valve", "Hahn")
                .prefix("Öffnen Sie es. Dann"));
        Warning warning = given.warningDetails().get(0);
        assertEquals(List.of("term_not_in_prefix", given.warnings().get(0), new Span(13, 18), new Span(0, 14)),
                List.of(warning.code(), warning.message(), warning.sourceSpan(), warning.targetSpan()));
        assertTrue(given.confidence() > 0 && given.confidence() < 1);
    }

    @Test
    void aMessageFormatOfJavasStillFormats() {
        String pattern = translate(Request.builder("en", "fr", "The user {0} has no access to Big House.")
                .messageFormat(MessageFormat.JAVA).keep("Big House")).text();
        String message = java.text.MessageFormat.format(pattern, "Kim");
        assertTrue(message.contains("'") && message.contains("Kim") && message.contains("Big House"), message);
    }

    @Test
    void givenPairsAreScoredAndAligned() {
        SentencePair good = new SentencePair("en", "de", "The big house", "Das große Haus");
        SentencePair bad = new SentencePair("en", "de", "The big house", "Die kleine Maus");
        assertTrue(model.score(good).logProbability() > model.score(bad).logProbability());
        Link last = model.align(good).get(2);
        assertEquals(List.of(new Span(8, 13), new Span(10, 14)), List.of(last.source(), last.target()));
    }

    @Test
    void aBatchFailsRequestByRequest() {
        Request good = Fixtures.german("Hello.").build();
        List<Outcome> outcomes = model.translateBatch(
                List.of(Fixtures.german("Hi.").beam(0).build(), Request.builder("en", "xx", "Hi.").build(), good));
        assertThrows(InvalidArgument.class, outcomes.get(0)::get);
        assertThrows(TermweaveException.Unsupported.class, outcomes.get(1)::get);
        assertEquals(model.translate(good).text(), outcomes.get(2).get().text());
        assertEquals(List.of(), model.translateBatch(List.of()));
    }

    @Test
    void failuresAreTypedAndKeepTheirMessage(@TempDir Path empty) {
        Exception pair = assertThrows(TermweaveException.Unsupported.class, () -> model.checkLanguages("en", "😀"));
        assertTrue(pair.getMessage().contains("😀"), pair.getMessage());
        assertThrows(TermweaveException.Io.class, () -> Model.load(empty.resolve("missing")));
        assertThrows(TermweaveException.Io.class,
                () -> Model.importCheckpoint(empty.resolve("missing"), empty, Options.builder().build()));
        assertThrows(TermweaveException.TimedOut.class, () -> translate(Fixtures.german("Hi.").timeout(Duration.ZERO)));
        assertThrows(TermweaveException.LimitExceeded.class,
                () -> translate(Fixtures.german("Hi.").term("Hi", "x".repeat(2000))));
        assertThrows(InvalidArgument.class, () -> translate(Fixtures.german("Hi.").beam(-1)));
        assertThrows(InvalidArgument.class, () -> Fixtures.german("half a pair: \ud83d"));
        assertThrows(NullPointerException.class, () -> model.translate(null));
    }
}
