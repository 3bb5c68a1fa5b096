package org.plastigrid.data.load;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.plastigrid.data.Column;

/** Finds the inputs that are the rest of a one-hot encoding of which the target is one column. */
final class TargetIndicators {
    /** An upper bound on the probability that independent columns match. */
    private static final double MAX_MATCH_PROBABILITY = 0.01;

    private record Indicator(Column column, BitSet ones) {}

    private TargetIndicators() {}

    /**
     * The 0/1 inputs that sum to 1 with the target in every row that has one. Only consecutive candidates are tried,
     * since some subset of a wide sparse table nearly always covers the rows.
     */
    static List<Column> findColumns(List<Column> inputs, Column target) {
        Optional<BitSet> targetOnes = findOnes(target, target);
        if (targetOnes.isEmpty()) {
            return List.of();
        }
        int rowCount = (int) (target.getRowCount() - target.countMissingCells());
        List<Indicator> indicators = inputs.stream()
                .flatMap(input -> findOnes(input, target).map(ones -> new Indicator(input, ones)).stream())
                .toList();
        double logRangeCount = Math.log(indicators.size() * (indicators.size() + 1.0) / 2);
        List<Indicator> candidates = indicators.stream()
                .filter(indicator -> !indicator.ones().intersects(targetOnes.get()))
                .toList();
        Set<Column> matches = new LinkedHashSet<>();
        for (int start = 0; start < candidates.size(); start++) {
            BitSet covered = (BitSet) targetOnes.get().clone();
            List<Column> consecutiveColumns = new ArrayList<>();
            double logProbability = logRangeCount;
            for (Indicator next : candidates.subList(start, candidates.size())) {
                if (next.ones().intersects(covered)) {
                    break;
                }
                logProbability += computeLogProbabilityDisjoint(
                        rowCount, covered.cardinality(), next.ones().cardinality());
                covered.or(next.ones());
                consecutiveColumns.add(next.column());
            }
            if (covered.cardinality() == rowCount && logProbability < Math.log(MAX_MATCH_PROBABILITY)) {
                matches.addAll(consecutiveColumns);
            }
        }
        return List.copyOf(matches);
    }

    /** The log probability that {@code sampleSize} random rows avoid {@code coveredCount} given ones. */
    private static double computeLogProbabilityDisjoint(int rowCount, int coveredCount, int sampleSize) {
        return IntStream.range(0, sampleSize)
                .mapToDouble(i -> Math.log((double) (rowCount - coveredCount - i) / (rowCount - i)))
                .sum();
    }

    /** The rows with a target where the column is 1 or true; empty if it is not an indicator, or never 1. */
    private static Optional<BitSet> findOnes(Column column, Column target) {
        boolean isIndicator = switch (column) {
            case Column.Numeric numbers ->
                Arrays.stream(numbers.values()).allMatch(value -> value == 0 || value == 1 || Double.isNaN(value));
            case Column.Categorical labels ->
                labels.levels().equals(List.of("0", "1")) || labels.levels().equals(List.of("false", "true"));
            case Column.Images _ -> false;
        };
        if (!isIndicator) {
            return Optional.empty();
        }
        double[] values = column.asNumbers();
        BitSet ones = new BitSet();
        IntStream.range(0, values.length)
                .filter(row -> values[row] == 1 && !target.isMissing(row))
                .forEach(ones::set);
        return ones.isEmpty() ? Optional.empty() : Optional.of(ones);
    }
}
