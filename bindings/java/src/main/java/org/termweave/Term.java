package org.termweave;

import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/** A source word or phrase and what to write for it. */
public final class Term {
    private final LongSupplier create;
    private final Settings settings;
    private final Span sourceSpan;

    private Term(Builder builder) {
        create = builder.create;
        settings = builder.settings.copy();
        sourceSpan = builder.sourceSpan;
    }

    /** A term that translates each occurrence of {@code source} as {@code target}. */
    public static Term of(String source, String target) {
        return builder(source, target).build();
    }

    /** Starts such a term with more to say. */
    public static Builder builder(String source, String target) {
        byte[] sourceBytes = Utf8.encode(source);
        byte[] targetBytes = Utf8.encode(target);
        return new Builder(() -> Native.tw_term_new(sourceBytes, targetBytes));
    }

    /** Starts a term that is copied as it stands in the text. */
    public static Builder untranslated(String source) {
        byte[] bytes = Utf8.encode(source);
        return new Builder(() -> Native.tw_term_new_untranslated(bytes));
    }

    /** {@code text} is the request's, or null in a glossary. */
    long toNative(Scope scope, Utf8 text) {
        long term = settings.applyTo(scope.own(create.getAsLong(), Native::tw_term_free), scope);
        if (sourceSpan != null) {
            if (text == null) {
                throw new TermweaveException.InvalidArgument("a glossary's term cannot have a source span");
            }
            Native.tw_term_set_source_span(term, text.byteSpan(sourceSpan));
        }
        return term;
    }

    /** Collects a term's settings. */
    public static final class Builder {
        private final LongSupplier create;
        private final Settings settings = new Settings();
        private Span sourceSpan;

        private Builder(LongSupplier create) {
            this.create = create;
        }

        /** Pins the term to the occurrence at this span of the request's text. */
        public Builder sourceSpan(Span span) {
            sourceSpan = Objects.requireNonNull(span);
            return this;
        }

        /** Adds another acceptable target. The model chooses among them. */
        public Builder target(String target) {
            byte[] bytes = Utf8.encode(target);
            return set(term -> Native.tw_term_add_target(term, bytes));
        }

        /** The id that the report gives back. */
        public Builder id(String id) {
            byte[] bytes = Utf8.encode(id);
            return set(term -> Native.tw_term_set_id(term, bytes));
        }

        /** Whether case matters in the source. By default it does only in acronyms. */
        public Builder caseSensitive(boolean on) {
            return set(term -> Native.tw_term_set_case_sensitive(term, on));
        }

        /** Whether inflected forms of the source match. By default they do in a glossary, or with grammar. */
        public Builder stemmed(boolean on) {
            return set(term -> Native.tw_term_set_stemmed(term, on));
        }

        /** Whether the term is required, the default, or preferred, which the model may decline. */
        public Builder required(boolean on) {
            return set(term -> Native.tw_term_set_required(term, on));
        }

        /** The word class of the source and of all targets. By default it is guessed. */
        public Builder partOfSpeech(PartOfSpeech partOfSpeech) {
            int number = partOfSpeech.ordinal();
            return set(term -> Native.tw_term_set_part_of_speech(term, number));
        }

        /** The gender of the target that was added last. By default it is looked up or guessed. */
        public Builder gender(Gender gender) {
            int number = gender.ordinal();
            return set(term -> Native.tw_term_set_gender(term, number));
        }

        /** The plural of the target that was added last. */
        public Builder plural(String plural) {
            return form("plural", plural);
        }

        /** A form of the target that was added last, by a name such as {@code genitive} or {@code participle}. */
        public Builder form(String name, String text) {
            byte[] nameBytes = Utf8.encode(name);
            byte[] textBytes = Utf8.encode(text);
            return set(term -> Native.tw_term_set_form(term, nameBytes, textBytes));
        }

        /** Whether the target that was added last is itself a plural, as {@code Kosten} is. */
        public Builder pluralOnly(boolean on) {
            return set(term -> Native.tw_term_set_plural_only(term, on));
        }

        /** Whether the target that was added last is always written as given, as a name is. */
        public Builder invariable(boolean on) {
            return set(term -> Native.tw_term_set_invariable(term, on));
        }

        /** Makes the term. The builder can go on being used. */
        public Term build() {
            return new Term(this);
        }

        private Builder set(LongConsumer setting) {
            settings.add(setting);
            return this;
        }
    }
}
