package org.plastigrid.model.mlp.engine;

import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_ROW;
import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_STEP;

import org.plastigrid.kernel.Expr;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.IntArgument;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.Variable;

/** The kernels that compare a pass's outputs with its targets. */
public final class LossKernels {
    private static final Variable OUTPUT = new Variable("output");
    private static final Variable TARGET = new Variable("target");
    private static final Variable ROW_WEIGHT = new Variable("rowWeight");
    private static final Variable SCALE = new Variable("scale");
    private static final Variable SUM = new Variable("sum");

    /** Holds the activation's derivative until {@link #OUTPUT_DELTAS} has run. */
    private static final Variable DELTA = new Variable("delta");

    private static final Expr ERROR = TARGET.minus(OUTPUT);

    private static final Formula OUTPUT_DELTAS = Formula.builder()
            .declare(VECTOR_PER_STEP, OUTPUT, TARGET, DELTA, SUM)
            .declare(VECTOR_PER_ROW, ROW_WEIGHT, SCALE)
            .assign(DELTA, ERROR.times(DELTA.times(ROW_WEIGHT.times(SCALE))))
            .assign(SUM, ERROR.fma(ERROR, SUM))
            .build();

    private static final IntArgument TARGET_OFFSET = OUTPUT_DELTAS.getOffsetArgument(TARGET);
    private static final IntArgument ROW_WEIGHT_OFFSET = OUTPUT_DELTAS.getOffsetArgument(ROW_WEIGHT);

    private static final Formula SQUARED_ERROR = createWeightedSum(ERROR.times(ERROR));
    private static final Formula CROSS_ENTROPY =
            createWeightedSum(TARGET.times(OUTPUT.log()).negated());

    private LossKernels() {}

    private static Formula createWeightedSum(Expr loss) {
        return Formula.builder()
                .declare(VECTOR_PER_STEP, OUTPUT, TARGET, SUM)
                .declare(VECTOR_PER_ROW, ROW_WEIGHT)
                .assign(SUM, loss.fma(ROW_WEIGHT, SUM))
                .build();
    }

    /**
     * Returns the kernel that sets the output deltas to {@code error * derivative * rowWeight * scale}, and adds the
     * unweighted squared errors to {@code squaredErrors}.
     */
    public static Kernel bindOutputDeltas(Backpropagation pass, Operand scale, LaneAccumulator squaredErrors) {
        ActivationBuffers buffers = pass.buffers();
        return pass.bindOverUnits(
                pass.batch().getSizes().getLayerCount() - 1,
                OUTPUT_DELTAS,
                OUTPUT.bindTo(buffers.getNetworkOutputs()),
                TARGET.bindTo(buffers.targets()),
                DELTA.bindTo(buffers.getOutputDeltas()),
                SUM.bindTo(pass.expandToRows(squaredErrors.getPartialSums())),
                ROW_WEIGHT.bindTo(buffers.rowWeights()),
                SCALE.bindTo(pass.expandToRows(scale)));
    }

    /**
     * Rebinds a kernel of {@link #bindOutputDeltas} to the example at {@code exampleOffset}, outside {@code buffers}.
     */
    public static void rebindExample(Kernel outputDeltas, ActivationBuffers buffers, int exampleOffset) {
        int shift = exampleOffset - buffers.examples().offset();
        outputDeltas.rebind(TARGET_OFFSET, buffers.targets().offset() + shift);
        outputDeltas.rebind(ROW_WEIGHT_OFFSET, buffers.rowWeights().offset() + shift);
    }

    /** Returns the kernel that adds to {@code losses} the weighted loss from which the output deltas derive. */
    public static Kernel bindLoss(Backpropagation pass, LaneAccumulator losses) {
        ActivationBuffers buffers = pass.buffers();
        return pass.bindOverUnits(
                pass.batch().getSizes().getLayerCount() - 1,
                pass.batch().getNetwork(0).usesCrossEntropy() ? CROSS_ENTROPY : SQUARED_ERROR,
                OUTPUT.bindTo(buffers.getNetworkOutputs()),
                TARGET.bindTo(buffers.targets()),
                SUM.bindTo(pass.expandToRows(losses.getPartialSums())),
                ROW_WEIGHT.bindTo(buffers.rowWeights()));
    }
}
