package org.plastigrid.function;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.kernel.AccessPattern;
import org.plastigrid.kernel.CpuFeatures;
import org.plastigrid.kernel.Expr;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.Variable;
import org.plastigrid.study.StudyFixtures;

class TransferFunctionsTest {
    /** Relative to the expected value or to 1, whichever is larger. */
    private static final double MAX_VALUE_ERROR = 1e-6;

    private static final double MAX_SLOPE_ERROR = 3e-6;
    /** A prime, so the sample covers every exponent with varied mantissas. -DfloatStride=1 tests every float. */
    private static final int STRIDE = Integer.getInteger("floatStride", 16_411);

    static List<String> getStandardNames() {
        return StandardFunctions.ALL.stream().map(TransferFunction::name).toList();
    }

    private static float[] evaluate(UnaryOperator<Expr> function, float... inputs) {
        KernelMemory memory = KernelMemory.createSmall();
        int offset = memory.allocate(inputs.length);
        memory.copyFrom(inputs, 0, offset, inputs.length);
        Variable n = new Variable("n");
        Formula formula = Formula.builder()
                .declare(AccessPattern.VECTOR_PER_STEP, n)
                .assign(n, function.apply(n))
                .build();
        int rowCount = Math.ceilDiv(inputs.length, CpuFeatures.LANE_COUNT);
        formula.bind(rowCount, 1, n.bindTo(new Operand(offset, CpuFeatures.LANE_COUNT)))
                .run(memory.getArray());
        float[] values = new float[inputs.length];
        memory.copyTo(offset, values, 0, values.length);
        return values;
    }

    private static float[] computeSlopes(TransferFunction function, float... inputs) {
        return evaluate(n -> function.slope().apply(n, function.value().apply(n)), inputs);
    }

    @ParameterizedTest
    @MethodSource("getStandardNames")
    void staysWithinItsErrorBoundAndItsRangeOverTheFloats(String name) {
        TransferFunction function = TransferFunctions.getByName(name);
        DoubleUnaryOperator exact = ExactFunctions.BY_NAME.get(name);
        int end = Float.floatToIntBits(name.equals("sine") ? 1e6f : 1e38f);
        float[] inputs = new float[1 << 16];
        double maxError = 0;
        double maxRangeExcess = 0;
        for (long bits = 0; bits < end; ) {
            for (int i = 0; i < inputs.length; i += 2, bits += STRIDE) {
                inputs[i] = Float.intBitsToFloat((int) Math.min(bits, end));
                inputs[i + 1] = -inputs[i];
            }
            float[] values = evaluate(function.value(), inputs);
            for (int i = 0; i < inputs.length; i++) {
                double expected = exact.applyAsDouble(inputs[i]);
                maxError = Math.max(maxError, Math.abs(values[i] - expected) / Math.max(1, Math.abs(expected)));
                TransferFunction.Interval range = function.range();
                maxRangeExcess = Math.max(maxRangeExcess, Math.max(range.low() - values[i], values[i] - range.high()));
            }
        }
        assertThat(maxError).isLessThan(MAX_VALUE_ERROR);
        assertThat(maxRangeExcess).isLessThan(MAX_VALUE_ERROR);
    }

    @ParameterizedTest
    @MethodSource("getStandardNames")
    void matchesNumericalDerivativeAndIsFiniteForLargeInputs(String name) {
        TransferFunction function = TransferFunctions.getByName(name);
        float[] largeInputs = {1e6f, -1e6f, 1e20f, -1e20f, 1e38f, -1e38f};
        assertThat(toDoubles(evaluate(function.value(), largeInputs))).allMatch(Double::isFinite);
        if (function.slope() == null) {
            return;
        }
        assertThat(toDoubles(computeSlopes(function, largeInputs))).allMatch(Double::isFinite);
        float[] inputs = new float[20_000];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = (i - 9_999.5f) / 200;
        }
        float[] slopes = computeSlopes(function, inputs);
        DoubleUnaryOperator exact = ExactFunctions.BY_NAME.get(name);
        double maxError = 0;
        for (int i = 0; i < inputs.length; i++) {
            double expected = (exact.applyAsDouble(inputs[i] + 1e-5) - exact.applyAsDouble(inputs[i] - 1e-5)) / 2e-5;
            maxError = Math.max(maxError, Math.abs(slopes[i] - expected));
        }
        assertThat(maxError).isLessThan(MAX_SLOPE_ERROR);
    }

    // As MATLAB's dposlin, dsatlin, dsatlins and dtribas define them.
    @ParameterizedTest
    @CsvSource({"poslin, 0, 1, 1", "satlin, 0, 1, 1", "satlins, 1, 1, 1", "tribas, 1, 0, -1"})
    void matchesMatlabSlopeAtNonDifferentiablePoints(
            String name, float slopeAtMinusOne, float slopeAtZero, float slopeAtOne) {
        assertThat(computeSlopes(TransferFunctions.getByName(name), -1, 0, 1))
                .containsExactly(slopeAtMinusOne, slopeAtZero, slopeAtOne);
    }

    @Test
    void evaluatesSigmoidsExactlyAtZero() {
        assertThat(evaluate(Expr::tanh, 0)).containsExactly(0);
        assertThat(evaluate(Expr::logistic, 0)).containsExactly(0.5f);
    }

    @Test
    void trainsWithFunctionFromClassPath() {
        String study = "data: {path: iris.csv}\nseeds: 2\ngrid: {activation: Bent, learning_rate: 0.1, epochs: 30}";
        assertThat(StudyFixtures.trainAllRuns(StudyFixtures.loadExperiment(study)))
                .allMatch(result -> result.run().configuration().values().containsValue("bent"))
                .allMatch(result -> result.metrics().get(Metric.ACCURACY) > 0.8);
    }

    @Test
    void includesOnlyCustomDefinitionsInIds() {
        TransferFunction bent = TransferFunctions.getByName("bent");
        assertThat(TransferFunctions.getCustomDefinitions(List.of("tansig", "bent")))
                .isEqualTo(bent.getDefinition());
        assertThat(TransferFunction.of("bent", n -> bent.value().apply(n).times(2), bent.slope())
                        .getDefinition())
                .isNotEqualTo(bent.getDefinition());
    }

    private static List<Double> toDoubles(float[] values) {
        Double[] doubles = new Double[values.length];
        Arrays.setAll(doubles, i -> (double) values[i]);
        return List.of(doubles);
    }
}
