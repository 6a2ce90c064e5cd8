package org.termweave;

/** What sort of text a request has. */
public enum TextKind {
    // In the order of the header's numbers.
    /** An interface string if it has at most three words and does not end like a sentence. The default. */
    AUTO,
    /** A program's label, command or heading. */
    INTERFACE,
    /** Running text, however short. */
    PROSE,
}
