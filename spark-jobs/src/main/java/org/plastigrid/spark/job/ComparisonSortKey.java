package org.plastigrid.spark.job;

import java.io.Serializable;
import org.apache.spark.Partitioner;

/**
 * The order in which configurations reach the driver: grid order, with each control followed by its treatments.
 *
 * @param groupRunNumber the {@link RunPartitioner} number of the first run of its control, or else of its own
 * @param order within the group: {@link #BEST}, {@link #CONTROL}, or a treatment's grid index
 */
record ComparisonSortKey(long groupRunNumber, long order) implements Comparable<ComparisonSortKey>, Serializable {
    /** The copy of a data set's best configuration, which precedes everything else of that data set. */
    static final long BEST = -2;

    /** A configuration that has no control, and so heads its group. */
    static final long CONTROL = -1;

    /** The best configuration's copy forms a group of its own. */
    boolean isInGroupOf(ComparisonSortKey first) {
        return groupRunNumber == first.groupRunNumber && (order == BEST) == (first.order == BEST);
    }

    @Override
    public int compareTo(ComparisonSortKey other) {
        return groupRunNumber == other.groupRunNumber
                ? Long.compare(order, other.order)
                : Long.compare(groupRunNumber, other.groupRunNumber);
    }

    /** Keeps each group in one partition. */
    static final class ComparisonPartitioner extends Partitioner {
        private static final long serialVersionUID = 1;

        private final RunPartitioner runPartitioner;

        ComparisonPartitioner(RunPartitioner runPartitioner) {
            this.runPartitioner = runPartitioner;
        }

        @Override
        public int numPartitions() {
            return runPartitioner.numPartitions();
        }

        @Override
        public int getPartition(Object key) {
            return runPartitioner.getPartition(((ComparisonSortKey) key).groupRunNumber());
        }
    }
}
