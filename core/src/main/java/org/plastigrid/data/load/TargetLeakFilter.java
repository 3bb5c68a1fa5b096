package org.plastigrid.data.load;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.plastigrid.data.Column;
import org.plastigrid.data.ColumnResolver;
import org.plastigrid.data.Schema;
import org.plastigrid.input.InputException;

/** Excludes the inputs that leak the target: its one-hot encoding, copies of it, and a serial number of sorted rows. */
final class TargetLeakFilter {
    /** Measurements have such names too, as in "atomic number", so the name alone excludes nothing. */
    private static final Pattern SERIAL_NAME =
            Pattern.compile("(.* )?(no|nr|num|number|code|index|idx|key|serial|[cs]id)");

    /** In standard errors, for the correlation between the targets of adjacent rows. */
    private static final double MIN_DRIFT_Z_SCORE = 4;

    private TargetLeakFilter() {}

    /** Removes the leaking columns from {@code inputs}, and records them in {@code roles}. */
    static void excludeLeakingInputs(List<Column> inputs, Column target, ColumnRoles roles, String location) {
        excludeInputs(inputs, TargetIndicators.findColumns(inputs, target), "one-hot encoding of the target", roles);
        excludeInputs(inputs, TargetCopies.findColumns(inputs, target), "a copy of the target", roles);
        if (inputs.size() < 2 || roles.isRequested(roles.getIndex(inputs.getFirst()))) {
            return;
        }
        Column first = inputs.getFirst();
        if (!isLeakingSerialNumber(first, target)) {
            return;
        }
        if (!SERIAL_NAME.matcher(ColumnResolver.tokenizeName(first.name())).matches()) {
            throw new InputException(
                    location,
                    "the rows are sorted by \"%s\", whose integers are nearly all distinct, and the target depends on their order; list it under ignore if it is an identifier, or under keep if it is a measurement"
                            .formatted(first.name()));
        }
        excludeInputs(inputs, List.of(first), ColumnExclusionRules.ROW_NUMBER, roles);
    }

    /** Retains the columns under {@code keep}, and all of them if no other input would remain. */
    private static void excludeInputs(List<Column> inputs, List<Column> leaking, String reason, ColumnRoles roles) {
        if (leaking.size() == inputs.size()) {
            return;
        }
        for (Column column : leaking) {
            int index = roles.getIndex(column);
            if (!roles.isListedUnderKeep(index)) {
                roles.excludeColumn(index, reason);
            }
        }
        inputs.removeIf(column -> roles.getRole(roles.getIndex(column)) == Schema.Role.UNUSED);
    }

    /** Whether the column could be a serial number with gaps, and reveals the target through the row order. */
    private static boolean isLeakingSerialNumber(Column column, Column target) {
        return ColumnExclusionRules.resemblesIdentifier(column)
                && ColumnExclusionRules.isSorted(column.asNumbers())
                && dependsOnRowOrder(target);
    }

    /** Tests the lag-1 autocorrelation, whose standard error is 1 / sqrt(n) for shuffled rows. */
    private static boolean dependsOnRowOrder(Column target) {
        double[] targets = target.asNumbers();
        double[] values = IntStream.range(0, targets.length)
                .filter(row -> !target.isMissing(row))
                .mapToDouble(row -> targets[row])
                .toArray();
        double mean = Arrays.stream(values).average().orElse(0);
        double variation = Arrays.stream(values)
                .map(value -> (value - mean) * (value - mean))
                .sum();
        double covariation = IntStream.range(1, values.length)
                .mapToDouble(i -> (values[i] - mean) * (values[i - 1] - mean))
                .sum();
        return covariation / variation * Math.sqrt(values.length) > MIN_DRIFT_Z_SCORE;
    }
}
