import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.termweave.*;
import org.termweave.TermweaveException.InvalidArgument;

/** What a host with its own decoder uses. */
class HostedTest {
    @Test
    void theEditorRefusesEosUntilTheTermIsWritten() {
        byte[][] pieces = {{}, "Ven".getBytes(UTF_8), "til".getBytes(UTF_8)};
        try (Vocabulary vocabulary = new Vocabulary(pieces, new boolean[] {false, true, false}, 0);
                Editor editor = new Editor(vocabulary, 2, new Span(0, 1), Method.GUIDED)) {
            assertThrows(InvalidArgument.class, () -> editor.addConstraint(new Span(0, 1), new int[] {-1}, null));
            editor.addConstraint(new Span(0, 1), new int[] {1, 2});
            for (int token : new int[] {1, 2}) {
                float[] scores = {-1, -1, -1};
                assertThrows(InvalidArgument.class, () -> editor.revise(0, new float[] {1}, null, scores));
                editor.revise(0, new float[] {1, 0}, null, scores);
                assertEquals(Float.NEGATIVE_INFINITY, scores[0]);
                assertFalse(editor.mayEnd(0));
                assertThrows(InvalidArgument.class, () -> editor.advance(new int[] {-1}, new int[] {token}));
                editor.advance(new int[] {0}, new int[] {token});
            }
            editor.revise(0, new float[] {0, 1}, new float[] {1, 0}, new float[] {-1, -1, -1});
            assertTrue(editor.mayEnd(0));
            assertEquals(new Span(0, 2), editor.placements(0).get(0).tokens());
        }
    }

    @Test
    void etmPhrasesAddUpToTheSentence() {
        int[][] link = {{0, 0}};
        try (Etm etm = Etm.open(Fixtures.path("etm"));
                Etm.Sentence sentence = etm.sentence("the valve");
                Etm.Phrase article = etm.phrase("the", "das", link);
                Etm.Phrase noun = etm.phrase("valve", "Ventil", link)) {
            Etm.Step first = sentence.extend(Etm.State.START, article, 0);
            Etm.Step second = sentence.extend(first.state(), noun, 1);
            double sum = first.scores().edtm() + second.scores().edtm() + sentence.finish(second.state()).edtm();
            assertTrue(sum < 0 && noun.estimate().eitmReverse() < 0);
            assertEquals(etm.score("the valve", "das Ventil", new int[][] {{0, 0}, {1, 1}}).edtm(), sum, 1e-4);
            assertEquals(first.state(), sentence.extend(Etm.State.START, article, 0).state());
            assertNotEquals(first.state(), second.state());
            assertThrows(TermweaveException.class, () -> etm.score("the", "das", new int[][] {{0, -1}}));
        }
    }
}
