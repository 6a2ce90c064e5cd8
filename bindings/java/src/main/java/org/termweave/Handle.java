package org.termweave;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;

/** Owns a C handle, and frees it once it is closed or unreachable and no call is using it. */
final class Handle {
    private static final Cleaner CLEANER = Cleaner.create();

    private final Lease lease;
    private final Cleaner.Cleanable cleanable;

    Handle(String kind, long pointer, LongConsumer free) {
        lease = new Lease(kind, pointer, free);
        cleanable = CLEANER.register(this, lease::revoke);
    }

    /** The pointer, which is valid until {@link #release}. */
    long acquire() {
        return lease.acquire();
    }

    void release() {
        lease.release();
        Reference.reachabilityFence(this);
    }

    <T> T apply(LongFunction<T> call) {
        long pointer = acquire();
        try {
            return call.apply(pointer);
        } finally {
            release();
        }
    }

    void run(LongConsumer call) {
        apply(pointer -> {
            call.accept(pointer);
            return null;
        });
    }

    void close() {
        cleanable.clean();
        // A listener would be waiting for the call that is waiting for it.
        if (!Upcalls.isInListener()) {
            lease.awaitFree();
        }
    }

    private static final class Lease {
        private final String kind;
        private final long pointer;
        private final LongConsumer free;
        private boolean revoked;
        /** The calls under way, and one more until it is revoked. */
        private int users = 1;

        Lease(String kind, long pointer, LongConsumer free) {
            this.kind = kind;
            this.pointer = pointer;
            this.free = free;
        }

        synchronized long acquire() {
            if (revoked) {
                throw new IllegalStateException("the " + kind + " is closed");
            }
            users++;
            return pointer;
        }

        synchronized void release() {
            if (--users == 0) {
                free.accept(pointer);
                notifyAll();
            }
        }

        synchronized void revoke() {
            revoked = true;
            release();
        }

        synchronized void awaitFree() {
            try {
                while (users > 0) {
                    wait();
                }
            } catch (InterruptedException interrupted) {
                // The last call still frees it.
                Thread.currentThread().interrupt();
            }
        }
    }
}
