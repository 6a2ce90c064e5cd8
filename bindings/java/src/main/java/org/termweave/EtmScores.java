package org.termweave;

/** The four features of the extended translation models, as natural logarithms. */
public final class EtmScores {
    private final long[] words;

    EtmScores(long[] words) {
        this.words = words;
    }

    /** The extended inverse translation model. */
    public double eitm() {
        return Double.longBitsToDouble(words[0]);
    }

    /** The extended direct translation model. */
    public double edtm() {
        return Double.longBitsToDouble(words[1]);
    }

    /** EiTM with the languages swapped. */
    public double eitmReverse() {
        return Double.longBitsToDouble(words[2]);
    }

    /** EdTM with the languages swapped. */
    public double edtmReverse() {
        return Double.longBitsToDouble(words[3]);
    }
}
