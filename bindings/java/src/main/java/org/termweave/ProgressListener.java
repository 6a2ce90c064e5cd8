package org.termweave;

/** Follows a translation. What it throws goes to the thread's uncaught-exception handler. */
@FunctionalInterface
public interface ProgressListener {
    /** Says how many of a request's sentences are translated. It runs on any of the call's threads. */
    void progress(int done, int total);
}
