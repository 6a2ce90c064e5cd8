package org.termweave;

/** When a term's target may take an ending. */
public enum Inflect {
    // In the order of the header's numbers.
    /** When the source was found in an inflected form. The default. */
    AUTO,
    /** Never. */
    NEVER,
    /** Wherever the model wants one, and in compounds. */
    ALWAYS,
}
