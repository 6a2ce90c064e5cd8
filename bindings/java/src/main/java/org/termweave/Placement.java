package org.termweave;

/** Where the {@link Editor} wrote a constraint. */
public final class Placement {
    private final long[] words;

    Placement(long[] words) {
        this.words = words;
    }

    /** The constraint's number, from 0, in the order in which they were added. */
    public int constraint() {
        return (int) words[0];
    }

    /** Which of its candidates was written. */
    public int candidate() {
        return (int) words[1];
    }

    /** Its positions among the hypothesis's tokens. */
    public Span tokens() {
        return new Span((int) words[2], (int) words[3]);
    }
}
