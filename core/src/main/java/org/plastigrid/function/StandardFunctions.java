package org.plastigrid.function;

import java.util.List;
import org.plastigrid.kernel.Expr;

/** MATLAB's transfer functions, and the activations common in deep learning. */
final class StandardFunctions {
    private static final Expr ZERO = Expr.of(0);
    private static final Expr ONE = Expr.of(1);
    private static final Expr MINUS_ONE = Expr.of(-1);
    private static final double INFINITY = Double.POSITIVE_INFINITY;
    private static final double LEAKY_RELU_SLOPE = 0.01;
    // Klambauer et al. 2017, Self-normalizing neural networks.
    private static final double SELU_SCALE = 1.0507009873554805;
    private static final double SELU_FLOOR = SELU_SCALE * 1.6732632423543772;

    static final List<TransferFunction> ALL = List.of(
            TransferFunction.of("tansig", Expr::tanh, (n, a) -> computeOneMinusSquare(a))
                    .withAliases("tanh")
                    .range(-1, 1)
                    .active(-2, 2),
            TransferFunction.of("logsig", Expr::logistic, (n, a) -> a.times(ONE.minus(a)))
                    .withAliases("sigmoid", "logistic")
                    .range(0, 1)
                    .active(-4, 4),
            TransferFunction.of("purelin", n -> n, (n, a) -> ONE).withAliases("linear", "identity"),
            TransferFunction.of("poslin", n -> n.ifNegative(ZERO, n), (n, a) -> n.ifNegative(ZERO, ONE))
                    .withAliases("relu")
                    .range(0, INFINITY)
                    .active(0, INFINITY),
            TransferFunction.of(
                            "satlin",
                            n -> n.ifNegative(ZERO, n.clamp(1)),
                            (n, a) -> n.ifNegative(ZERO, maskAboveOne(n, ONE)))
                    .range(0, 1)
                    .active(0, 1),
            TransferFunction.of("satlins", n -> n.clamp(1), (n, a) -> maskAboveOne(n.abs(), ONE))
                    .withAliases("hardtanh")
                    .range(-1, 1)
                    .active(-1, 1),
            TransferFunction.of(
                            "radbas",
                            StandardFunctions::computeGaussian,
                            (n, a) -> n.clamp(6).times(a).times(-2))
                    .withAliases("gaussian")
                    .range(0, 1)
                    .active(-2, 2),
            TransferFunction.of(
                            "tribas",
                            n -> ONE.minus(n.clamp(1).abs()),
                            (n, a) -> maskAboveOne(n.abs(), n.ifNegative(ONE, ZERO.ifLess(n, MINUS_ONE, ZERO))))
                    .range(0, 1)
                    .active(-1, 1),
            TransferFunction.of("sine", Expr::sin, (n, a) -> n.cos())
                    .range(-1, 1)
                    .active(-Math.PI / 2, Math.PI / 2),
            TransferFunction.of("elliotsig", n -> n.over(n.abs().plus(1)), (n, a) -> square(ONE.minus(a.abs())))
                    .withAliases("softsign")
                    .range(-1, 1)
                    .active(-2, 2),
            TransferFunction.of("hardlim", n -> n.ifNegative(ZERO, ONE), null)
                    .withAliases("step")
                    .range(0, 1),
            TransferFunction.of("hardlims", n -> n.ifNegative(MINUS_ONE, ONE), null)
                    .withAliases("sign")
                    .range(-1, 1),
            TransferFunction.of(
                    "leaky_relu",
                    n -> n.ifNegative(n.times(LEAKY_RELU_SLOPE), n),
                    (n, a) -> n.ifNegative(Expr.of(LEAKY_RELU_SLOPE), ONE)),
            TransferFunction.of("elu", n -> n.ifNegative(n.exp().minus(1), n), (n, a) -> n.ifNegative(a.plus(1), ONE))
                    .range(-1, INFINITY),
            TransferFunction.of(
                            "selu",
                            n -> n.ifNegative(n.exp().minus(1).times(SELU_FLOOR), n.times(SELU_SCALE)),
                            (n, a) -> n.ifNegative(a.plus(SELU_FLOOR), Expr.of(SELU_SCALE)))
                    .range(-SELU_FLOOR, INFINITY),
            TransferFunction.of("softplus", StandardFunctions::computeSoftplus, (n, a) -> n.logistic())
                    .range(0, INFINITY),
            TransferFunction.of(
                            "silu",
                            n -> applyGate(n, n.logistic()),
                            (n, a) -> computeGatedSlope(n, n.logistic(), computeLogisticSlope(n)))
                    .withAliases("swish")
                    .range(-0.2784645428, INFINITY),
            TransferFunction.of(
                            "gelu",
                            n -> applyGate(n, computeNormalCdf(n)),
                            (n, a) -> computeGatedSlope(n, computeNormalCdf(n), computeNormalDensity(n)))
                    .range(-0.1699712075, INFINITY),
            TransferFunction.of(
                            "mish",
                            n -> applyGate(n, computeMishGate(n)),
                            (n, a) -> computeGatedSlope(n, computeMishGate(n), computeMishGateSlope(n)))
                    .range(-0.3088434131, INFINITY));

