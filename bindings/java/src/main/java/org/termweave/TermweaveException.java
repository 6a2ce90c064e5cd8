package org.termweave;

/** A failed call. Its class says why; this class itself stands for a fault in termweave. */
@SuppressWarnings("serial")
public class TermweaveException extends RuntimeException {
    TermweaveException(String message) {
        super(message);
    }

    static TermweaveException of(int status, String message) {
        switch (status) {
            case 1: return new InvalidArgument(message);
            case 2: return new LimitExceeded(message);
            case 3: return new Io(message);
            case 4: return new InvalidData(message);
            case 5: return new NewerFormat(message);
            case 6: return new Unsupported(message);
            case 7: return new RuntimeUnavailable(message);
            case 8: return new DeviceUnavailable(message);
            case 9: return new Inference(message);
            case 10: return new Cancelled(message);
            case 11: return new TimedOut(message);
            default: return new TermweaveException(message);
        }
    }

    /** An index out of range, an empty term, a contradiction. */
    public static final class InvalidArgument extends TermweaveException {
        InvalidArgument(String message) { super(message); }
    }

    /** A documented limit was passed. */
    public static final class LimitExceeded extends TermweaveException {
        LimitExceeded(String message) { super(message); }
    }

    /** A file could not be read or written. */
    public static final class Io extends TermweaveException {
        Io(String message) { super(message); }
    }

    /** A file or text is truncated, corrupt or malformed. */
    public static final class InvalidData extends TermweaveException {
        InvalidData(String message) { super(message); }
    }

    /** A file was written by a later release. */
    public static final class NewerFormat extends TermweaveException {
        NewerFormat(String message) { super(message); }
    }

    /** A language pair, architecture or method that is not offered. */
    public static final class Unsupported extends TermweaveException {
        Unsupported(String message) { super(message); }
    }

    /** ONNX Runtime is missing or too old. */
    public static final class RuntimeUnavailable extends TermweaveException {
        RuntimeUnavailable(String message) { super(message); }
    }

    /** The device that was asked for cannot be used. */
    public static final class DeviceUnavailable extends TermweaveException {
        DeviceUnavailable(String message) { super(message); }
    }

    /** ONNX Runtime failed while it ran a graph. */
    public static final class Inference extends TermweaveException {
        Inference(String message) { super(message); }
    }

    /** The request was cancelled. */
    public static final class Cancelled extends TermweaveException {
        Cancelled(String message) { super(message); }
    }

    /** The request's timeout passed. */
    public static final class TimedOut extends TermweaveException {
        TimedOut(String message) { super(message); }
    }
}
