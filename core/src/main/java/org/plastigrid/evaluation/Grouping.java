package org.plastigrid.evaluation;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.DuplicateRows;
import org.plastigrid.input.Keyed;

/**
 * The rows that stay on one side of every split, and the rows of {@code data.test} that can be scored.
 *
 * @param groups for each main row its group, numbered in order of appearance; empty if rows are independent
 * @param duplicateCount the main rows that are grouped with an earlier equal row; 0 if that changes no group
 * @param testRows the indexes of the test file's rows, without those that repeat a main row
 */
record Grouping(int[] groups, int duplicateCount, int[] testRows) {
    /** The values of {@code evaluation.duplicates}. */
    enum Duplicates implements Keyed {
        AUTO("auto"),
        GROUP("group"),
        INDEPENDENT("independent");

        private final String key;

        Duplicates(String key) {
            this.key = key;
        }

        @Override
        public String getKey() {
            return key;
        }
    }

    static Grouping of(Dataset dataset, Duplicates duplicates) {
        int mainCount = dataset.getMainRowCount();
        int[] testRows = IntStream.range(mainCount, dataset.getInputs().rows()).toArray();
        if (duplicates == Duplicates.INDEPENDENT) {
            return new Grouping(dataset.getGroups(), 0, testRows);
        }
        DuplicateRows main = new DuplicateRows(dataset, mainCount);
        boolean grouped = duplicates == Duplicates.GROUP || main.exceedsChance();
        if (testRows.length > 0) {
            DuplicateRows all = new DuplicateRows(dataset, mainCount + testRows.length);
            int[] unseenRows = Arrays.stream(testRows)
                    .filter(row -> all.getFirstRow(row) >= mainCount)
                    .toArray();
            int overlapCount = testRows.length - unseenRows.length;
            if (grouped || all.exceedsChance() || all.exceedsChance(overlapCount, testRows.length)) {
                testRows = unseenRows;
            }
        }
        int[] groups =
                grouped && main.getDuplicateCount() > 0 ? main.mergeGroups(dataset.getGroups()) : dataset.getGroups();
        return new Grouping(
                groups, Arrays.equals(groups, dataset.getGroups()) ? 0 : main.getDuplicateCount(), testRows);
    }

    int getGroupCount() {
        return Arrays.stream(groups).max().orElse(-1) + 1;
    }
}
