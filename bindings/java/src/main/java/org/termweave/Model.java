package org.termweave;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A loaded model. Any number of threads may use it at once. */
public final class Model implements AutoCloseable {
    private final Handle handle;

    private Model(long pointer) {
        handle = new Handle("model", pointer, Native::tw_model_free);
    }

    /** Loads a model folder with the default options. */
    public static Model load(Path folder) {
        return load(folder, Options.builder().build());
    }

    /** Loads a model folder, without touching the network. */
    public static Model load(Path folder, Options options) {
        try (Scope scope = new Scope()) {
            return new Model(Native.tw_model_load(Utf8.encode(folder), options.toNative(scope)));
        }
    }

    /** Loads two model folders that translate through English: the first into it, and the second out of it. */
    public static Model loadThroughEnglish(Path first, Path second, Options options) {
        try (Scope scope = new Scope()) {
            return new Model(
                    Native.tw_model_load_through_english(Utf8.encode(first), Utf8.encode(second), options.toNative(scope)));
        }
    }

    /** Loads the model for two languages and the options' quality, which {@code termweave setup} has fetched. */
    public static Model loadCached(String from, String to, Options options) {
        try (Scope scope = new Scope()) {
            return new Model(Native.tw_model_load_cached(Utf8.encode(from), Utf8.encode(to), options.toNative(scope)));
        }
    }

    /** Makes a model folder, which must not exist or be empty, from a Hugging Face checkpoint on disk. */
    public static void importCheckpoint(Path checkpoint, Path folder, Options options) {
        try (Scope scope = new Scope()) {
            Native.tw_import(Utf8.encode(checkpoint), Utf8.encode(folder), options.toNative(scope));
        }
    }

    /** The device in use. */
    public Device device() {
        return Device.values()[handle.apply(Native::tw_model_device).intValue()];
    }

    /** The number format in use. */
    public Precision precision() {
        return Precision.values()[handle.apply(Native::tw_model_precision).intValue()];
    }

    /** Throws {@link TermweaveException.Unsupported}, listing the model's pairs, unless this is one. */
    public void checkLanguages(String from, String to) {
        handle.run(model -> Native.tw_model_check_languages(model, Utf8.encode(from), Utf8.encode(to)));
    }

    /** Translates one request. */
    public Translation translate(Request request) {
        try (Scope scope = new Scope()) {
            return new Translation(Native.tw_translate(scope.borrow(handle), request.toNative(scope)), request.text);
        }
    }

    /** Translates requests together, which is faster and changes no result. Each succeeds or fails alone. */
    public List<Outcome> translateBatch(List<Request> requests) {
        Request[] given = requests.toArray(new Request[0]);
        Outcome[] outcomes = new Outcome[given.length];
        try (Scope scope = new Scope()) {
            List<Integer> accepted = new ArrayList<>();
            long[] pointers = new long[given.length];
            for (int nth = 0; nth < given.length; nth++) {
                try {
                    pointers[accepted.size()] = given[nth].toNative(scope);
                    accepted.add(nth);
                } catch (TermweaveException failure) {
                    outcomes[nth] = new Outcome(null, failure);
                }
            }
            long batch = Native.tw_translate_batch(scope.borrow(handle), pointers, accepted.size());
            scope.own(batch, Native::tw_batch_free);
            for (int index = 0; index < accepted.size(); index++) {
                outcomes[accepted.get(index)] = outcome(batch, index, given[accepted.get(index)]);
            }
        }
        return List.of(outcomes);
    }

    private static Outcome outcome(long batch, int index, Request request) {
        try {
            return new Outcome(new Translation(Native.tw_batch_get(batch, index), request.text), null);
        } catch (TermweaveException failure) {
            return new Outcome(null, failure);
        }
    }

    /**
     * Translates the units of a localization file that have no translation yet, and leaves its other bytes as they are.
     *
     * @param request the languages, the terms and the settings; its text is not used, and its progress counts units
     */
    public FileResult translateFile(byte[] bytes, Request request, FileOptions options) {
        try (Scope scope = new Scope()) {
            return new FileResult(Native.tw_translate_file(
                    scope.borrow(handle), bytes, bytes.length, request.toNative(scope), options.toNative(scope)));
        }
    }

    /** As {@link Termweave#checkFile}. It also tells what stands in a missing term's place, and can fix that. */
    public FileResult checkFile(byte[] bytes, Request request, FileOptions options) {
        return handle.apply(model -> Termweave.checkFile(model, bytes, request, options));
    }

    /** Scores a given translation of one sentence. */
    public Likelihood score(SentencePair pair) {
        return handle.apply(model ->
                new Likelihood(Native.tw_score(model, pair.from, pair.to, pair.source.bytes, pair.target.bytes)));
    }

    /** Aligns a sentence with a given translation by the best method, with punctuation split off. */
    public List<Link> align(SentencePair pair) {
        return align(pair, AlignMethod.BEST, false, null);
    }

    /**
     * Aligns a sentence with a given translation.
     *
     * @param spacedWords whether words are the runs between white space; otherwise punctuation is split off
     * @param reverse null, or a model for the other direction, whose links are merged in
     */
    public List<Link> align(SentencePair pair, AlignMethod method, boolean spacedWords, Model reverse) {
        try (Scope scope = new Scope()) {
            long links = Native.tw_align(scope.borrow(handle), reverse == null ? 0 : scope.borrow(reverse.handle),
                    pair.from, pair.to, pair.source.bytes, pair.target.bytes, method.ordinal(), spacedWords);
            return Link.take(links, pair.source, pair.target);
        }
    }

    /** Waits for the calls that are under way, and frees the model. In a listener it does not wait. */
    @Override
    public void close() {
        handle.close();
    }
}
