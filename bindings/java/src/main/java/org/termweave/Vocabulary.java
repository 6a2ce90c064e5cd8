package org.termweave;

/** A host's target vocabulary, for the {@link Editor}. */
public final class Vocabulary implements AutoCloseable {
    final Handle handle;

    /**
     * Copies a vocabulary.
     *
     * @param pieces each token's UTF-8 bytes, without any word mark; they need not be whole characters
     * @param startsWord whether a space stands before each token
     * @param end the id of EOS
     */
    public Vocabulary(byte[][] pieces, boolean[] startsWord, int end) {
        if (pieces.length != startsWord.length) {
            throw new TermweaveException.InvalidArgument("each piece needs one startsWord");
        }
        long pointer = Native.tw_vocabulary_new(pieces, startsWord, pieces.length, end);
        handle = new Handle("vocabulary", pointer, Native::tw_vocabulary_free);
    }

    /** Frees it. Its editors go on working. */
    @Override
    public void close() {
        handle.close();
    }
}
