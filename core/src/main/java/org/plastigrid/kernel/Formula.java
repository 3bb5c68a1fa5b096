package org.plastigrid.kernel;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Simultaneous element-wise assignments over rows of vectors: every expression reads the operands' old values.
 *
 * {@snippet :
 * Variable x = new Variable("x");
 * Variable sum = new Variable("sum");
 * Formula sumOfSquares = Formula.builder()
 *         .declare(AccessPattern.VECTOR_PER_STEP, x)
 *         .declare(AccessPattern.VECTOR_PER_ROW, sum)
 *         .assign(sum, x.fma(x, sum))
 *         .build();
 * Kernel kernel = sumOfSquares.bind(rowCount, stepCount, x.bindTo(values), sum.bindTo(sums));
 * }
 */
public final class Formula {
    /** An approximation's dependency chain exceeds the CPU's out-of-order window, so this many steps are interleaved. */
    private static final int UNROLL_FACTOR = 2;

    /** A longer formula saturates the CPU without unrolling, and C2 would be slow to compile two copies. */
    private static final int MAX_UNROLLED_VECTOR_COUNT = 45;

    private record Declaration(Variable variable, AccessPattern access, IntArgument offset, IntArgument stride) {}

    /** What determines the generated source. Operands are identified by index, so their names do not matter. */
    private record Structure(List<AccessPattern> accesses, List<Integer> targets, List<Expr> values) {}

    private record CacheKey(Structure structure, int unrollFactor) {}

    private final KernelSignature signature = new KernelSignature("Formula");
    private final IntArgument rowCountArgument = signature.declareInt("rowCount");
    private final IntArgument rowIncrement = signature.declareInt("rowIncrement");
    private final IntArgument rowLength = signature.declareInt("rowLength");
    private final IntArgument stepLength = signature.declareInt("stepLength");
    private final List<Declaration> declarations = new ArrayList<>();
    private final Structure structure;
    private final Set<Expr> subexpressions;
    private final boolean isUnrollable;

