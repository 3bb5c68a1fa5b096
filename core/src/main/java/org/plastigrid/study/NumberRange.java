package org.plastigrid.study;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.IntStream;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.ValueType;

/** {@code {from, to, steps, log}}: evenly spaced numbers, both ends included. */
final class NumberRange {
    private static final int MAX_STEP_COUNT = 100_000;
    /** Rounding to twelve digits makes a step equal to its decimal literal, so that both have the same config_id. */
    private static final MathContext PRECISION = new MathContext(12);

    private NumberRange() {}

    static List<ConfigNode> expandRange(ConfigNode range, boolean isInteger) {
        range.requireKeysIn(List.of("from", "to", "steps", "log"));
        boolean isLogarithmic = range.find("log")
                .map(flag -> flag.parseAs(ValueType.ofBoolean()))
                .orElse(false);
        ValueType<Double> boundType =
                isLogarithmic ? ValueType.ofPositive() : ValueType.ofNumber("a number", _ -> true);
        double from = requireEntry(range, "from").parseAs(boundType);
        double to = requireEntry(range, "to").parseAs(boundType);
        double span = Math.abs(to - from);
        int stepCount = isInteger
                        && !isLogarithmic
                        && span < MAX_STEP_COUNT
                        && range.find("steps").isEmpty()
                ? (int) span + 1
                : requireEntry(range, "steps").parseAs(ValueType.ofInteger(from == to ? 1 : 2, MAX_STEP_COUNT));
        return IntStream.range(0, stepCount)
                .mapToDouble(step -> step / Math.max(1.0, stepCount - 1))
                .map(fraction -> isLogarithmic
                        ? from * StrictMath.pow(to / from, fraction)
                        : from * (1 - fraction) + to * fraction)
                .mapToObj(value ->
                        isInteger ? Long.toString(Math.round(value)) : new BigDecimal(value, PRECISION).toString())
                .map(range::withText)
                .toList();
    }

    private static ConfigNode requireEntry(ConfigNode range, String name) {
        return range.find(name)
                .orElseThrow(
                        () -> range.createError("the range under %s has no \"%s\"; write {from: 0.01, to: 1, steps: 5}"
                                .formatted(range.getKey(), name)));
    }
}
