package org.termweave;

/** Which targets take the form that their sentence needs. */
public enum Inflect {
    // In the order of the header's numbers.
    /** Those of glossaries, and of terms that are stemmed or carry grammar. The default. */
    AUTO,
    /** None: each is written exactly as given. */
    NEVER,
    /** Those of a request's plain terms too. */
    ALWAYS,
}