    private Formula(Builder builder) {
        IdentityHashMap<Expr, Expr> inputs = new IdentityHashMap<>();
        builder.accesses.forEach((variable, access) -> {
            int index = declarations.size();
            inputs.put(variable, Expr.ofInput(index));
            declarations.add(new Declaration(
                    variable, access, signature.declareInt("offset" + index), signature.declareInt("stride" + index)));
        });
        structure = new Structure(
                List.copyOf(builder.accesses.values()),
                builder.assignments.keySet().stream().map(this::getIndex).toList(),
                builder.assignments.values().stream()
                        .map(value -> value.replaceInputs(inputs))
                        .toList());
        subexpressions = Expr.collectSubexpressions(structure.values);
        isUnrollable = structure.targets.stream().noneMatch(this::isPerRow)
                && subexpressions.stream().anyMatch(expr -> Approximations.APPROXIMATED_OPS.contains(expr.getOp()))
                && KernelSourceBuilder.countVectors(structure.values, declarations.size()) <= MAX_UNROLLED_VECTOR_COUNT;
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The formula that sets every vector of {@code target} to {@code constant}. */
    public static Formula ofConstant(Variable target, double constant) {
        return builder()
                .declare(AccessPattern.VECTOR_PER_STEP, target)
                .assign(target, Expr.of(constant))
                .build();
    }

    /**
     * Returns a kernel over {@code rowCount} rows of {@code stepCount} steps, both above 0.
     *
     * @param bindings one for each declared variable, in any order
     * @throws IllegalArgumentException if a variable is unbound, bound twice or not declared by this formula
     */
    public Kernel bind(int rowCount, int stepCount, Variable.Binding... bindings) {
        KernelSignature.Binder binder = signature.newBinder();
        boolean[] isBound = new boolean[declarations.size()];
        boolean mergesRows = rowCount > 1;
        for (Variable.Binding binding : bindings) {
            int index = getIndex(binding.variable());
            if (isBound[index]) {
                throw new IllegalArgumentException("variable " + binding.variable() + " is bound twice");
            }
            isBound[index] = true;
            Declaration declaration = declarations.get(index);
            Operand operand = binding.operand();
            binder.set(declaration.offset, operand.offset()).set(declaration.stride, operand.stride());
            mergesRows &= canMergeRows(declaration.access, operand, stepCount);
        }
        for (int index = 0; index < isBound.length; index++) {
            if (!isBound[index]) {
                throw new IllegalArgumentException("variable " + declarations.get(index).variable + " is not bound");
            }
        }
        int stepsPerRow = mergesRows ? rowCount * stepCount : stepCount;
        int unrollFactor = isUnrollable && stepsPerRow % UNROLL_FACTOR == 0 ? UNROLL_FACTOR : 1;
        return binder.set(rowCountArgument, mergesRows ? 1 : rowCount)
                .set(rowIncrement, 1)
                .set(rowLength, stepsPerRow * LANE_COUNT)
                .set(stepLength, unrollFactor * LANE_COUNT)
                .bind(new CacheKey(structure, unrollFactor), code -> writeLoop(code, unrollFactor));
    }

    /** Returns the handle with which {@link Kernel#rebind} changes the offset of {@code variable} in this formula. */
    public IntArgument getOffsetArgument(Variable variable) {
        return declarations.get(getIndex(variable)).offset;
    }

    private int getIndex(Variable variable) {
        for (int index = 0; index < declarations.size(); index++) {
            if (declarations.get(index).variable.equals(variable)) {
                return index;
            }
        }
        throw new IllegalArgumentException("variable " + variable + " is not declared by this formula");
    }

    /** Whether the operand's rows can be processed as one long row. */
    private static boolean canMergeRows(AccessPattern access, Operand operand, int stepCount) {
        return switch (access) {
            case VECTOR_PER_STEP -> operand.stride() == stepCount * LANE_COUNT;
            case SCALAR_PER_STEP -> false;
            case VECTOR_PER_ROW -> operand.stride() == 0;
        };
    }

    private boolean isPerRow(int index) {
        return declarations.get(index).access == AccessPattern.VECTOR_PER_ROW;
    }

    private boolean isRead(int index) {
        return subexpressions.contains(Expr.ofInput(index));
    }

    private void writeLoop(KernelSourceBuilder code, int unrollFactor) {
        code.beginLoop("row");
        List<String> rowVectors = new ArrayList<>();
        for (int index = 0; index < declarations.size(); index++) {
            Declaration declaration = declarations.get(index);
            code.addLine("int p$ = $ + row * $;", index, declaration.offset, declaration.stride);
            boolean isUsed = isRead(index) || structure.targets.contains(index);
            rowVectors.add(isUsed && isPerRow(index) ? code.load("p$", index) : "");
        }
        code.beginLoop("i");
        code.interleave(unrollFactor, step -> writeStep(code, rowVectors, step));
        code.endLoop("i", stepLength, rowLength);
        for (int target : structure.targets) {
            if (isPerRow(target)) {
                code.store(rowVectors.get(target), "p" + target);
            }
        }
        code.endLoop("row", rowIncrement, rowCountArgument);
    }

    private void writeStep(KernelSourceBuilder code, List<String> rowVectors, int step) {
        List<String> inputs = new ArrayList<>(rowVectors);
        List<String> addresses = new ArrayList<>();
        for (int index = 0; index < declarations.size(); index++) {
            addresses.add(code.defineIndex("p$ + i", index) + " + " + step * LANE_COUNT);
            if (isRead(index)) {
                inputs.set(
                        index,
                        switch (declarations.get(index).access) {
                            case VECTOR_PER_STEP -> code.load(addresses.get(index));
                            case SCALAR_PER_STEP -> code.broadcast("p$ + i / $ + $", index, LANE_COUNT, step);
                            case VECTOR_PER_ROW -> rowVectors.get(index);
                        });
            }
        }
        // Copy every result before the first store, because a result may be another target's variable.
        List<String> results = code.evaluate(structure.values, inputs).stream()
                .map(code::defineFloats)
                .toList();
        for (int result = 0; result < results.size(); result++) {
            int target = structure.targets.get(result);
            if (isPerRow(target)) {
                code.assign(rowVectors.get(target), results.get(result));
            } else {
                code.store(results.get(result), addresses.get(target));
            }
        }
    }

    /** Declares a formula's variables and its assignments. */
    public static final class Builder {
        private final Map<Variable, AccessPattern> accesses = new LinkedHashMap<>();
        private final Map<Variable, Expr> assignments = new LinkedHashMap<>();

        private Builder() {}

        /** The order of declarations is the order of the generated loads. It does not affect results. */
        public Builder declare(AccessPattern access, Variable... variables) {
            for (Variable variable : variables) {
                if (accesses.put(variable, access) != null) {
                    throw new IllegalArgumentException("variable " + variable + " is declared twice");
                }
            }
            return this;
        }

        public Builder assign(Variable target, Expr value) {
            AccessPattern access = accesses.get(target);
            if (access == null || access == AccessPattern.SCALAR_PER_STEP) {
                throw new IllegalArgumentException("cannot assign variable " + target + ": it is "
                        + (access == null ? "not declared" : "read-only"));
            }
            if (assignments.put(target, value) != null) {
                throw new IllegalArgumentException("variable " + target + " is assigned twice");
            }
            return this;
        }

        /** Throws {@link IllegalArgumentException} if an expression reads a variable that is not declared. */
        public Formula build() {
            return new Formula(this);
        }
    }
}
