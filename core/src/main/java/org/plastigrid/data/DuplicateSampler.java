package org.plastigrid.data;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Assigns groups of equal rows to the partitions of one split, by systematic sampling over strata and group sizes. A
 * row is then as likely to be tested whether or not it has duplicates.
 */
final class DuplicateSampler {
    /** A partition that is further than this fraction from its size holds a dominant group, and is not corrected. */
    private static final double MAX_CORRECTION = 0.25;

    private final int[] groups;
    private final int[] strata;
    private final double[] fractions;
    private final int[] groupSizes;
    private final int[] groupPartitions;

    /** @param fractions of the rows in each fold, or on the training and the test side */
    DuplicateSampler(int[] groups, int[] strata, double[] fractions) {
        this.groups = groups;
        this.strata = strata;
        this.fractions = fractions;
        groupSizes = new int[groups.length];
        groupPartitions = new int[groups.length];
    }

    /** The partition of each of {@code rows}, by row index. */
    int[] assignPartitions(int[] rows, boolean isHoldout, UniformRandomProvider random) {
        int[] firstRows = Arrays.stream(rows)
                .filter(row -> groupSizes[groups[row]]++ == 0)
                .toArray();
        RandomStreams.shuffle(firstRows, random);
        int[] ordered = sortByStratumAndSize(firstRows);
        if (isHoldout) {
            sampleTestGroups(ordered, random);
        } else {
            int offset = random.nextInt(fractions.length);
            IntStream.range(0, ordered.length)
                    .forEach(index -> groupPartitions[groups[ordered[index]]] = (offset + index) % fractions.length);
        }
        correctSizes(rows, firstRows);
        int[] partitions = new int[groups.length];
        Arrays.stream(rows).forEach(row -> partitions[row] = groupPartitions[groups[row]]);
        return partitions;
    }

    /** A stable sort on packed keys. Row indexes fit in 27 bits and strata in 10, which leaves 26 for the size. */
    private int[] sortByStratumAndSize(int[] rows) {
        return IntStream.range(0, rows.length)
                .mapToLong(index -> (long) strata[rows[index]] << 53
                        | (long) Math.min(groupSizes[groups[rows[index]]], (1 << 26) - 1) << 27
                        | index)
                .sorted()
                .mapToInt(key -> rows[(int) (key & ((1 << 27) - 1))])
                .toArray();
    }

    /** Tests at least one group if a stratum has more than one, and never all groups of a stratum. */
    private void sampleTestGroups(int[] ordered, UniformRandomProvider random) {
        double offset = Math.max(random.nextDouble(), 1 + 1e-9 - fractions[1] * ordered.length);
        int[] trainingCounts = new int[countStrata(ordered)];
        Arrays.stream(ordered).forEach(row -> trainingCounts[strata[row]]++);
        int testCount = 0;
        for (int index = 0; index < ordered.length; index++) {
            int row = ordered[index];
            if (testCount + 1 <= offset + (index + 1) * fractions[1] && trainingCounts[strata[row]] > 1) {
                groupPartitions[groups[row]] = 1;
                trainingCounts[strata[row]]--;
                testCount++;
            }
        }
    }

    /**
     * Moves rows without duplicates until each partition has its size: runs share SIMD lanes only with equal row
     * counts.
     */
    private void correctSizes(int[] rows, int[] shuffledFirstRows) {
        int stratumCount = countStrata(rows);
        int[][] rowCounts = new int[fractions.length][stratumCount];
        Arrays.stream(rows).forEach(row -> rowCounts[groupPartitions[groups[row]]][strata[row]]++);
        int[] surpluses = new int[fractions.length];
        for (int partition = 0; partition < fractions.length; partition++) {
            int size = getPartitionSize(partition, rows.length);
            surpluses[partition] = Arrays.stream(rowCounts[partition]).sum() - size;
            if (Math.abs(surpluses[partition]) > Math.max(1, MAX_CORRECTION * size)) {
                return;
            }
        }
        // Linked lists of the movable rows of each partition and stratum.
        int[][] heads = new int[fractions.length][stratumCount];
        Arrays.stream(heads).forEach(head -> Arrays.fill(head, -1));
        int[] nextRows = new int[groups.length];
        for (int row : shuffledFirstRows) {
            if (groupSizes[groups[row]] == 1) {
                nextRows[row] = heads[groupPartitions[groups[row]]][strata[row]];
                heads[groupPartitions[groups[row]]][strata[row]] = row;
            }
        }
        for (int target = 0; target < fractions.length; target++) {
            for (; surpluses[target] < 0; surpluses[target]++) {
                int row = findRowToMove(target, surpluses, rowCounts, heads);
                if (row < 0) {
                    return;
                }
                int source = groupPartitions[groups[row]];
                heads[source][strata[row]] = nextRows[row];
                surpluses[source]--;
                rowCounts[source][strata[row]]--;
                rowCounts[target][strata[row]]++;
                groupPartitions[groups[row]] = target;
            }
        }
    }

    /**
     * From the oversized partition and the stratum where a move best restores the stratification; -1 if there is none.
     */
    private int findRowToMove(int target, int[] surpluses, int[][] rowCounts, int[][] heads) {
        int row = -1;
        double maxImbalance = Double.NEGATIVE_INFINITY;
        for (int source = 0; source < fractions.length; source++) {
            for (int stratum = 0; surpluses[source] > 0 && stratum < heads[source].length; stratum++) {
                double imbalance =
                        rowCounts[source][stratum] / fractions[source] - rowCounts[target][stratum] / fractions[target];
                if (heads[source][stratum] >= 0 && rowCounts[source][stratum] > 1 && imbalance > maxImbalance) {
                    maxImbalance = imbalance;
                    row = heads[source][stratum];
                }
            }
        }
        return row;
    }

    private int getPartitionSize(int partition, int rowCount) {
        if (fractions.length > 2) {
            return Math.ceilDiv(rowCount - partition, fractions.length);
        }
        int testSize = Math.clamp(Math.round(fractions[1] * rowCount), 1, Math.max(1, rowCount - 1));
        return partition == 1 ? testSize : rowCount - testSize;
    }

    private int countStrata(int[] rows) {
        return Arrays.stream(rows).map(row -> strata[row]).max().orElse(0) + 1;
    }
}
