package org.termweave;

import java.util.List;

/** One way to translate a text. */
public final class Hypothesis {
    private final String text;
    private final float score;
    private final float confidence;
    private final List<TermReport> terms;

    Hypothesis(long result, long rank, Utf8 source) {
        Utf8 target = new Utf8(Native.tw_translation_text(result, rank));
        text = target.string;
        score = Native.tw_translation_score(result, rank);
        confidence = Native.tw_translation_confidence(result, rank);
        terms = Lists.read(Native.tw_translation_term_count(result, rank),
                row -> new TermReport(result, rank, row, source, target));
    }

    /** The translated text. */
    public String text() {
        return text;
    }

    /** Its mean log-probability per token. */
    public float score() {
        return score;
    }

    /** From 0 to 1: how likely it is that it is not among the model's worst translations. */
    public float confidence() {
        return confidence;
    }

    /** A row for each occurrence of a term, and then one for each term that was not found. */
    public List<TermReport> terms() {
        return terms;
    }
}
