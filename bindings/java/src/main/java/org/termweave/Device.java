package org.termweave;

/** Where a model runs. */
public enum Device {
    // In the order of the header's numbers.
    /** The CPU until work pays for starting CUDA, and then CUDA for as long as it works. The default. */
    AUTO,
    /** The CPU. */
    CPU,
    /** An NVIDIA GPU. Loading fails if there is no working one. */
    CUDA,
}
