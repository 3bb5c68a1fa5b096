package org.plastigrid.function;

import static java.util.Map.entry;

import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.gamma.Erfc;

/** The textbook formulas in double precision, from the JDK's and Commons Numbers' functions. */
public final class ExactFunctions {
    public static final Map<String, DoubleUnaryOperator> BY_NAME = Map.ofEntries(
            entry("tansig", Math::tanh),
            entry("logsig", ExactFunctions::computeLogistic),
            entry("purelin", n -> n),
            entry("poslin", n -> Math.max(0, n)),
            entry("satlin", n -> Math.max(0, Math.min(1, n))),
            entry("satlins", n -> Math.max(-1, Math.min(1, n))),
            entry("radbas", n -> Math.exp(-n * n)),
            entry("tribas", n -> Math.max(0, 1 - Math.abs(n))),
            entry("sine", Math::sin),
            entry("elliotsig", n -> n / (1 + Math.abs(n))),
            entry("hardlim", n -> n >= 0 ? 1 : 0),
            entry("hardlims", n -> n >= 0 ? 1 : -1),
            entry("leaky_relu", n -> n >= 0 ? n : 0.01 * n),
            entry("elu", n -> n >= 0 ? n : Math.expm1(n)),
            entry("selu", n -> 1.0507009873554805 * (n >= 0 ? n : 1.6732632423543772 * Math.expm1(n))),
            entry("softplus", ExactFunctions::computeSoftplus),
            entry("silu", n -> n * computeLogistic(n)),
            entry("gelu", n -> n * Erfc.value(-n / Math.sqrt(2)) / 2),
            entry("mish", n -> n * Math.tanh(computeSoftplus(n))),
            entry("bent", n -> (Math.sqrt(n * n + 1) - 1) / 2 + n));

    private ExactFunctions() {}

    private static double computeLogistic(double n) {
        return 1 / (1 + Math.exp(-n));
    }

    private static double computeSoftplus(double n) {
        return Math.max(0, n) + Math.log1p(Math.exp(-Math.abs(n)));
    }
}
