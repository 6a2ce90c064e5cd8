package org.termweave;

/** How a translation addresses its reader, in a language that has two ways. */
public enum Formality {
    // In the order of the header's numbers.
    /** As the memories and the existing output do. Without those, as the model likes. The default. */
    AUTO,
    /** {@code Sie}, {@code vous}. */
    FORMAL,
    /** {@code du}, {@code tu}. */
    INFORMAL,
}
