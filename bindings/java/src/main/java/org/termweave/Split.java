package org.termweave;

/** How a text is divided for the model. */
public enum Split {
    // In the order of the header's numbers.
    /** Into sentences. The default. */
    SENTENCES,
    /** Not at all, unless it is longer than the model takes. */
    NONE,
}
