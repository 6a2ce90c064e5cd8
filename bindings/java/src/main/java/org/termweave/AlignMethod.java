package org.termweave;

/** How a given sentence pair is aligned. */
public enum AlignMethod {
    // In the order of the header's numbers.
    /** The most accurate method that the model has. */
    BEST,
    /** The EAM after it has read each target token. */
    EAM_INPUT,
    /** The EAM before it has read each target token. */
    EAM_OUTPUT,
    /** The model's own attention after it has read each target token. */
    ATT_INPUT,
    /** The model's own attention before it has read each target token. */
    ATT_OUTPUT,
}
