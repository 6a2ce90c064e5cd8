package org.termweave;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** Setter calls that a builder records, to replay on a C handle. So values need no closing. */
final class Settings {
    interface Setting {
        void apply(long handle, Scope scope);
    }

    private final List<Setting> settings = new ArrayList<>();

    void add(LongConsumer setting) {
        settings.add((handle, scope) -> setting.accept(handle));
    }

    void addScoped(Setting setting) {
        settings.add(setting);
    }

    Settings copy() {
        Settings copy = new Settings();
        copy.settings.addAll(settings);
        return copy;
    }

    long applyTo(long handle, Scope scope) {
        settings.forEach(setting -> setting.apply(handle, scope));
        return handle;
    }
}
