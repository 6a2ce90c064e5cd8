package org.termweave;

import java.util.List;

/** A source word and a target word that translate each other. */
public final class Link {
    private final Span source;
    private final Span target;

    private Link(long[] words, Utf8 sourceText, Utf8 targetText) {
        source = sourceText.span(words, 0);
        target = targetText.span(words, 2);
    }

    /** Reads and frees a {@code tw_links}. */
    static List<Link> take(long links, Utf8 source, Utf8 target) {
        try {
            return Lists.read(Native.tw_links_count(links),
                    index -> new Link(Native.tw_links_get(links, index), source, target));
        } finally {
            Native.tw_links_free(links);
        }
    }

    /** The word in the source. */
    public Span source() {
        return source;
    }

    /** The word in the translation. */
    public Span target() {
        return target;
    }
}
