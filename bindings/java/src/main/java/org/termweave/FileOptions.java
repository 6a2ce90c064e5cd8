package org.termweave;

import java.nio.file.Path;
import java.util.Objects;
import java.util.function.LongConsumer;

/** How a localization file is translated or checked. */
public final class FileOptions {
    private final FileFormat format;
    private final Settings settings;

    private FileOptions(Builder builder) {
        format = builder.format;
        settings = builder.settings.copy();
    }

    /** Starts from the defaults for a file of this format. */
    public static Builder builder(FileFormat format) {
        return new Builder(format);
    }

    long toNative(Scope scope) {
        long options = scope.own(Native.tw_file_options_new(format.ordinal()), Native::tw_file_options_free);
        return settings.applyTo(options, scope);
    }

    /** Collects file options. */
    public static final class Builder {
        private final FileFormat format;
        private final Settings settings = new Settings();

        private Builder(FileFormat format) {
            this.format = Objects.requireNonNull(format);
        }

        /** The file's translation so far. Translating brings that up to date, and checking compares the two. */
        public Builder translated(byte[] bytes) {
            byte[] copy = bytes.clone();
            return set(options -> Native.tw_file_options_set_translated(options, copy, copy.length));
        }

        /** The {@linkplain FileResult#record record} that came with that, by which a changed source is noticed. */
        public Builder record(byte[] bytes) {
            byte[] copy = bytes.clone();
            return set(options -> Native.tw_file_options_set_record(options, copy, copy.length));
        }

        /** Whether translating replaces the translations that exist. XLIFF's approved ones stay. */
        public Builder overwrite(boolean overwrite) {
            return set(options -> Native.tw_file_options_set_overwrite(options, overwrite));
        }

        /** Whether checking rewrites the units whose terms are wrong, which takes a model. */
        public Builder fix(boolean fix) {
            return set(options -> Native.tw_file_options_set_fix(options, fix));
        }

        /** A folder with lexicons and dictionaries, which give the forms of terms to a check without a model. */
        public Builder lexicons(Path folder) {
            byte[] bytes = Utf8.encode(folder);
            return set(options -> Native.tw_file_options_set_lexicons(options, bytes));
        }

        /** Makes the options. The builder can go on being used. */
        public FileOptions build() {
            return new FileOptions(this);
        }

        private Builder set(LongConsumer setting) {
            settings.add(setting);
            return this;
        }
    }
}
