package org.termweave;

/** The grammatical gender of a target. */
public enum Gender {
    // In the order of the header's numbers.
    /** As {@code der Schalter} and {@code le moteur}. */
    MASCULINE,
    /** As {@code die Pumpe} and {@code la pompe}. */
    FEMININE,
    /** As {@code das Ventil} and {@code sistemul}. */
    NEUTER,
}
