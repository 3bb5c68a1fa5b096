package org.plastigrid.data.load;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.plastigrid.data.Column;
import org.plastigrid.data.DisplayFormats;
import org.plastigrid.data.read.Labels;
import org.plastigrid.data.read.NumberParser;
import org.plastigrid.input.InputException;

/** Rejects numbers such as -999 that probably encode a missing value, unless {@code missing_values} covers them. */
final class SentinelCheck {
    /** Nines with either sign, and the null values of well logs, 16-bit rasters and climate files. Sorted. */
    private static final double[] CANDIDATES = DoubleStream.concat(
                    LongStream.iterate(99, nines -> nines < 1e10, nines -> 10 * nines + 9)
                            .boxed()
                            .flatMapToDouble(nines -> DoubleStream.of(
                                    nines.doubleValue(),
                                    NumberParser.parse(nines + ".9"),
                                    NumberParser.parse(nines + ".99"),
                                    NumberParser.parse(nines + ".999")))
                            .flatMap(value -> DoubleStream.of(value, -value)),
                    DoubleStream.of(-9, -999.25, -32_768, -1e30))
            .sorted()
            .toArray();

    /** The distance from the other values, in multiples of their range, beyond which a candidate is suspect. */
    private static final double MIN_GAP = 3;

    /** Candidates below 999 also occur in the tails of ordinary counts, so they need more evidence. */
    private static final double SMALL_MAGNITUDE = 999;

    private static final double MIN_SMALL_GAP = 5;
    private static final double MIN_SMALL_FRACTION = 0.01;

    private record Suspect(Column column, double value, long count) {}

    private SentinelCheck() {}

    /**
     * Rejects a suspect value that occurs more than once in the table. A single extreme input is left to clipping,
     * which does not apply to the target.
     *
     * @param columns the numeric inputs and the target, without those for which {@code missing_values} is explicit
     */
    static void rejectSuspectValues(List<Column> columns, Optional<Column> target, String location) {
        List<Suspect> suspects = columns.stream()
                .flatMap(column -> findSuspects(column).stream())
                .toList();
        for (Suspect suspect : suspects) {
            List<Suspect> sameValue = suspects.stream()
                    .filter(other -> other.value() == suspect.value())
                    .toList();
            long count = sameValue.stream().mapToLong(Suspect::count).sum();
            boolean inTarget =
                    target.map(Column::name).equals(Optional.of(suspect.column().name()));
            if (count > 1 || (inTarget && suspect.value() < 0)) {
                throw new InputException(
                        location,
                        "%s occurs %s in %s, far outside the other values; if it encodes a missing value, set \"missing_values: [%s]\"; if it is a real value, set \"missing_values: []\", or give each such column its own list in a missing_values mapping"
                                .formatted(
                                        Labels.of(suspect.value()),
                                        count == 1 ? "once" : count + " times",
                                        DisplayFormats.formatNames(sameValue.stream()
                                                .map(other -> other.column().name())
                                                .toList()),
                                        suspects.stream()
                                                .map(other -> Labels.of(other.value()))
                                                .distinct()
                                                .collect(Collectors.joining(", "))));
            }
        }
    }

    private static List<Suspect> findSuspects(Column column) {
        double[] values = toValues(column);
        DoubleSummaryStatistics presentValues =
                Arrays.stream(values).filter(value -> !Double.isNaN(value)).summaryStatistics();
        if (!isCandidate(presentValues.getMin()) && !isCandidate(presentValues.getMax())) {
            return List.of();
        }
        // Surveys use 97 and 98 beside 99, for "refused" and "unknown".
        DoubleSummaryStatistics others = Arrays.stream(values)
                .filter(value -> !Double.isNaN(value)
                        && !isCandidate(value)
                        && !isCandidate(Math.abs(value) + 1)
                        && !isCandidate(Math.abs(value) + 2))
                .summaryStatistics();
        double range = others.getMax() - others.getMin();
        if (!(range > 0)) {
            return List.of();
        }
        List<Suspect> suspects = new ArrayList<>();
        for (double candidate : Arrays.stream(values)
                .filter(SentinelCheck::isCandidate)
                .distinct()
                .toArray()) {
            long count =
                    Arrays.stream(values).filter(value -> value == candidate).count();
            double gap = Math.max(others.getMin() - candidate, candidate - others.getMax());
            boolean isSmall = Math.abs(candidate) < SMALL_MAGNITUDE;
            boolean isOnlyNegative = candidate < 0 && others.getMin() >= 0;
            boolean isOutside = isOnlyNegative || gap > (isSmall ? MIN_SMALL_GAP : MIN_GAP) * range;
            if (isOutside
                    && (!isSmall || (count > 1 && (candidate < 0 || count >= MIN_SMALL_FRACTION * values.length)))) {
                suspects.add(new Suspect(column, candidate, count));
            }
        }
        return List.copyOf(suspects);
    }

    /** For a categorical target, the numeric value of each label, or NaN. */
    private static double[] toValues(Column column) {
        if (column instanceof Column.Categorical classes) {
            double[] numbers =
                    classes.levels().stream().mapToDouble(NumberParser::parse).toArray();
            return Arrays.stream(classes.codes())
                    .mapToDouble(code -> code == Column.Categorical.MISSING ? Double.NaN : numbers[code])
                    .toArray();
        }
        return column.asNumbers();
    }

    private static boolean isCandidate(double value) {
        return Arrays.binarySearch(CANDIDATES, value) >= 0;
    }
}
