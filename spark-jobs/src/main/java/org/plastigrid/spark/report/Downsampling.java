package org.plastigrid.spark.report;

import java.util.List;
import java.util.stream.IntStream;

/** Limits the size of a chart by selecting evenly spaced items, including the first and the last. */
final class Downsampling {
    private Downsampling() {}

    static IntStream selectIndexes(int itemCount, int maxCount) {
        return itemCount <= maxCount
                ? IntStream.range(0, itemCount)
                : IntStream.range(0, maxCount).map(index -> (int) (index * (itemCount - 1L) / (maxCount - 1)));
    }

    static <T> List<T> selectItems(List<T> items, int maxCount) {
        return selectIndexes(items.size(), maxCount).mapToObj(items::get).toList();
    }
}
