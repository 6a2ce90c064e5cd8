package org.termweave;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;

/** A text to translate, with its terms and settings. Values are checked when it is translated. */
public final class Request {
    final Utf8 text;
    private final byte[] from;
    private final byte[] to;
    private final Settings settings;
    private final List<Term> terms;

    private Request(Builder builder) {
        text = builder.text;
        from = builder.from;
        to = builder.to;
        settings = builder.settings.copy();
        terms = List.copyOf(builder.terms);
    }

    /** Starts a request between two languages, given by codes such as {@code en} and {@code de}. */
    public static Builder builder(String from, String to, String text) {
        return new Builder(from, to).text(text);
    }

    long toNative(Scope scope) {
        long request = scope.own(Native.tw_request_new(from, to, text.bytes), Native::tw_request_free);
        terms.forEach(term -> Native.tw_request_add_entry(request, term.toNative(scope, text)));
        return settings.applyTo(request, scope);
    }

    /** Collects a request's terms and settings. */
    public static final class Builder {
        private final byte[] from;
        private final byte[] to;
        private final Settings settings = new Settings();
        private final List<Term> terms = new ArrayList<>();
        private Utf8 text;

        private Builder(String from, String to) {
            this.from = Utf8.encode(from);
            this.to = Utf8.encode(to);
        }

        /** Replaces the text, and keeps all else. */
        public Builder text(String text) {
            this.text = new Utf8(text);
            return this;
        }

        /** Adds a term that translates each occurrence of {@code source} as {@code target}. */
        public Builder term(String source, String target) {
            return term(Term.of(source, target));
        }

        /** Adds a term with more to say, such as several targets. */
        public Builder term(Term term) {
            terms.add(Objects.requireNonNull(term));
            return this;
        }

        /** Adds a glossary, which must stay open. The request's own terms beat it, and it beats later ones. */
        public Builder glossary(Glossary glossary) {
            Handle handle = glossary.handle;
            return set(request -> handle.run(pointer -> Native.tw_request_add_glossary(request, pointer)));
        }

        /** Adds a translation memory, which must stay open. Where matches are equally good, it beats later ones. */
        public Builder memory(Memory memory) {
            Handle handle = memory.handle;
            return set(request -> handle.run(pointer -> Native.tw_request_add_memory(request, pointer)));
        }

        /** Bans a word or phrase as a whole word, in any letter case. */
        public Builder forbid(String word) {
            byte[] bytes = Utf8.encode(word);
            return set(request -> Native.tw_request_forbid(request, bytes));
        }

        /** Makes the translation begin with this text. */
        public Builder prefix(String prefix) {
            byte[] bytes = Utf8.encode(prefix);
            return set(request -> Native.tw_request_set_prefix(request, bytes));
        }

        /** What sort of text it is. */
        public Builder kind(TextKind kind) {
            int number = kind.ordinal();
            return set(request -> Native.tw_request_set_kind(request, number));
        }

        /** How the translation addresses its reader. */
        public Builder formality(Formality formality) {
            int number = formality.ordinal();
            return set(request -> Native.tw_request_set_formality(request, number));
        }

        /** The most characters that the translation should have. One that does not fit gets a warning. */
        public Builder maxLength(int characters) {
            return set(request -> Native.tw_request_set_max_length(request, characters));
        }

        /** What the model reads before the text, such as the sentence before. Its translation is not returned. */
        public Builder context(String context) {
            byte[] bytes = Utf8.encode(context);
            return set(request -> Native.tw_request_set_context(request, bytes));
        }

        /** How terms are brought in. */
        public Builder method(Method method) {
            int number = method.ordinal();
            return set(request -> Native.tw_request_set_method(request, number));
        }

        /** How many hypotheses the search keeps, from 1 to 64. The default is 5. */
        public Builder beam(int width) {
            return set(request -> Native.tw_request_set_beam(request, width));
        }

        /** How many different translations to return, from 1 to 64. */
        public Builder nBest(int count) {
            return set(request -> Native.tw_request_set_n_best(request, count));
        }

        /** How the text is divided. */
        public Builder split(Split split) {
            int number = split.ordinal();
            return set(request -> Native.tw_request_set_split(request, number));
        }

        /** When targets may take endings. */
        public Builder inflect(Inflect inflect) {
            int number = inflect.ordinal();
            return set(request -> Native.tw_request_set_inflect(request, number));
        }

        /** What markup the text has. Its tags come back around the words that they belong to. */
        public Builder markup(Markup markup) {
            int number = markup.ordinal();
            return set(request -> Native.tw_request_set_markup(request, number));
        }

        /** What the program does with the message. */
        public Builder messageFormat(MessageFormat format) {
            int number = format.ordinal();
            return set(request -> Native.tw_request_set_message_format(request, number));
        }

        /** Keeps what a regular expression matches as it is. The syntax is close to RE2's, with no look-around. */
        public Builder keep(String pattern) {
            byte[] bytes = Utf8.encode(pattern);
            return set(request -> Native.tw_request_keep(request, bytes));
        }

        /** Whether to return word links too. */
        public Builder alignment(boolean on) {
            return set(request -> Native.tw_request_set_alignment(request, on));
        }

        /** Lets another thread stop the translation. The switch must be open when the translation starts. */
        public Builder cancellation(Cancellation cancellation) {
            Handle handle = cancellation.handle;
            return set(request -> handle.run(pointer -> Native.tw_request_set_cancel(request, pointer)));
        }

        /** How long a call may take before it throws {@link TermweaveException.TimedOut}. */
        public Builder timeout(Duration limit) {
            long milliseconds = Math.max(0, TimeUnit.MILLISECONDS.convert(limit));
            return set(request -> Native.tw_request_set_timeout(request, milliseconds));
        }

        /** Sets who is told of each sentence that is done. */
        public Builder progress(ProgressListener listener) {
            Objects.requireNonNull(listener);
            settings.addScoped(
                    (request, scope) -> scope.own(Native.setProgress(request, listener), Native::releaseProgress));
            return this;
        }

        /** Makes the request. The builder can go on being used. */
        public Request build() {
            return new Request(this);
        }

        private Builder set(LongConsumer setting) {
            settings.add(setting);
            return this;
        }
    }
}
