package org.termweave;

import java.util.List;

/** The result of a request. It is a plain value, which outlives the model. */
public final class Translation {
    private final List<Hypothesis> nBest;
    private final List<String> warnings;
    private final List<Link> links;

    /** Reads and frees a {@code tw_translation}. */
    Translation(long result, Utf8 source) {
        try {
            nBest = Lists.read(Native.tw_translation_count(result), rank -> new Hypothesis(result, rank, source));
            warnings = Lists.read(Native.tw_translation_warning_count(result),
                    index -> Utf8.decode(Native.tw_translation_warning(result, index)));
            Utf8 target = new Utf8(text());
            links = Link.take(Native.tw_translation_links(result), source, target);
        } finally {
            Native.tw_translation_free(result);
        }
    }

    /** The best translation. */
    public String text() {
        return nBest.get(0).text();
    }

    /** Its mean log-probability per token. */
    public float score() {
        return nBest.get(0).score();
    }

    /** Its term report. */
    public List<TermReport> terms() {
        return nBest.get(0).terms();
    }

    /** What a reader should check in it. */
    public List<String> warnings() {
        return warnings;
    }

    /** Its word links, if the request asked for them. */
    public List<Link> links() {
        return links;
    }

    /** All translations, best first. */
    public List<Hypothesis> nBest() {
        return nBest;
    }
}
