package org.termweave;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongConsumer;

/** The C handles that one call uses. They are given up together, latest first. */
final class Scope implements AutoCloseable {
    private final Deque<Runnable> cleanups = new ArrayDeque<>();

    long own(long pointer, LongConsumer free) {
        cleanups.push(() -> free.accept(pointer));
        return pointer;
    }

    long borrow(Handle handle) {
        return own(handle.acquire(), pointer -> handle.release());
    }

    @Override
    public void close() {
        cleanups.forEach(Runnable::run);
    }
}
