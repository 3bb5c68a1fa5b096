package org.plastigrid.training;

import java.util.Optional;
import org.plastigrid.data.Table;
import org.plastigrid.preprocess.features.FeatureExtractor;

/**
 * The features of every row of a data set.
 *
 * @param columns indexed by feature, then by row; shared, so callers must not modify them
 */
public record FeatureTable(double[][] columns) {
    private static final int MAX_BLOCK_ROW_COUNT = 256;
    private static final int MAX_BLOCK_CELL_COUNT = 512 << 10;

    /** Extracts block by block, so that the features never exist both by row and by column. */
    static FeatureTable extract(Table inputs, FeatureExtractor extractor) {
        Builder builder = new Builder(inputs, extractor);
        int blockRowCount = getBlockRowCount(inputs, extractor);
        for (int firstRow = 0; firstRow < inputs.rows(); firstRow += blockRowCount) {
            builder.addBlock(
                    firstRow,
                    extractor.extractFeatures(inputs, firstRow, Math.min(inputs.rows(), firstRow + blockRowCount)));
        }
        return builder.build().orElseThrow();
    }

    /** Returns how many rows to extract at a time. */
    public static int getBlockRowCount(Table inputs, FeatureExtractor extractor) {
        return Math.clamp(
                MAX_BLOCK_CELL_COUNT
                        / extractor.getFeatureCount(inputs.columns().size()),
                1,
                MAX_BLOCK_ROW_COUNT);
    }

    /** Assembles disjoint blocks of rows, in any order. */
    public static final class Builder {
        private final double[][] columns;
        private int missingRowCount;

        public Builder(Table inputs, FeatureExtractor extractor) {
            columns = new double[extractor.getFeatureCount(inputs.columns().size())][inputs.rows()];
            missingRowCount = inputs.rows();
        }

        /** Adds the features of the rows from {@code firstRow} on. The first index of {@code rows} is the row. */
        public void addBlock(int firstRow, double[][] rows) {
            for (int column = 0; column < columns.length; column++) {
                for (int row = 0; row < rows.length; row++) {
                    columns[column][firstRow + row] = rows[row][column];
                }
            }
            missingRowCount -= rows.length;
        }

        /** Returns empty while a block is missing. */
        public Optional<FeatureTable> build() {
            return missingRowCount == 0 ? Optional.of(new FeatureTable(columns)) : Optional.empty();
        }
    }
}
