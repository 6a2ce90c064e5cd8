package org.termweave;

/** How much time to spend on a better translation. */
public enum Quality {
    // In the order of the header's numbers.
    /** The smallest model. The default. */
    FAST,
    /** The larger model, with a narrow search where no term has to be placed. */
    BALANCED,
    /** The larger model, with the whole search. */
    BEST,
}
