package org.plastigrid.data.load;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.plastigrid.data.Column;
import org.plastigrid.data.DisplayFormats;

/** Notes on constant, leaking and high-cardinality columns, and column summaries. None of them changes a result. */
final class DataDiagnostics {
    private static final int SUMMARY_DIGITS = 7;
    private static final int LEVEL_COUNT_WARNING_THRESHOLD = 50;

    /** With fewer rows for each class or category, an input can match the target by chance. */
    private static final int MIN_ROWS_PER_LEVEL = 5;

    private static final double MIN_LEAK_CORRELATION = 0.9999;

    private DataDiagnostics() {}

    static List<String> collectNotes(List<Column> columns, Optional<Column> target) {
        List<Column> inputs = columns.stream()
                .filter(column -> !(column instanceof Column.Images))
                .toList();
        List<String> notes = new ArrayList<>();
        addNote(notes, "constant, and so of no use: ", inputs, DataDiagnostics::isConstant, "");
        target.ifPresent(targetColumn -> addNote(
                notes,
                "the target follows exactly from ",
                inputs,
                input -> !isConstant(input) && leaksTarget(input, targetColumn),
                "; list under ignore any input that would not be known for a new case"));
        addNote(
                notes,
                "more than " + LEVEL_COUNT_WARNING_THRESHOLD + " categories, each of which becomes an input: ",
                inputs,
                input -> input instanceof Column.Categorical labels
                        && labels.levels().size() > LEVEL_COUNT_WARNING_THRESHOLD,
                "");
        for (Column input : inputs) {
            if (input instanceof Column.Categorical labels) {
                findCaseVariants(labels)
                        .ifPresent(pair ->
                                notes.add("\"" + input.name() + "\" has " + pair + ", which count as two categories"));
            }
        }
        if (target.isPresent() && target.get() instanceof Column.Categorical classes) {
            int[] counts = classes.countLevels();
            List<String> singletons = IntStream.range(0, counts.length)
                    .filter(i -> counts[i] == 1)
                    .mapToObj(classes.levels()::get)
                    .toList();
            if (!singletons.isEmpty()) {
                notes.add("a class of only one row: " + DisplayFormats.formatNames(singletons));
            }
        }
        return notes;
    }

    /** The type and range of a column, with its count of missing cells and the tokens that made them missing. */
    static String summariseColumn(Column column, List<String> missingTokens) {
        long missingCount = column.countMissingCells();
        String tokens = missingTokens.isEmpty() ? "" : " (" + DisplayFormats.formatNames(missingTokens) + ")";
        String suffix = missingCount == 0 ? "" : ", " + missingCount + " missing" + tokens;
        return switch (column) {
            case Column.Images _ -> "images, taken as grey";
            case Column.Categorical(String _, List<String> levels, int[] _) ->
                levels.size()
                        + (levels.size() == 1 ? " category: " : " categories: ")
                        + DisplayFormats.formatNames(levels)
                        + suffix;
            case Column.Numeric numeric ->
                missingCount == numeric.getRowCount() ? "empty" : formatRange(numeric.values()) + suffix;
        };
    }

    private static String formatRange(double[] values) {
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        for (double value : values) {
            min = value < min ? value : min;
            max = value > max ? value : max;
        }
        return "numbers from " + DisplayFormats.formatNumber(min, SUMMARY_DIGITS) + " to "
                + DisplayFormats.formatNumber(max, SUMMARY_DIGITS);
    }

    /** Two labels, other than single letters, that differ in letter case alone. */
    static Optional<String> findCaseVariants(Column.Categorical column) {
        Map<String, String> labelByLowerCase = new HashMap<>();
        for (String label : column.levels()) {
            String other = labelByLowerCase.putIfAbsent(label.toLowerCase(Locale.ROOT), label);
            if (other != null && label.length() > 1) {
                return Optional.of("\"" + other + "\" and \"" + label + "\"");
            }
        }
        return Optional.empty();
    }

    private static void addNote(
            List<String> notes, String prefix, List<Column> inputs, Predicate<Column> predicate, String suffix) {
        List<String> names = inputs.stream().filter(predicate).map(Column::name).toList();
        if (!names.isEmpty()) {
            notes.add(prefix + DisplayFormats.formatNames(names) + suffix);
        }
    }

    private static boolean isConstant(Column column) {
        if (column instanceof Column.Categorical labels) {
            return labels.levels().size() < 2;
        }
        double previous = Double.NaN;
        for (double value : column.asNumbers()) {
            if (value < previous || value > previous) {
                return false;
            }
            previous = Double.isNaN(value) ? previous : value;
        }
        return true;
    }

    private static boolean leaksTarget(Column input, Column target) {
        if (input.countMissingCells() > input.getRowCount() / 2) {
            return false;
        }
        if (input instanceof Column.Categorical labels) {
            return labels.getRowCount() >= MIN_ROWS_PER_LEVEL * labels.levels().size()
                    && determinesTarget(labels, target.asNumbers());
        }
        if (target instanceof Column.Categorical classes) {
            return classes.getRowCount()
                            >= MIN_ROWS_PER_LEVEL * classes.levels().size()
                    && separatesClasses(input.asNumbers(), classes);
        }
        return input.getRowCount() >= 2 * MIN_ROWS_PER_LEVEL
                && Math.abs(computeCorrelation(input.asNumbers(), target.asNumbers())) > MIN_LEAK_CORRELATION;
    }

    /** Whether all rows of each category have one target. */
    private static boolean determinesTarget(Column.Categorical input, double[] targets) {
        double[] targetByLevel = new double[input.levels().size()];
        Arrays.fill(targetByLevel, Double.NaN);
        for (int row = 0; row < targets.length; row++) {
            int code = input.codes()[row];
            if (code != Column.Categorical.MISSING) {
                if (!Double.isNaN(targetByLevel[code]) && targetByLevel[code] != targets[row]) {
                    return false;
                }
                targetByLevel[code] = targets[row];
            }
        }
        return true;
    }

    /** Whether no two classes' ranges of the input overlap. */
    private static boolean separatesClasses(double[] input, Column.Categorical classes) {
        double[][] ranges = new double[classes.levels().size()][];
        Arrays.setAll(ranges, label -> new double[] {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY});
        for (int row = 0; row < input.length; row++) {
            double[] range = ranges[classes.codes()[row]];
            range[0] = input[row] < range[0] ? input[row] : range[0];
            range[1] = input[row] > range[1] ? input[row] : range[1];
        }
        Arrays.sort(ranges, Comparator.comparingDouble(range -> range[0]));
        return IntStream.range(1, ranges.length).allMatch(i -> ranges[i][0] > ranges[i - 1][1]);
    }

    private static double computeCorrelation(double[] input, double[] targets) {
        double count = 0;
        double x = 0;
        double y = 0;
        double xx = 0;
        double yy = 0;
        double xy = 0;
        int origin = -1;
        for (int row = 0; row < input.length; row++) {
            if (!Double.isNaN(input[row])) {
                // Shifted by the first row, to avoid catastrophic cancellation when the values have a large offset.
                origin = origin < 0 ? row : origin;
                double dx = input[row] - input[origin];
                double dy = targets[row] - targets[origin];
                count++;
                x += dx;
                y += dy;
                xx += dx * dx;
                yy += dy * dy;
                xy += dx * dy;
            }
        }
        return (xy - x * y / count) / Math.sqrt(xx - x * x / count) / Math.sqrt(yy - y * y / count);
    }
}
