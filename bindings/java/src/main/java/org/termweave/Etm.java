package org.termweave;

import java.nio.file.Path;
import java.util.Arrays;

/**
 * Extended translation models, as a decoder's feature function. A link is {@code {source, target}}: two
 * white-space words, each counted from 0.
 */
public final class Etm implements AutoCloseable {
    private final Handle handle;

    private Etm(long pointer) {
        handle = new Handle("ETM", pointer, Native::tw_etm_free);
    }

    /** Maps a file that {@code termweave etm train} wrote. It must not be changed in place meanwhile. */
    public static Etm open(Path file) {
        return new Etm(Native.tw_etm_open(Utf8.encode(file)));
    }

    /** Scores a whole sentence pair. */
    public EtmScores score(String source, String target, int[][] links) {
        return new EtmScores(handle.apply(etm ->
                Native.tw_etm_score(etm, Utf8.encode(source), Utf8.encode(target), flatten(links), links.length)));
    }

    /** Prepares a phrase pair, for use in any sentence. Its links number the words of the phrase. */
    public Phrase phrase(String source, String target, int[][] links) {
        return new Phrase(handle.apply(etm ->
                Native.tw_etm_phrase_new(etm, Utf8.encode(source), Utf8.encode(target), flatten(links), links.length)));
    }

    /** Prepares a source sentence for decoding. */
    public Sentence sentence(String source) {
        return new Sentence(handle.apply(etm -> Native.tw_etm_sentence_new(etm, Utf8.encode(source))));
    }

    private static long[] flatten(int[][] links) {
        return Arrays.stream(links).flatMapToInt(link -> {
            if (link.length != 2) {
                throw new TermweaveException.InvalidArgument("a link needs one source and one target word");
            }
            return Arrays.stream(link);
        }).asLongStream().toArray();
    }

    /** Frees it. Its phrases and sentences go on working. */
    @Override
    public void close() {
        handle.close();
    }

    /** A prepared phrase pair. */
    public static final class Phrase implements AutoCloseable {
        private final Handle handle;

        private Phrase(long pointer) {
            handle = new Handle("phrase", pointer, Native::tw_etm_phrase_free);
        }

        /** Its scores without any context, for future costs. */
        public EtmScores estimate() {
            return new EtmScores(handle.apply(Native::tw_etm_phrase_estimate));
        }

        /** Frees it, after any calls that are under way. */
        @Override
        public void close() {
            handle.close();
        }
    }

    /** A source sentence being decoded. */
    public static final class Sentence implements AutoCloseable {
        private final Handle handle;

        private Sentence(long pointer) {
            handle = new Handle("sentence", pointer, Native::tw_etm_sentence_free);
        }

        /** Scores a phrase as the next one after {@code state}, its source side standing at word {@code start}. */
        public Step extend(State state, Phrase phrase, int start) {
            try (Scope scope = new Scope()) {
                long sentence = scope.borrow(handle);
                long next = scope.borrow(phrase.handle);
                return new Step(Native.tw_etm_sentence_extend(sentence, state.bits, next, start));
            }
        }

        /** Scores the end of the sentence. Add it once, when a hypothesis covers the whole source. */
        public EtmScores finish(State state) {
            return new EtmScores(handle.apply(sentence -> Native.tw_etm_sentence_finish(sentence, state.bits)));
        }

        /** Frees it, after any calls that are under way. */
        @Override
        public void close() {
            handle.close();
        }
    }

    /** The result of extending a hypothesis. */
    public static final class Step {
        private final long[] words;

        private Step(long[] words) {
            this.words = words;
        }

        /** What the phrase adds. */
        public EtmScores scores() {
            return new EtmScores(words);
        }

        /** The state after it. */
        public State state() {
            return new State(Arrays.copyOfRange(words, 4, 6));
        }
    }

    /** What a hypothesis remembers. Hypotheses of one sentence with equal states may be recombined. */
    public static final class State {
        /** The state before the first phrase. */
        public static final State START = new State(new long[2]);

        private final long[] bits;

        private State(long[] bits) {
            this.bits = bits;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof State && Arrays.equals(((State) other).bits, bits);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(bits);
        }
    }
}
