package org.termweave;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Arrays;

/** Real UTF-8, not JNI's modified one, and the way between its offsets and a string's. */
final class Utf8 {
    final String string;
    final byte[] bytes;
    private int[] unitsBefore;

    Utf8(String string) {
        this.string = string;
        bytes = encode(string);
    }

    Utf8(byte[] bytes) {
        this.bytes = bytes;
        string = decode(bytes);
    }

    static byte[] encode(String text) {
        // getBytes would silently write a question mark.
        if (text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
            throw new TermweaveException.InvalidArgument("a text has half of a surrogate pair");
        }
        return text.getBytes(UTF_8);
    }

    static byte[] encode(Path path) {
        return encode(path.toFile().getPath());
    }

    static String decode(byte[] bytes) {
        return new String(bytes, UTF_8);
    }

    /** The span of the string for the byte offsets at {@code words[first]} and after it. */
    Span span(long[] words, int first) {
        return new Span(unitsBefore()[(int) words[first]], unitsBefore()[(int) words[first + 1]]);
    }

    long[] byteSpan(Span span) {
        if (span.end() > string.length()) {
            throw new TermweaveException.InvalidArgument("the span " + span + " ends after the text");
        }
        return new long[] {byteOffset(span.start()), byteOffset(span.end())};
    }

    private int byteOffset(int units) {
        int offset = Arrays.binarySearch(unitsBefore(), units);
        if (offset < 0) {
            throw new TermweaveException.InvalidArgument("index " + units + " is inside a surrogate pair");
        }
        while (offset < bytes.length && isContinuation(bytes[offset])) {
            offset++;
        }
        return offset;
    }

    /** For each byte offset, the UTF-16 units of the characters that begin before it. */
    private synchronized int[] unitsBefore() {
        if (unitsBefore == null) {
            unitsBefore = new int[bytes.length + 1];
            for (int at = 0; at < bytes.length; at++) {
                int units = isContinuation(bytes[at]) ? 0 : (bytes[at] & 0xf8) == 0xf0 ? 2 : 1;
                unitsBefore[at + 1] = unitsBefore[at] + units;
            }
        }
        return unitsBefore;
    }

    private static boolean isContinuation(byte part) {
        return (part & 0xc0) == 0x80;
    }
}
