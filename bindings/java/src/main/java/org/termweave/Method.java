package org.termweave;

/** How terms are brought into a translation. */
public enum Method {
    // In the order of the header's numbers.
    /** Every required term, where the alignment says that it belongs. The default. */
    GUIDED,
    /** Chen et al.'s Editor on the EAM. Like the next three, it can miss a term. */
    EAM_OUTPUT,
    /** Their Editor on an EAM that sees each candidate token. */
    EAM_INPUT,
    /** Their Editor on the model's own attention. */
    ATT_OUTPUT,
    /** Their Editor on the attention for each candidate token. */
    ATT_INPUT,
    /** Dynamic beam allocation: every term, with no regard to alignment. */
    VDBA,
    /** Plain beam search. Terms are only reported. */
    NONE,
}
