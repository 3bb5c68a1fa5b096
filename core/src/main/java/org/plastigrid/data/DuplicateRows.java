package org.plastigrid.data;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.plastigrid.data.read.GrayscaleImage;

/** The rows with equal inputs among the first rows of a data set. Targets are not compared. */
public final class DuplicateRows {
    /** Below this expected number of equal pairs, chance explains no duplicate. */
    private static final double NEGLIGIBLE_PAIR_COUNT = 0.01;

    private static final double MIN_REPEATED_FRACTION = 0.9;
    private static final int MIN_SUBSET_SIZE = 10;

    private final Dataset dataset;

    /** For each row, the index of the first row with equal inputs. */
    private final int[] firstRows;

    private final int[] distinctRows;

    public DuplicateRows(Dataset dataset, int rowCount) {
        this.dataset = dataset;
        long[] hashes = hashRows(dataset.getInputs(), rowCount);
        long[] sorted = hashes.clone();
        Arrays.sort(sorted);
        int[] firstRowByHash = new int[rowCount];
        Arrays.fill(firstRowByHash, -1);
        firstRows = new int[rowCount];
        for (int row = 0; row < rowCount; row++) {
            int index = Arrays.binarySearch(sorted, hashes[row]);
            if (firstRowByHash[index] < 0) {
                firstRowByHash[index] = row;
            }
            firstRows[row] = firstRowByHash[index];
        }
        distinctRows = IntStream.range(0, rowCount)
                .filter(row -> firstRows[row] == row)
                .toArray();
    }

    /** The number of rows that repeat an earlier row. */
    public int getDuplicateCount() {
        return firstRows.length - distinctRows.length;
    }

    /** The index of the first row with the inputs of {@code row}. */
    public int getFirstRow(int row) {
        return firstRows[row];
    }

    /** Whether there are duplicates that chance does not explain. A few discrete columns repeat rows legitimately. */
    public boolean exceedsChance() {
        if (getDuplicateCount() == 0) {
            return false;
        }
        double expected = estimatePairCount();
        return expected < NEGLIGIBLE_PAIR_COUNT || (expected < 1 && areNearlyAllRepeated());
    }

    /** Whether chance does not explain {@code repeatedCount} duplicates in a subset of {@code rowCount} rows. */
    public boolean exceedsChance(int repeatedCount, int rowCount) {
        return isNearlyAll(repeatedCount, rowCount) && estimatePairCount() < 1;
    }

    /** The expected number of equal pairs among the distinct rows, if their columns were independent. */
    private double estimatePairCount() {
        double pairCount = distinctRows.length * (distinctRows.length - 1.0) / 2;
        for (Column column : dataset.getInputs().columns()) {
            if (column instanceof Column.Images || pairCount < NEGLIGIBLE_PAIR_COUNT) {
                return 0;
            }
            pairCount *= getCollisionProbability(column);
        }
        return pairCount;
    }

    private double getCollisionProbability(Column column) {
        long[] values = Arrays.stream(distinctRows)
                .mapToLong(row -> hashCell(column, row))
                .sorted()
                .toArray();
        double squareSum = 0;
        int start = 0;
        for (int index = 1; index <= values.length; index++) {
            if (index == values.length || values[index] != values[start]) {
                squareSum += (double) (index - start) * (index - start);
                start = index;
            }
        }
        return squareSum / values.length / values.length;
    }

    /** In the entire table, as after concatenating a file with itself, or in one class, as after oversampling. */
    private boolean areNearlyAllRepeated() {
        boolean[] repeated = new boolean[firstRows.length];
        for (int row = 0; row < firstRows.length; row++) {
            repeated[firstRows[row]] |= firstRows[row] != row;
        }
        int classCount = Math.max(1, dataset.getClasses().size());
        int[] distinctCounts = new int[classCount];
        int[] repeatedCounts = new int[classCount];
        for (int row : distinctRows) {
            int label = classCount == 1 ? 0 : (int) dataset.getTargets()[row];
            distinctCounts[label]++;
            repeatedCounts[label] += repeated[row] ? 1 : 0;
        }
        return isNearlyAll(Arrays.stream(repeatedCounts).sum(), distinctRows.length)
                || IntStream.range(0, classCount)
                        .anyMatch(label -> isNearlyAll(repeatedCounts[label], distinctCounts[label]));
    }

    private static boolean isNearlyAll(int count, int total) {
        return total >= MIN_SUBSET_SIZE && count >= MIN_REPEATED_FRACTION * total;
    }

    /**
     * For each row its group, numbered in order of appearance, such that equal rows share a group.
     *
     * @param declaredGroups groups that must not be divided either; empty for none
     */
    public int[] mergeGroups(int[] declaredGroups) {
        int[] labels = declaredGroups.length == 0 ? firstRows : declaredGroups;
        int[] parents = IntStream.range(0, firstRows.length).toArray();
        for (int row = 0; row < firstRows.length; row++) {
            int root = findRoot(parents, labels[row]);
            parents[root] = findRoot(parents, labels[firstRows[row]]);
        }
        int[] groupByRoot = new int[firstRows.length];
        Arrays.fill(groupByRoot, -1);
        int[] groups = new int[firstRows.length];
        int groupCount = 0;
        for (int row = 0; row < groups.length; row++) {
            int root = findRoot(parents, labels[row]);
            if (groupByRoot[root] < 0) {
                groupByRoot[root] = groupCount++;
            }
            groups[row] = groupByRoot[root];
        }
        return groups;
    }

    private static int findRoot(int[] parents, int start) {
        int node = start;
        while (parents[node] != node) {
            parents[node] = parents[parents[node]];
            node = parents[node];
        }
        return node;
    }

    /** A collision of 64-bit hashes has odds of 1 in 10^7 in a million rows, and only groups two more rows. */
    private static long[] hashRows(Table inputs, int rowCount) {
        long[] hashes = new long[rowCount];
        for (Column column : inputs.columns()) {
            for (int row = 0; row < rowCount; row++) {
                hashes[row] = RandomStreams.mixBits(hashes[row] ^ hashCell(column, row));
            }
        }
        return hashes;
    }

    private static long hashCell(Column column, int row) {
        return switch (column) {
            case Column.Numeric numbers -> Double.doubleToLongBits(numbers.values()[row]);
            case Column.Categorical categories -> categories.codes()[row];
            case Column.Images images -> hashImage(images.images().get(row));
        };
    }

    private static long hashImage(GrayscaleImage image) {
        long hash = image.width();
        for (char pixel : image.pixels()) {
            hash = RandomStreams.mixBits(hash ^ pixel);
        }
        return hash;
    }
}
