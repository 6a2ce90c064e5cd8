package org.termweave;

import java.nio.file.Path;
import java.util.function.LongConsumer;

/** How a model is loaded and run. Values are checked when it is loaded. */
public final class Options {
    private final Settings settings;

    private Options(Builder builder) {
        settings = builder.settings.copy();
    }

    /** Starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    long toNative(Scope scope) {
        return settings.applyTo(scope.own(Native.tw_options_new(), Native::tw_options_free), scope);
    }

    /** Collects options. */
    public static final class Builder {
        private final Settings settings = new Settings();

        private Builder() {}

        /** Where the model runs. */
        public Builder device(Device device) {
            int number = device.ordinal();
            return set(options -> Native.tw_options_set_device(options, number));
        }

        /** Which GPU to use. The default is 0. */
        public Builder deviceId(int id) {
            return set(options -> Native.tw_options_set_device_id(options, id));
        }

        /** The bytes that the model may take on a GPU. Batches are made small enough for that. */
        public Builder deviceMemoryLimit(long limit) {
            return set(options -> Native.tw_options_set_device_memory_limit(options, limit));
        }

        /** The number format. */
        public Builder precision(Precision precision) {
            int number = precision.ordinal();
            return set(options -> Native.tw_options_set_precision(options, number));
        }

        /** Which model {@link Model#loadCached} takes, and how widely a large one is searched. */
        public Builder quality(Quality quality) {
            int number = quality.ordinal();
            return set(options -> Native.tw_options_set_quality(options, number));
        }

        /** Turns off every shortcut that can change the output. */
        public Builder exact(boolean exact) {
            return set(options -> Native.tw_options_set_exact(options, exact));
        }

        /** How many threads one call may use. The default is one for each core, up to 8. */
        public Builder threads(int count) {
            return set(options -> Native.tw_options_set_threads(options, count));
        }

        /** The most sentences that a thread translates together. The default is 32 on the CPU and 256 on a GPU. */
        public Builder batchSize(int sentences) {
            return set(options -> Native.tw_options_set_batch_size(options, sentences));
        }

        /** An ONNX Runtime library to use instead of the jar's. A process keeps the first that it loads. */
        public Builder runtime(Path library) {
            byte[] bytes = Utf8.encode(library);
            return set(options -> Native.tw_options_set_runtime(options, bytes));
        }

        /** Makes the options. The builder can go on being used. */
        public Options build() {
            return new Options(this);
        }

        private Builder set(LongConsumer setting) {
            settings.add(setting);
            return this;
        }
    }
}
