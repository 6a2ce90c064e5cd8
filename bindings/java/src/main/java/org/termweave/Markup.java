package org.termweave;

/** The kind of inline markup in a text. */
public enum Markup {
    // In the order of the header's numbers.
    /** Plain text. The default. */
    NONE,
    /** XML inline elements, such as XLIFF's. */
    XML,
    /** An HTML fragment. */
    HTML,
}
