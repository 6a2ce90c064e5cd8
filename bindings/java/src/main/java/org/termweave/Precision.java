package org.termweave;

/** The number format of the weight multiplications. */
public enum Precision {
    // In the order of the header's numbers.
    /** The default on the CPU. */
    INT8,
    /** For CUDA. */
    F16,
    /** The checkpoint's own results, and the default on CUDA. */
    F32,
}
