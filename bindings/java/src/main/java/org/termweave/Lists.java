package org.termweave;

import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Reads what the C ABI offers by count and index. */
final class Lists {
    private Lists() {}

    static <T> List<T> read(long count, LongFunction<T> item) {
        return LongStream.range(0, count).mapToObj(item).collect(Collectors.toUnmodifiableList());
    }
}
