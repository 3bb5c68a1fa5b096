package org.plastigrid.model.mlp.optimizer;

import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_ROW;
import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_STEP;

import java.util.List;
import org.plastigrid.kernel.Expr;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.Variable;
import org.plastigrid.model.mlp.engine.ActivationBuffers;
import org.plastigrid.model.mlp.engine.Backpropagation;
import org.plastigrid.model.mlp.engine.LaneAccumulator;
import org.plastigrid.model.mlp.engine.UnitReduction;
import org.plastigrid.model.mlp.network.LayerSizes;

/**
 * Posterior metaplasticity: a row's multiplier is {@code min(1 / p, cap)}, where p is the output for its true class.
 */
final class PosteriorWeighting {
    private static final Variable OUTPUT = new Variable("output");
    private static final Variable TARGET = new Variable("target");
    private static final Variable CAP = new Variable("cap");
    private static final Variable SUM = new Variable("sum");
    private static final Variable SUM_OF_SQUARES = new Variable("sumOfSquares");
    private static final Variable ROW_WEIGHT = new Variable("rowWeight");

    /** Holds p until {@link #RECIPROCAL} has run. */
    private static final Variable MULTIPLIER = new Variable("multiplier");

    private static final Formula RESET = Formula.ofConstant(MULTIPLIER, 0);

    private static final UnitReduction ONE_HOT_PROBABILITY =
            UnitReduction.of(MULTIPLIER, OUTPUT.fma(TARGET, MULTIPLIER), OUTPUT, TARGET);

    /** For a single output unit, which estimates the probability of the positive class. */
    private static final UnitReduction BINARY_PROBABILITY =
            UnitReduction.of(MULTIPLIER, TARGET.ifLess(Expr.of(0.5), Expr.of(1).minus(OUTPUT), OUTPUT), OUTPUT, TARGET);

    private static final Expr CAPPED_RECIPROCAL =
            MULTIPLIER.times(CAP).ifLess(Expr.of(1), CAP, Expr.of(1).over(MULTIPLIER));

    private static final Formula RECIPROCAL = Formula.builder()
            .declare(VECTOR_PER_STEP, MULTIPLIER)
            .declare(VECTOR_PER_ROW, CAP)
            .declare(VECTOR_PER_STEP, SUM, SUM_OF_SQUARES)
            .assign(MULTIPLIER, CAPPED_RECIPROCAL)
            .assign(SUM, SUM.plus(CAPPED_RECIPROCAL))
            .assign(SUM_OF_SQUARES, CAPPED_RECIPROCAL.fma(CAPPED_RECIPROCAL, SUM_OF_SQUARES))
            .build();

    private static final Formula WEIGHTING = Formula.builder()
            .declare(VECTOR_PER_STEP, ROW_WEIGHT, MULTIPLIER)
            .assign(ROW_WEIGHT, ROW_WEIGHT.times(MULTIPLIER))
            .build();

    private final RunGroup group;
    private final Operand caps;
    private final LaneAccumulator sums;
    private final LaneAccumulator sumsOfSquares;

    PosteriorWeighting(RunGroup group) {
        this.group = group;
        caps = group.batch()
                .allocatePerRun(run -> group.getRun(run).getMetaplasticity().cap());
        sums = new LaneAccumulator(group.batch(), 1);
        sumsOfSquares = new LaneAccumulator(group.batch(), 1);
    }

    /** Returns the kernels that compute the buffers' multipliers from their outputs. */
    List<Kernel> bindMultipliers(Backpropagation pass) {
        ActivationBuffers buffers = pass.buffers();
        LayerSizes sizes = group.batch().getSizes();
        Variable.Binding multipliers = MULTIPLIER.bindTo(buffers.multipliers());
        return List.of(
                RESET.bind(pass.rowCount(), 1, multipliers),
                pass.bindReduction(
                        sizes.getLayerCount() - 1,
                        sizes.getOutputCount() == 1 ? BINARY_PROBABILITY : ONE_HOT_PROBABILITY,
                        OUTPUT.bindTo(buffers.getNetworkOutputs()),
                        TARGET.bindTo(buffers.targets()),
                        multipliers),
                RECIPROCAL.bind(
                        pass.rowCount(),
                        1,
                        multipliers,
                        CAP.bindTo(pass.expandToRows(caps)),
                        SUM.bindTo(pass.expandToRows(sums.getPartialSums())),
                        SUM_OF_SQUARES.bindTo(pass.expandToRows(sumsOfSquares.getPartialSums()))));
    }

    /** Returns the kernel that multiplies the buffers' row weights by their multipliers. */
    static Kernel bindWeighting(Backpropagation pass) {
        return WEIGHTING.bind(
                pass.rowCount(),
                1,
                ROW_WEIGHT.bindTo(pass.buffers().rowWeights()),
                MULTIPLIER.bindTo(pass.buffers().multipliers()));
    }

    void flushPartialSums() {
        sums.flushPartialSums();
        sumsOfSquares.flushPartialSums();
    }

    /** Adds the multipliers computed since the last call to the runs' statistics. */
    void recordMultipliers() {
        double[] sumByRun = sums.drainTotals(1);
        double[] sumOfSquaresByRun = sumsOfSquares.drainTotals(1);
        for (int run = 0; run < sumByRun.length; run++) {
            group.getRun(run).addPosteriorMultipliers(sumByRun[run], sumOfSquaresByRun[run]);
        }
    }
}
