package org.termweave;

import java.util.Optional;

/** What became of one request in a batch. */
public final class Outcome {
    private final Translation translation;
    private final TermweaveException failure;

    Outcome(Translation translation, TermweaveException failure) {
        this.translation = translation;
        this.failure = failure;
    }

    /** The translation. If there is none, this throws the failure. */
    public Translation get() {
        if (failure != null) {
            throw failure;
        }
        return translation;
    }

    /** Why the request failed, if it did. */
    public Optional<TermweaveException> failure() {
        return Optional.ofNullable(failure);
    }
}
