package org.plastigrid.data;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;

/** Random splits of the main rows, stratified by class or target quantile. No group is divided. */
public final class Splitter {
    private static final int MAX_QUANTILES = 10;
    private static final int MIN_ROWS_PER_QUANTILE = 5;

    private final Dataset dataset;
    private final int[] groups;
    private final int[] allStrata;
    private final int[] rowsByTarget;

    public Splitter(Dataset dataset) {
        this(dataset, dataset.getGroups());
    }

    /** @param groups for each main row, instead of those of {@code dataset}; empty for none */
    public Splitter(Dataset dataset, int[] groups) {
        this.dataset = dataset;
        this.groups = groups;
        double[] targets = dataset.getTargets();
        int[] mainRows = IntStream.range(0, dataset.getMainRowCount()).toArray();
        if (dataset.getTask() == Task.REGRESSION) {
            rowsByTarget = Arrays.stream(mainRows)
                    .boxed()
                    .sorted(Comparator.comparingDouble(row -> targets[row]))
                    .mapToInt(row -> row)
                    .toArray();
            allStrata = assignQuantiles(mainRows);
        } else {
            rowsByTarget = new int[0];
            allStrata = Arrays.stream(mainRows).map(row -> (int) targets[row]).toArray();
        }
    }

    /**
     * Holds out {@code testFraction} of {@code rows}: at least one, but never the last row of a class, nor the last
     * group. Both sides keep the order of {@code rows}.
     */
    public Split holdOut(int[] rows, double testFraction, UniformRandomProvider random) {
        int[] strata = getStrata(rows);
        if (groups.length > 0) {
            return partitionRows(
                    rows, assignGroups(rows, strata, new double[] {1 - testFraction, testFraction}, true, random), 1);
        }
        int[] remainingCounts = countStratumSizes(rows, strata);
        int[] quotas =
                computeQuotas(remainingCounts, Math.max(1, (int) Math.round(testFraction * rows.length)), rows.length);
        int[] partitions = new int[dataset.getMainRowCount()];
        // Selection sampling (Knuth's algorithm S): one pass, and every subset of a stratum is equally likely.
        for (int row : rows) {
            int stratum = strata[row];
            int draw = (int) Math.multiplyHigh(random.nextLong() >>> 1, 2L * remainingCounts[stratum]--);
            int isSelected = (draw - quotas[stratum]) >>> 31;
            quotas[stratum] -= isSelected;
            partitions[row] = isSelected;
        }
        return partitionRows(rows, partitions, 1);
    }

    /** The split whose test side is {@code fold}, from 1. Equal streams give equal folds. */
    public Split splitFold(int[] rows, int foldCount, int fold, UniformRandomProvider random) {
        return partitionRows(rows, assignFolds(rows, foldCount, random), fold - 1);
    }

    /** The fold, from 0, of each of {@code rows}, by row index. */
    public int[] assignFolds(int[] rows, int foldCount, UniformRandomProvider random) {
        int[] strata = getStrata(rows);
        if (groups.length > 0) {
            double[] fractions = new double[foldCount];
            Arrays.fill(fractions, 1.0 / foldCount);
            return assignGroups(rows, strata, fractions, false, random);
        }
        // Round-robin over the folds; each stratum continues where the previous one ended.
        int[] sizes = countStratumSizes(rows, strata);
        int[] next = new int[sizes.length];
        for (int stratum = 1; stratum < sizes.length; stratum++) {
            next[stratum] = next[stratum - 1] + sizes[stratum - 1];
        }
        int[] shuffled = rows.clone();
        RandomStreams.shuffle(shuffled, random);
        int[] partitions = new int[dataset.getMainRowCount()];
        for (int row : shuffled) {
            partitions[row] = next[strata[row]]++ % foldCount;
        }
        return partitions;
    }

    /** The stratum of each of {@code rows}, by row index. It is independent of all other rows. */
    private int[] getStrata(int[] rows) {
        return dataset.getTask() == Task.REGRESSION && rows.length < allStrata.length
                ? assignQuantiles(rows)
                : allStrata;
    }

    private int[] assignQuantiles(int[] rows) {
        boolean[] isIncluded = new boolean[rowsByTarget.length];
        for (int row : rows) {
            isIncluded[row] = true;
        }
        long count = Math.clamp(rows.length / MIN_ROWS_PER_QUANTILE, 1, MAX_QUANTILES);
        int[] strata = new int[rowsByTarget.length];
        int rank = 0;
        for (int row : rowsByTarget) {
            if (isIncluded[row]) {
                strata[row] = (int) (rank++ * count / rows.length);
            }
        }
        return strata;
    }

