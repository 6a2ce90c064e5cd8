package org.termweave;

/** A range of a string's UTF-16 units, or of tokens. */
public final class Span {
    private final int start;
    private final int end;

    /** From {@code start} up to, but without, {@code end}. */
    public Span(int start, int end) {
        if (start < 0 || end < start) {
            throw new TermweaveException.InvalidArgument(start + ".." + end + " is not a span");
        }
        this.start = start;
        this.end = end;
    }

    /** The first index. */
    public int start() {
        return start;
    }

    /** The index after the last. */
    public int end() {
        return end;
    }

    /** The part of a text that it covers. */
    public String of(String text) {
        return text.substring(start, end);
    }

    long[] words() {
        return new long[] {start, end};
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Span && ((Span) other).start == start && ((Span) other).end == end;
    }

    @Override
    public int hashCode() {
        return 31 * start + end;
    }

    @Override
    public String toString() {
        return start + ".." + end;
    }
}
