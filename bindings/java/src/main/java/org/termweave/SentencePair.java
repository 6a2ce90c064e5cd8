package org.termweave;

/** A sentence and a given translation of it. */
public final class SentencePair {
    final byte[] from;
    final byte[] to;
    final Utf8 source;
    final Utf8 target;

    /** The languages are codes such as {@code en} and {@code de}. */
    public SentencePair(String from, String to, String source, String target) {
        this.from = Utf8.encode(from);
        this.to = Utf8.encode(to);
        this.source = new Utf8(source);
        this.target = new Utf8(target);
    }
}
