package org.termweave;

/** The word class of a term. */
public enum PartOfSpeech {
    // In the order of the header's numbers.
    /** It does not match the verb that is spelled like it. */
    NOUN,
    /** It matches the tenses of its source, and is conjugated. */
    VERB,
    /** It agrees with its noun. */
    ADJECTIVE,
    /** A name. It is treated as a noun only if it has an article. */
    PROPER_NOUN,
    /** Any other word or phrase. It is written as given. */
    OTHER,
}
