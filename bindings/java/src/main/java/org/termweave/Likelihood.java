package org.termweave;

/** How likely the model finds a given translation. */
public final class Likelihood {
    private final double logProbability;
    private final int tokens;

    Likelihood(long[] words) {
        logProbability = Double.longBitsToDouble(words[0]);
        tokens = (int) words[1];
    }

    /** The sum over its tokens. */
    public double logProbability() {
        return logProbability;
    }

    /** How many tokens it has, with EOS. */
    public int tokens() {
        return tokens;
    }
}
