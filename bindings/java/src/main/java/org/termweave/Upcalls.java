package org.termweave;

/** What the JNI library calls. */
final class Upcalls {
    static volatile LogListener logListener;
    private static final ThreadLocal<Boolean> IN_LISTENER = ThreadLocal.withInitial(() -> false);

    private Upcalls() {}

    static void fail(int status, byte[] message) {
        throw TermweaveException.of(status, Utf8.decode(message));
    }

    static void progress(ProgressListener listener, int done, int total) {
        tell(() -> listener.progress(done, total));
    }

    static void log(int level, byte[] message) {
        LogListener listener = logListener;
        if (listener != null) {
            tell(() -> listener.log(LogListener.Level.values()[level], Utf8.decode(message)));
        }
    }

    static boolean isInListener() {
        return IN_LISTENER.get();
    }

    private static void tell(Runnable listener) {
        boolean wasInListener = isInListener();
        IN_LISTENER.set(true);
        try {
            listener.run();
        } catch (RuntimeException | Error thrown) {
            Thread thread = Thread.currentThread();
            thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
        } finally {
            IN_LISTENER.set(wasInListener);
        }
    }
}
