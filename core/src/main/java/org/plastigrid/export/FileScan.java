package org.plastigrid.export;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.plastigrid.data.Column;
import org.plastigrid.data.Table;
import org.plastigrid.data.TableReader;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.input.Source;
import org.plastigrid.preprocess.CategoryEncoding;
import org.plastigrid.preprocess.ColumnEncoding;

/**
 * A summary of a model's input columns in a whole file, read with one set of options.
 *
 * @param validCellCount numbers in numeric columns, and known labels in categorical columns
 * @param columnHashes of the values as the model receives them, by column name
 */
record FileScan(ReadOptions options, long validCellCount, long rowCount, Map<String, Long> columnHashes) {
    /** A header that is read as data adds a row but no valid cell, so fewer rows rank higher. */
    static final Comparator<FileScan> BY_VALIDITY = Comparator.comparingLong(FileScan::validCellCount)
            .thenComparing(FileScan::rowCount, Comparator.reverseOrder());

    private static final int CELLS_PER_BATCH = 1 << 17;

    /** Throws an {@code InputException} if {@code data} is invalid under {@code options}. */
    static FileScan of(SavedModel saved, Source data, ReadOptions options) {
        Map<String, Set<String>> levelsByColumn = new HashMap<>();
        for (ColumnEncoding encoding : saved.preprocessing().encodings()) {
            if (encoding instanceof CategoryEncoding category) {
                levelsByColumn.put(category.column(), Set.copyOf(category.levels()));
            }
        }
        Map<String, Long> columnHashes = new LinkedHashMap<>();
        long validCellCount = 0;
        long rowCount = 0;
        int batchSize = Math.max(1, CELLS_PER_BATCH / saved.schema().fields().size());
        try (TableReader reader = TableReader.open(data, options, saved.schema())) {
            for (Optional<Table> batch = reader.next(batchSize); batch.isPresent(); batch = reader.next(batchSize)) {
                rowCount += batch.get().rows();
                for (Column column : batch.get().columns()) {
                    double[] values = toComparableValues(column, levelsByColumn.getOrDefault(column.name(), Set.of()));
                    long hash = columnHashes.getOrDefault(column.name(), 0L);
                    for (double value : values) {
                        validCellCount += Double.isNaN(value) ? 0 : 1;
                        hash = Long.rotateLeft((hash ^ Double.doubleToLongBits(value)) * 0x9E3779B97F4A7C15L, 31);
                    }
                    columnHashes.put(column.name(), hash);
                }
            }
        }
        return new FileScan(options, validCellCount, rowCount, columnHashes);
    }

    /** The number of missing values and unknown labels. */
    long countInvalidCells() {
        return rowCount * columnHashes.size() - validCellCount;
    }

    double computeValidFraction() {
        return (double) validCellCount / (rowCount * columnHashes.size());
    }

    boolean isTransposed() {
        return options.transpose().orElse(false);
    }

    /** The name of the first column whose values differ in {@code other}. */
    Optional<String> findDifferingColumn(FileScan other) {
        return columnHashes.entrySet().stream()
                .filter(entry -> !entry.getValue().equals(other.columnHashes.get(entry.getKey())))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** Each number, or the hash code of each label in {@code levels}. Missing values and unknown labels are NaN. */
    private static double[] toComparableValues(Column column, Set<String> levels) {
        return switch (column) {
            case Column.Numeric numeric -> numeric.values();
            case Column.Categorical categorical ->
                Arrays.stream(categorical.codes())
                        .mapToDouble(code -> code >= 0
                                        && levels.contains(categorical.levels().get(code))
                                ? categorical.levels().get(code).hashCode()
                                : Double.NaN)
                        .toArray();
            case Column.Images _ -> new double[0];
        };
    }
}
