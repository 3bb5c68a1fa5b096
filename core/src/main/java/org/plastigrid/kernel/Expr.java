package org.plastigrid.kernel;

import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.plastigrid.input.Keyed;

/**
 * An immutable tree of single-precision arithmetic, which is compiled to vector code. It is evaluated exactly as
 * written: nothing is reordered or fused.
 */
public sealed class Expr permits Variable {
    /** The operation of a node on its arguments a, b, c and d. */
    public enum Op implements Keyed {
        /** A value supplied by the caller, identified by its index. */
        INPUT("INPUT"),
        CONSTANT("CONSTANT"),
        ADD("ADD"),
        SUBTRACT("SUBTRACT"),
        MULTIPLY("MULTIPLY"),
        DIVIDE("DIVIDE"),
        /** a * b + c, rounded once. */
        FMA("FMA"),
        NEGATE("NEGATE"),
        ABS("ABS"),
        SQRT("SQRT"),
        /** a clamped to -b..b. */
        CLAMP("CLAMP"),
        /** c where a is less than b, and d elsewhere. */
        IF_LESS("IF_LESS"),
        EXP("EXP"),
        LOG("LOG"),
        LOGISTIC("LOGISTIC"),
        TANH("TANH"),
        SIN("SIN"),
        COS("COS"),
        /** The low bits of a, shifted into the exponent. Only {@link Approximations} uses it. */
        BITS_TO_EXPONENT("BITS_TO_EXPONENT"),
        /** The reverse: the exponent bits of a, as the low bits of b. */
        EXPONENT_TO_BITS("EXPONENT_TO_BITS");

        private final String key;

        Op(String key) {
            this.key = key;
        }

        /** Part of the {@code config_id} of every run that uses a custom transfer function. */
        @Override
        public String getKey() {
            return key;
        }
    }

    private final Op op;
    private final List<Expr> arguments;
    private final float value;
    private final int hash;

    private Expr(Op op, List<Expr> arguments, float value) {
        this.op = op;
        this.arguments = arguments;
        this.value = value;
        hash = (op.ordinal() * 31 + arguments.hashCode()) * 31 + Float.hashCode(value);
    }

    /** A {@link Variable}: an input without an index, which equals only itself. */
    Expr(String variableName) {
        op = Op.INPUT;
        arguments = List.of();
        value = -1;
        hash = variableName.hashCode();
    }

    static Expr apply(Op op, Expr... arguments) {
        return new Expr(op, List.of(arguments), 0);
    }

    public static Expr of(double constant) {
        return new Expr(Op.CONSTANT, List.of(), (float) constant);
    }

    public static Expr ofInput(int index) {
        return new Expr(Op.INPUT, List.of(), index);
    }

    public Op getOp() {
        return op;
    }

    public List<Expr> getArguments() {
        return arguments;
    }

    /** A constant's value, or an input's index. */
    public float getValue() {
        return value;
    }

    public Expr plus(Expr other) {
        return apply(Op.ADD, this, other);
    }

    public Expr plus(double constant) {
        return constant == 0 ? this : plus(of(constant));
    }

    public Expr minus(Expr other) {
        return apply(Op.SUBTRACT, this, other);
    }

    public Expr minus(double constant) {
        return plus(-constant);
    }

    public Expr times(Expr other) {
        return isOne() ? other : other.isOne() ? this : apply(Op.MULTIPLY, this, other);
    }

    public Expr times(double constant) {
        return times(of(constant));
    }

    public Expr over(Expr other) {
        return apply(Op.DIVIDE, this, other);
    }

    /** this * factor + addend, rounded once. */
    public Expr fma(Expr factor, Expr addend) {
        return isOne() || factor.isOne() ? times(factor).plus(addend) : apply(Op.FMA, this, factor, addend);
    }

    public Expr negated() {
        return apply(Op.NEGATE, this);
    }

    public Expr abs() {
        return apply(Op.ABS, this);
    }

    public Expr sqrt() {
        return apply(Op.SQRT, this);
    }

    /** Clamped to -limit..limit. */
    public Expr clamp(double limit) {
        return apply(Op.CLAMP, this, of(limit));
    }

    public Expr ifLess(Expr bound, Expr then, Expr otherwise) {
        return apply(Op.IF_LESS, this, bound, then, otherwise);
    }

    public Expr ifNegative(Expr then, Expr otherwise) {
        return ifLess(of(0), then, otherwise);
    }

    public Expr max(Expr other) {
        return ifLess(other, other, this);
    }

    public Expr min(Expr other) {
        return other.ifLess(this, other, this);
    }

    /** The argument is clamped to -80..80, so the result is finite and above 0. */
    public Expr exp() {
        return apply(Op.EXP, this);
    }

    /** The natural logarithm of a number from 1e-37 to 1e37. */
    public Expr log() {
        return apply(Op.LOG, this);
    }

    /** 1 / (1 + e^-x). */
    public Expr logistic() {
        return apply(Op.LOGISTIC, this);
    }

    public Expr tanh() {
        return apply(Op.TANH, this);
    }

    /** The argument is clamped to ±1e6, beyond which floats are too coarse for a phase. */
    public Expr sin() {
        return apply(Op.SIN, this);
    }

    /** The argument is clamped as in {@link #sin}. */
    public Expr cos() {
        return apply(Op.COS, this);
    }

    /** c[0] + c[1] x + c[2] x^2 ..., by Horner's rule. */
    public Expr evaluatePolynomial(double... coefficients) {
        Expr sum = of(coefficients[coefficients.length - 1]);
        for (int power = coefficients.length - 2; power >= 0; power--) {
            sum = sum.fma(this, of(coefficients[power]));
        }
        return sum;
    }

    /** Returns {@code expressions} and all their subexpressions, without duplicates. */
    static Set<Expr> collectSubexpressions(List<Expr> expressions) {
        Set<Expr> subexpressions = new LinkedHashSet<>();
        expressions.forEach(expr -> expr.addSubexpressionsTo(subexpressions));
        return subexpressions;
    }

    private void addSubexpressionsTo(Set<Expr> subexpressions) {
        if (subexpressions.add(this)) {
            arguments.forEach(argument -> argument.addSubexpressionsTo(subexpressions));
        }
    }

    /**
     * Returns this expression with its inputs replaced.
     *
     * @param replacements a replacement for every input; it also memoizes shared subexpressions
     */
    Expr replaceInputs(IdentityHashMap<Expr, Expr> replacements) {
        Expr replacement = replacements.get(this);
        if (replacement == null) {
            if (op == Op.INPUT) {
                throw new IllegalArgumentException("variable " + this + " is read, but not declared by this formula");
            }
            List<Expr> replacedArguments = arguments.stream()
                    .map(argument -> argument.replaceInputs(replacements))
                    .toList();
            replacement = new Expr(op, replacedArguments, value);
            replacements.put(this, replacement);
        }
        return replacement;
    }

    private boolean isOne() {
        return op == Op.CONSTANT && value == 1;
    }

    @Override
    public final boolean equals(Object other) {
        return this == other
                || (other instanceof Expr expr
                        && !(this instanceof Variable)
                        && !(other instanceof Variable)
                        && hash == expr.hash
                        && op == expr.op
                        && Float.compare(value, expr.value) == 0
                        && arguments.equals(expr.arguments));
    }

    /** Stable across JDKs and releases, because {@code config_id} hashes it. */
    @Override
    public String toString() {
        return op.getKey() + (arguments.isEmpty() ? " " + Float.toHexString(value) : arguments.toString());
    }

    @Override
    public final int hashCode() {
        return hash;
    }
}
