package org.plastigrid.data.load;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.plastigrid.data.Column;
import org.plastigrid.data.ColumnResolver;

/**
 * Finds the inputs that are the target in another encoding. An input that only separates the classes, or from which a
 * formula gives the target, is a legitimate predictor and is not among them.
 */
final class TargetCopies {
    /** Two balanced classes of this size match an independent column with a probability of 2 / C(20, 10), or 1e-5. */
    private static final int MIN_ROWS = 20;

    private static final int MIN_ROWS_PER_CLASS = 5;
    private static final int MIN_STEM_LENGTH = 3;

    private TargetCopies() {}

    static List<Column> findColumns(List<Column> inputs, Column target) {
        double[] targets = target.asNumbers();
        int[] labelledRows = IntStream.range(0, targets.length)
                .filter(row -> !target.isMissing(row))
                .toArray();
        if (labelledRows.length < MIN_ROWS) {
            return List.of();
        }
        if (!(target instanceof Column.Categorical classes)) {
            return inputs.stream()
                    .filter(input -> input instanceof Column.Numeric && isTransform(input, target, labelledRows))
                    .toList();
        }
        int classCount = classes.levels().size();
        int[] counts = classes.countLevels();
        if (classCount < 2
                || labelledRows.length - Arrays.stream(counts).max().orElseThrow() < MIN_ROWS_PER_CLASS
                || labelledRows.length < MIN_ROWS_PER_CLASS * classCount) {
            return List.of();
        }
        Set<Integer> indicatedClasses = new HashSet<>();
        Set<String> indicators = new HashSet<>();
        Set<String> copies = new HashSet<>();
        for (Column input : inputs) {
            double[] valueByClass = findValueByClass(input, classes, labelledRows);
            if (Arrays.stream(valueByClass).distinct().count() == classCount) {
                copies.add(input.name());
            } else if (Arrays.stream(valueByClass).allMatch(value -> value == 0 || value == 1)
                    && Arrays.stream(valueByClass).sum() == 1) {
                indicators.add(input.name());
                IntStream.range(0, classCount)
                        .filter(label -> valueByClass[label] == 1)
                        .forEach(indicatedClasses::add);
            }
        }
        // One class can have a defining attribute, as birds have feathers. One for each class is a one-hot encoding.
        if (indicatedClasses.size() == classCount) {
            copies.addAll(indicators);
        }
        return inputs.stream().filter(input -> copies.contains(input.name())).toList();
    }

    /** The input's single value in each class; no values if a class has several or none, or most cells are missing. */
    private static double[] findValueByClass(Column input, Column.Categorical classes, int[] labelledRows) {
        if (input instanceof Column.Images || 2 * input.countMissingCells() > labelledRows.length) {
            return new double[0];
        }
        double[] values = input.asNumbers();
        double[] valueByClass = new double[classes.levels().size()];
        Arrays.fill(valueByClass, Double.NaN);
        for (int row : labelledRows) {
            int label = classes.codes()[row];
            if (!input.isMissing(row)) {
                if (!Double.isNaN(valueByClass[label]) && valueByClass[label] != values[row]) {
                    return new double[0];
                }
                valueByClass[label] = values[row];
            }
        }
        return Arrays.stream(valueByClass).anyMatch(Double::isNaN) ? new double[0] : valueByClass;
    }

    /** Equal to the target, or monotonic in it and named after it, as IC50 is for pIC50. */
    private static boolean isTransform(Column input, Column target, int[] labelledRows) {
        double[] values = input.asNumbers();
        double[] targets = target.asNumbers();
        if (2 * input.countMissingCells() > labelledRows.length) {
            return false;
        }
        if (Arrays.stream(labelledRows).allMatch(row -> input.isMissing(row) || values[row] == targets[row])) {
            return true;
        }
        if (!haveCommonStem(input.name(), target.name())) {
            return false;
        }
        // Rounding makes ties in either column, so each direction is tried with ties broken in its favour.
        return IntStream.of(1, -1).anyMatch(sign -> {
            double[] ordered = Arrays.stream(labelledRows)
                    .filter(row -> !input.isMissing(row))
                    .boxed()
                    .sorted(Comparator.<Integer>comparingDouble(row -> targets[row])
                            .thenComparingDouble(row -> sign * values[row]))
                    .mapToDouble(row -> values[row])
                    .toArray();
            // A coarse grouping of the target could be a cause of it; a copy keeps many of its values.
            return ColumnExclusionRules.isSorted(ordered)
                    && Arrays.stream(ordered).distinct().count() >= MIN_ROWS / 2;
        });
    }

    /**
     * Whether a token of one name occurs in the other. Names that differ only in a number are only numbered columns.
     */
    private static boolean haveCommonStem(String first, String second) {
        return !first.replaceAll("\\d", "").equals(second.replaceAll("\\d", ""))
                && (containsTokenOf(first, second) || containsTokenOf(second, first));
    }

    private static boolean containsTokenOf(String name, String other) {
        return Arrays.stream(ColumnResolver.tokenizeName(other).split(" "))
                .anyMatch(token -> token.length() >= MIN_STEM_LENGTH
                        && name.toLowerCase(Locale.ROOT).contains(token));
    }
}
