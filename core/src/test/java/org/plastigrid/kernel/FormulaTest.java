package org.plastigrid.kernel;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** The expected values come from the same arithmetic in scalar Java. */
class FormulaTest {
    private static final Variable X = new Variable("x");
    private static final Variable Y = new Variable("y");
    private static final Variable SCALAR = new Variable("scalar");
    private static final Variable SUM = new Variable("sum");
    private static final Variable FACTOR = new Variable("factor");

    @Property(tries = 40, seed = "1")
    void matchesScalarLoopsForEveryAccessPattern(
            @ForAll @IntRange(min = 1, max = 5) int rowCount,
            @ForAll @IntRange(min = 1, max = 6) int stepCount,
            @ForAll boolean rebinds,
            @ForAll long seed) {
        RandomMemory memory = new RandomMemory(seed);
        Operand xs = memory.allocateRows(rowCount, stepCount * LANE_COUNT);
        Operand ys = memory.allocateRows(rowCount, stepCount * LANE_COUNT);
        Operand scalars = memory.allocateRows(rowCount, stepCount);
        Operand sums = memory.allocateRows(rowCount, LANE_COUNT);
        float[] expected = memory.copyArray();
        for (int row = 0; row < rowCount; row++) {
            for (int index = 0; index < stepCount * LANE_COUNT; index++) {
                float x = expected[xs.getRowOffset(row) + index];
                float y = expected[ys.getRowOffset(row) + index];
                float scalar = expected[scalars.getRowOffset(row) + index / LANE_COUNT];
                int sum = sums.getRowOffset(row) + index % LANE_COUNT;
                expected[xs.getRowOffset(row) + index] =
                        x < y ? -(y / scalar) : (float) Math.sqrt(Math.abs(x - expected[sum]));
                expected[ys.getRowOffset(row) + index] = Math.clamp(x * scalar + y, -0.5f, 0.5f);
                expected[sum] = Math.fma(x, y, expected[sum]);
            }
        }

        Formula formula = Formula.builder()
                .declare(AccessPattern.VECTOR_PER_STEP, X, Y)
                .declare(AccessPattern.SCALAR_PER_STEP, SCALAR)
                .declare(AccessPattern.VECTOR_PER_ROW, SUM)
                .assign(
                        X,
                        X.ifLess(Y, Y.over(SCALAR).negated(), X.minus(SUM).abs().sqrt()))
                .assign(Y, X.times(SCALAR).plus(Y).clamp(0.5))
                .assign(SUM, X.fma(Y, SUM))
                .build();
        // The bindings are deliberately not in the order of declaration.
        Kernel kernel = formula.bind(
                rowCount,
                stepCount,
                SUM.bindTo(sums),
                Y.bindTo(rebinds ? ys.shiftBy(-1) : ys),
                X.bindTo(xs),
                SCALAR.bindTo(scalars));
        if (rebinds) {
            kernel.rebind(formula.getOffsetArgument(Y), ys.offset());
        }
        memory.assertKernelsProduce(List.of(kernel), expected);
    }

    /** Contiguous rows run as one row, and an approximation is interleaved when the step count is even. */
    @Property(tries = 40, seed = "1")
    void matchesScalarLoopsWhenRowsAreMergedOrStepsInterleaved(
            @ForAll @IntRange(min = 1, max = 5) int rowCount,
            @ForAll @IntRange(min = 1, max = 6) int stepCount,
            @ForAll boolean sharesFactor,
            @ForAll long seed) {
        RandomMemory memory = new RandomMemory(seed);
        Operand xs = memory.allocateRows(rowCount, stepCount * LANE_COUNT);
        Operand factorRows = memory.allocateRows(rowCount, LANE_COUNT);
        Operand factors = sharesFactor ? new Operand(factorRows.offset(), 0) : factorRows;
        float[] expected = memory.copyArray();
        for (int row = 0; row < rowCount; row++) {
            for (int index = 0; index < stepCount * LANE_COUNT; index++) {
                int target = xs.getRowOffset(row) + index;
                expected[target] =
                        approximateExp(expected[target]) * expected[factors.getRowOffset(row) + index % LANE_COUNT];
            }
        }

        Formula formula = Formula.builder()
                .declare(AccessPattern.VECTOR_PER_STEP, X)
                .declare(AccessPattern.VECTOR_PER_ROW, FACTOR)
                .assign(X, X.exp().times(FACTOR))
                .build();
        memory.assertKernelsProduce(
                List.of(formula.bind(rowCount, stepCount, X.bindTo(xs), FACTOR.bindTo(factors))), expected);
    }

    /** {@link Approximations#exp} in scalar Java. Its accuracy is tested through the transfer functions. */
    private static float approximateExp(float x) {
        float log2OfE = (float) (1 / Math.log(2));
        float exponent = Math.fma(x, log2OfE, 0x1.8p23f) - 0x1.8p23f;
        float remainder = Math.fma(x, log2OfE, -exponent);
        float numerator = Math.fma(remainder, remainder + 8.677_839f, 25.039_106f);
        float denominator = Math.fma(remainder, remainder - 8.677_839f, 25.039_106f);
        return Math.scalb(numerator / denominator, (int) exponent);
    }
}
