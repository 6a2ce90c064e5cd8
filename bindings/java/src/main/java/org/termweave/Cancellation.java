package org.termweave;

/** A switch that stops translations. Any thread may throw it. */
public final class Cancellation implements AutoCloseable {
    final Handle handle = new Handle("cancellation", Native.tw_cancel_new(), Native::tw_cancel_free);

    /** Makes a switch that has not been thrown. */
    public Cancellation() {}

    /** Makes its requests throw {@link TermweaveException.Cancelled} within one decoder step, and for good. */
    public void cancel() {
        handle.run(Native::tw_cancel_trigger);
    }

    /** Frees it. Translations that are under way go on. */
    @Override
    public void close() {
        handle.close();
    }
}