    private StandardFunctions() {}

    private static Expr square(Expr x) {
        return x.times(x);
    }

    private static Expr computeOneMinusSquare(Expr x) {
        return ONE.minus(square(x));
    }

    /** Returns {@code value} where {@code x} is at most 1, and 0 elsewhere. */
    private static Expr maskAboveOne(Expr x, Expr value) {
        return ONE.ifLess(x, ZERO, value);
    }

    /** Clamped at a value of 2e-16, which keeps its products out of the slow subnormal range. */
    private static Expr computeGaussian(Expr n) {
        return square(n.clamp(6)).negated().exp();
    }

    private static Expr computeSoftplus(Expr n) {
        return n.max(ZERO).plus(n.abs().negated().exp().plus(1).log());
    }

    /** n * gate. The gate is never exactly 0, so n is bounded below to keep the product near 0. */
    private static Expr applyGate(Expr n, Expr gate) {
        return n.max(Expr.of(-40)).times(gate);
    }

    private static Expr computeGatedSlope(Expr n, Expr gate, Expr gateSlope) {
        return n.clamp(40).fma(gateSlope, gate);
    }

    private static Expr computeLogisticSlope(Expr n) {
        return n.logistic().times(n.negated().logistic());
    }

    private static Expr computeNormalDensity(Expr n) {
        return computeGaussian(n.times(0.7071067811865476)).times(0.3989422804014327);
    }

    /** The normal distribution function, by Abramowitz and Stegun 26.2.17. */
    private static Expr computeNormalCdf(Expr n) {
        Expr t = ONE.over(n.clamp(40).abs().fma(Expr.of(0.2316419), ONE));
        Expr tail = computeNormalDensity(n)
                .times(t.times(
                        t.evaluatePolynomial(0.319381530, -0.356563782, 1.781477937, -1.821255978, 1.330274429)));
        return n.ifNegative(tail, ONE.minus(tail));
    }

    /** tanh(softplus(n)) = g / (g + 2), where g = e^n (e^n + 2). */
    private static Expr computeMishGate(Expr n) {
        return computeMishNumerator(n).over(computeMishNumerator(n).plus(2));
    }

    private static Expr computeMishGateSlope(Expr n) {
        Expr gateComplement = Expr.of(2).over(computeMishNumerator(n).plus(2));
        return gateComplement.times(computeMishGate(n).plus(1)).times(n.logistic());
    }

    private static Expr computeMishNumerator(Expr n) {
        Expr power = n.clamp(30).exp();
        return power.times(power.plus(2));
    }
}
