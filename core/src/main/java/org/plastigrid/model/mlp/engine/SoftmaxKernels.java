package org.plastigrid.model.mlp.engine;

import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_ROW;
import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_STEP;

import java.util.List;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.Variable;

/** The parts of softmax that involve all units of a layer. */
final class SoftmaxKernels {
    private static final Variable OUTPUT = new Variable("output");
    private static final Variable DELTA = new Variable("delta");
    private static final Variable MAXIMUM = new Variable("maximum");
    private static final Variable SUM = new Variable("sum");

    private static final Formula RESET_MAXIMUM = Formula.ofConstant(MAXIMUM, -Float.MAX_VALUE);
    private static final Formula RESET_SUM = Formula.ofConstant(SUM, 0);
    private static final UnitReduction MAXIMUM_OF_OUTPUTS = UnitReduction.of(MAXIMUM, MAXIMUM.max(OUTPUT), OUTPUT);
    private static final UnitReduction SUM_OF_OUTPUTS = UnitReduction.of(SUM, SUM.plus(OUTPUT), OUTPUT);
    private static final UnitReduction WEIGHTED_SUM_OF_DELTAS =
            UnitReduction.of(SUM, DELTA.fma(OUTPUT, SUM), DELTA, OUTPUT);

    /** The exponent is clamped at -40, because subnormal results are slow. */
    private static final Formula EXPONENTIAL = Formula.builder()
            .declare(VECTOR_PER_STEP, OUTPUT)
            .declare(VECTOR_PER_ROW, MAXIMUM)
            .assign(OUTPUT, OUTPUT.minus(MAXIMUM).clamp(40).exp())
            .build();

    private static final Formula DIVISION = Formula.builder()
            .declare(VECTOR_PER_STEP, OUTPUT)
            .declare(VECTOR_PER_ROW, SUM)
            .assign(OUTPUT, OUTPUT.over(SUM))
            .build();

    private static final Formula JACOBIAN = Formula.builder()
            .declare(VECTOR_PER_STEP, DELTA, OUTPUT)
            .declare(VECTOR_PER_ROW, SUM)
            .assign(DELTA, OUTPUT.times(DELTA.minus(SUM)))
            .build();

    private SoftmaxKernels() {}

    static List<Kernel> bindNormalisation(Backpropagation pass, int layer) {
        Variable.Binding outputs = OUTPUT.bindTo(pass.buffers().getOutputs(layer));
        Variable.Binding maximum = MAXIMUM.bindTo(pass.buffers().scratch());
        Variable.Binding sum = SUM.bindTo(pass.buffers().scratch());
        return List.of(
                RESET_MAXIMUM.bind(pass.rowCount(), 1, maximum),
                pass.bindReduction(layer, MAXIMUM_OF_OUTPUTS, outputs, maximum),
                pass.bindOverUnits(layer, EXPONENTIAL, outputs, maximum),
                RESET_SUM.bind(pass.rowCount(), 1, sum),
                pass.bindReduction(layer, SUM_OF_OUTPUTS, outputs, sum),
                pass.bindOverUnits(layer, DIVISION, outputs, sum));
    }

    /** For hidden layers only. In the output layer, the derivative of the cross-entropy cancels the Jacobian. */
    static List<Kernel> bindJacobian(Backpropagation pass, int layer) {
        Variable.Binding outputs = OUTPUT.bindTo(pass.buffers().getOutputs(layer));
        Variable.Binding deltas = DELTA.bindTo(pass.buffers().getDeltas(layer));
        Variable.Binding sum = SUM.bindTo(pass.buffers().scratch());
        return List.of(
                RESET_SUM.bind(pass.rowCount(), 1, sum),
                pass.bindReduction(layer, WEIGHTED_SUM_OF_DELTAS, deltas, outputs, sum),
                pass.bindOverUnits(layer, JACOBIAN, deltas, outputs, sum));
    }
}
