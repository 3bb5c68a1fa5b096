package org.plastigrid.spark.job;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiPredicate;
import java.util.stream.Gatherer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Lazy streams over Spark's partition iterators. */
final class PartitionStreams {
    private PartitionStreams() {}

    static <T> Stream<T> of(Iterator<T> partition) {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(partition, Spliterator.ORDERED), false);
    }

    /** Groups consecutive elements. An element joins the current group if {@code isSameGroup(first, element)}. */
    static <T> Gatherer<T, ?, List<T>> groupAdjacent(BiPredicate<T, T> isSameGroup) {
        return Gatherer.<T, List<T>, List<T>>ofSequential(
                ArrayList::new,
                (group, element, downstream) -> {
                    boolean acceptsMore = true;
                    if (!group.isEmpty() && !isSameGroup.test(group.getFirst(), element)) {
                        acceptsMore = downstream.push(List.copyOf(group));
                        group.clear();
                    }
                    group.add(element);
                    return acceptsMore;
                },
                (group, downstream) -> {
                    if (!group.isEmpty()) {
                        downstream.push(List.copyOf(group));
                    }
                });
    }
}
