package org.termweave;

/** The number format of the weight multiplications. */
public enum Precision {
    // In the order of the header's numbers.
    /** The default on the CPU. */
    INT8,
    /** The default on CUDA, where it passes the probe on loading. */
    F16,
    /** The checkpoint's own results. */
    F32,
}
