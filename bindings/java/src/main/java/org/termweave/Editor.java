package org.termweave;

import java.util.Arrays;
import java.util.List;

/**
 * The Editor of one sentence, for an engine with its own model and beam search. It starts with one empty
 * hypothesis, number 0. In each step, {@link #revise} every hypothesis, choose among the finite scores, and
 * {@link #advance}. termweave.h states its guarantees.
 */
public final class Editor implements AutoCloseable {
    // The methods are synchronized because a race in native code would crash the JVM.
    private final Handle handle;

    /**
     * Makes an editor.
     *
     * @param sourceLength how many weights an alignment row has
     * @param text the positions that are the sentence's own, without a prompt or EOS
     * @param method {@link Method#GUIDED}, or either output method for the paper's Editor
     */
    public Editor(Vocabulary vocabulary, int sourceLength, Span text, Method method) {
        long pointer = vocabulary.handle.apply(
                tokens -> Native.tw_editor_new(tokens, method.ordinal(), sourceLength, text.words()));
        handle = new Handle("editor", pointer, Native::tw_editor_free);
    }

    /** Before the first step: adds a term. Each candidate is its tokens as they follow a space. */
    public synchronized void addConstraint(Span source, int[]... candidates) {
        handle.run(editor -> Native.tw_editor_add_constraint(editor, source.words(), candidates, candidates.length));
    }

    /** Before the first step: bans a word or phrase as a whole word, in any letter case. */
    public synchronized void forbid(String word) {
        handle.run(editor -> Native.tw_editor_forbid(editor, Utf8.encode(word)));
    }

    /** From this many target tokens on, only missing terms and EOS are offered. */
    public synchronized void setLengthLimit(int tokens) {
        handle.run(editor -> Native.tw_editor_set_length_limit(editor, tokens));
    }

    /**
     * Rewrites a hypothesis's next-token log-probabilities in place. What may not follow gets minus infinity.
     *
     * @param ahead the alignment of the token to come
     * @param behind null, or the alignment of the token just read
     */
    public synchronized void revise(int hypothesis, float[] ahead, float[] behind, float[] scores) {
        if (behind != null && behind.length != ahead.length) {
            throw new TermweaveException.InvalidArgument("the two alignments differ in length");
        }
        handle.run(editor ->
                Native.tw_editor_revise(editor, hypothesis, ahead, behind, ahead.length, scores, scores.length));
    }

    /** Whether the last {@link #revise} left EOS open to a hypothesis. */
    public synchronized boolean mayEnd(int hypothesis) {
        return handle.apply(editor -> Native.tw_editor_may_end(editor, hypothesis));
    }

    /** Replaces the beam: new hypothesis {@code i} is {@code parents[i]} followed by {@code tokens[i]}. */
    public synchronized void advance(int[] parents, int[] tokens) {
        if (parents.length != tokens.length) {
            throw new TermweaveException.InvalidArgument("each parent needs one token");
        }
        long[] wide = Arrays.stream(parents).asLongStream().toArray();
        handle.run(editor -> Native.tw_editor_advance(editor, wide, tokens, tokens.length));
    }

    /** The constraints that a hypothesis has written whole, in order. */
    public synchronized List<Placement> placements(int hypothesis) {
        return handle.apply(editor -> Lists.read(Native.tw_editor_placement_count(editor, hypothesis),
                index -> new Placement(Native.tw_editor_placement(editor, hypothesis, index))));
    }

    /** Frees it, after any calls that are under way. */
    @Override
    public void close() {
        handle.close();
    }
}
