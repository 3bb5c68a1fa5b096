package org.plastigrid.function;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.plastigrid.kernel.Expr;

/**
 * A unit's output a as a function of its net input n.
 *
 * @param name lower-case letters, digits and underscores
 * @param slope da/dn as a function of n and a; null if the function has no usable gradient
 * @param range the range of the output
 * @param activeRange the range of the net input over which Nguyen-Widrow initialization spreads the units
 */
public record TransferFunction(
        String name,
        List<String> aliases,
        UnaryOperator<Expr> value,
        @Nullable BinaryOperator<Expr> slope,
        Interval range,
        Interval activeRange) {

    /** From {@code low} to {@code high}, either of which may be infinite. */
    public record Interval(double low, double high) {
        public static final Interval ALL = new Interval(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

        public boolean isBounded() {
            return Double.isFinite(low) && Double.isFinite(high);
        }

        public double getWidth() {
            return high - low;
        }
    }

    /** Supplies custom functions, through {@link java.util.ServiceLoader}. */
    public interface Provider {
        List<TransferFunction> functions();
    }

    public TransferFunction {
        if (!name.matches("[a-z][a-z0-9_]*")) {
            throw new IllegalArgumentException(
                    "a transfer function's name takes lower-case letters, digits and underscores, not \"" + name + '"');
        }
    }

    /** Returns a function with infinite ranges, which {@link #range(double, double)} and {@link #active} replace. */
    public static TransferFunction of(String name, UnaryOperator<Expr> value, @Nullable BinaryOperator<Expr> slope) {
        return new TransferFunction(name, List.of(), value, slope, Interval.ALL, Interval.ALL);
    }

    /** Returns a text of everything that results depend on. It is part of {@code config_id} and of model files. */
    String getDefinition() {
        Expr n = Expr.ofInput(0);
        List<Expr> bounds = Stream.of(range.low, range.high, activeRange.low, activeRange.high)
                .map(Expr::of)
                .toList();
        return "\n" + name + "=" + value.apply(n) + (slope == null ? "" : slope.apply(n, Expr.ofInput(1))) + bounds;
    }

    public TransferFunction withAliases(String... names) {
        return new TransferFunction(name, List.of(names), value, slope, range, activeRange);
    }

    public TransferFunction range(double low, double high) {
        return new TransferFunction(name, aliases, value, slope, new Interval(low, high), activeRange);
    }

    public TransferFunction active(double low, double high) {
        return new TransferFunction(name, aliases, value, slope, range, new Interval(low, high));
    }
}