    private int[] countStratumSizes(int[] rows, int[] strata) {
        int[] sizes = new int[Math.max(dataset.getClasses().size(), MAX_QUANTILES)];
        for (int row : rows) {
            sizes[strata[row]]++;
        }
        return sizes;
    }

    /** Apportions {@code total} by the largest remainder method, and leaves each stratum one training row. */
    private static int[] computeQuotas(int[] sizes, int total, int rowCount) {
        int[] quotas = new int[sizes.length];
        int assignedCount = 0;
        for (int stratum = 0; stratum < sizes.length; stratum++) {
            quotas[stratum] = (int) Math.max(0, Math.min((long) sizes[stratum] * total / rowCount, sizes[stratum] - 1));
            assignedCount += quotas[stratum];
        }
        for (; assignedCount < total; assignedCount++) {
            int bestStratum = -1;
            long maxRemainder = Long.MIN_VALUE;
            for (int stratum = 0; stratum < sizes.length; stratum++) {
                long remainder = (long) sizes[stratum] * total - (long) quotas[stratum] * rowCount;
                if (quotas[stratum] < sizes[stratum] - 1 && remainder > maxRemainder) {
                    maxRemainder = remainder;
                    bestStratum = stratum;
                }
            }
            if (bestStratum < 0) {
                break;
            }
            quotas[bestStratum]++;
        }
        return quotas;
    }

    private int[] assignGroups(
            int[] rows, int[] strata, double[] fractions, boolean isHoldout, UniformRandomProvider random) {
        return dataset.getGroups().length > 0
                ? assignDeclaredGroups(rows, strata, fractions, random)
                : new DuplicateSampler(groups, strata, fractions).assignPartitions(rows, isHoldout, random);
    }

    /**
     * Assigns the groups in random order, each to the partition with the lowest load in its strata, relative to that
     * partition's fraction.
     */
    private int[] assignDeclaredGroups(int[] rows, int[] strata, double[] fractions, UniformRandomProvider random) {
        // A linked list of the rows of each group.
        int[] head = new int[groups.length];
        int[] next = new int[groups.length];
        int[] order = new int[rows.length];
        int count = 0;
        Arrays.fill(head, -1);
        for (int row : rows) {
            if (head[groups[row]] < 0) {
                order[count++] = groups[row];
            }
            next[row] = head[groups[row]];
            head[groups[row]] = row;
        }
        order = Arrays.copyOf(order, count);
        RandomStreams.shuffle(order, random);

        int[] sizes = countStratumSizes(rows, strata);
        int[][] assignedCounts = new int[fractions.length][sizes.length];
        int[] groupCounts = new int[sizes.length];
        boolean[] hasGroup = new boolean[fractions.length];
        int emptyCount = fractions.length;
        int[] partitions = new int[groups.length];
        for (int i = 0; i < count; i++) {
            int first = head[order[i]];
            for (int row = first; row >= 0; row = next[row]) {
                groupCounts[strata[row]]++;
            }
            int best = 0;
            double minLoad = Double.POSITIVE_INFINITY;
            for (int partition = 0; partition < fractions.length && count > 1; partition++) {
                double load = 0;
                for (int row = first; row >= 0; row = next[row]) {
                    load += (assignedCounts[partition][strata[row]] + 0.5 * groupCounts[strata[row]])
                            / sizes[strata[row]];
                }
                boolean isReservedForEmpty = hasGroup[partition] && count - i <= emptyCount;
                if (!isReservedForEmpty && load / fractions[partition] < minLoad) {
                    minLoad = load / fractions[partition];
                    best = partition;
                }
            }
            emptyCount -= hasGroup[best] ? 0 : 1;
            hasGroup[best] = true;
            for (int row = first; row >= 0; row = next[row]) {
                partitions[row] = best;
                assignedCounts[best][strata[row]]++;
                groupCounts[strata[row]] = 0;
            }
        }
        return partitions;
    }

    private static Split partitionRows(int[] rows, int[] partitions, int testPartition) {
        int[] training = new int[rows.length];
        int[] test = new int[rows.length];
        int testCount = 0;
        for (int i = 0; i < rows.length; i++) {
            // Both sides are written and one advances, since a branch here could not be predicted.
            training[i - testCount] = rows[i];
            test[testCount] = rows[i];
            testCount += ((partitions[rows[i]] ^ testPartition) - 1) >>> 31;
        }
        return new Split(Arrays.copyOf(training, rows.length - testCount), Arrays.copyOf(test, testCount));
    }
}
