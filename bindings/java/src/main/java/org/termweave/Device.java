package org.termweave;

/** Where a model runs. */
public enum Device {
    // In the order of the header's numbers.
    /** CUDA if it works, and for as long as it does; otherwise the CPU. The default. */
    AUTO,
    /** The CPU. */
    CPU,
    /** An NVIDIA GPU. Loading fails if there is no working one. */
    CUDA,
}
