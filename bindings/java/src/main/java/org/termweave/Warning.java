package org.termweave;

/** Something that a reader should check in a translation. */
public final class Warning {
    private final String code;
    private final String message;
    private final Span sourceSpan;
    private final Span targetSpan;

    Warning(long result, long index, Utf8 source, Utf8 target) {
        code = Utf8.decode(Native.tw_translation_warning_code(result, index));
        message = Utf8.decode(Native.tw_translation_warning(result, index));
        sourceSpan = source.span(Native.tw_translation_warning_source_span(result, index), 0);
        targetSpan = target.span(Native.tw_translation_warning_target_span(result, index), 0);
    }

    /** What it is about, such as {@code omitted}. Codes never change, but later releases may add some. */
    public String code() {
        return code;
    }

    /** The same in plain words. */
    public String message() {
        return message;
    }

    /** Where it is in the request's text. */
    public Span sourceSpan() {
        return sourceSpan;
    }

    /** Where it is in the translation. */
    public Span targetSpan() {
        return targetSpan;
    }
}
