package org.termweave;

/** Receives the library's log. What it throws goes to the thread's uncaught-exception handler. */
@FunctionalInterface
public interface LogListener {
    /** Runs on any thread, perhaps on several at once, and must not call the library. */
    void log(Level level, String message);

    /** How much a message matters. */
    public enum Level {
        // In the order of the header's numbers.
        /** What was loaded, and where it runs. */
        INFO,
        /** Something that works less well than it could. */
        WARNING,
        /** A failure. The call that met it throws too. */
        ERROR,
    }
}
