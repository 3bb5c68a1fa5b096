package org.plastigrid.kernel;

import java.util.Set;

/**
 * Transcendental functions built from lane-wise arithmetic. The Vector API's versions change their last bits as the JIT
 * warms up, and training amplifies any such difference.
 */
final class Approximations {
    static final Set<Expr.Op> APPROXIMATED_OPS =
            Set.of(Expr.Op.EXP, Expr.Op.LOG, Expr.Op.LOGISTIC, Expr.Op.TANH, Expr.Op.SIN, Expr.Op.COS);

    private static final double LN_2 = 0.6931471805599453;
    /** Adding 1.5 * 2^23 rounds a float to an integer, which is then in the sum's low bits. */
    private static final double ROUNDING_SHIFT = 12_582_912;
    /** With a float's exponent bias added, those low bits are the exponent of 2^k. */
    private static final double BIASED_ROUNDING_SHIFT = ROUNDING_SHIFT + 127;

    private Approximations() {}

    /** e^(rate x) = power * numerator / denominator, with a relative error of 4.4e-7 before rounding. */
    private record Exponential(Expr power, Expr numerator, Expr denominator) {
        static Exponential of(Expr x, double rate) {
            Expr factor = Expr.of(rate / LN_2);
            Expr rounded = x.fma(factor, Expr.of(BIASED_ROUNDING_SHIFT));
            Expr remainder = x.fma(factor, Expr.of(BIASED_ROUNDING_SHIFT).minus(rounded));
            // The minimax rational function of degree 2/2 for 2^remainder on -0.5..0.5.
            Expr constant = Expr.of(25.03910668);
            return new Exponential(
                    Expr.apply(Expr.Op.BITS_TO_EXPONENT, rounded),
                    remainder.fma(remainder.plus(8.67783884), constant),
                    remainder.fma(remainder.minus(8.67783884), constant));
        }
    }

    static Expr exp(Expr x) {
        Exponential e = Exponential.of(x.clamp(80), 1);
        return e.numerator.over(e.denominator).times(e.power);
    }

    /** Clamping keeps the result's square out of the subnormal range, where CPUs are slow. */
    static Expr logistic(Expr x) {
        Exponential e = Exponential.of(x.clamp(40), -1);
        return e.denominator.over(e.power.fma(e.numerator, e.denominator));
    }

    static Expr tanh(Expr x) {
        Exponential e = Exponential.of(x.clamp(10), 2);
        Expr scaled = e.power.times(e.numerator);
        return scaled.minus(e.denominator).over(scaled.plus(e.denominator));
    }

    /** x = 2^k f with f near 1, and ln f = 2 artanh((f - 1) / (f + 1)). */
    static Expr log(Expr x) {
        Expr k = Expr.apply(Expr.Op.EXPONENT_TO_BITS, x.times(1.4142135623730951), Expr.of(ROUNDING_SHIFT))
                .minus(BIASED_ROUNDING_SHIFT);
        Expr f = x.times(Expr.apply(
                Expr.Op.BITS_TO_EXPONENT, Expr.of(BIASED_ROUNDING_SHIFT).minus(k)));
        Expr s = f.minus(1).over(f.plus(1));
        return k.fma(Expr.of(LN_2), s.times(s.times(s).evaluatePolynomial(2, 2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9)));
    }

    /** A least-squares polynomial on -pi..pi, as is the cosine's. */
    static Expr sin(Expr x) {
        Expr angle = reduceAngle(x);
        return angle.times(angle.times(angle)
                .evaluatePolynomial(
                        1, -0.16666666, 8.333317e-3, -1.984036e-4, 2.7532449e-6, -2.4698075e-8, 1.3508682e-10));
    }

    static Expr cos(Expr x) {
        Expr angle = reduceAngle(x);
        return angle.times(angle)
                .evaluatePolynomial(
                        1, -0.49999994, 4.166652e-2, -1.3887903e-3, 2.477146e-5, -2.7090493e-7, 1.7275399e-9);
    }

    private static Expr reduceAngle(Expr x) {
        double period = 2 * Math.PI;
        Expr clamped = x.clamp(1e6);
        Expr periodCount =
                clamped.fma(Expr.of(1 / period), Expr.of(ROUNDING_SHIFT)).minus(ROUNDING_SHIFT);
        return periodCount.fma(Expr.of((float) period - period), periodCount.fma(Expr.of(-period), clamped));
    }
}
