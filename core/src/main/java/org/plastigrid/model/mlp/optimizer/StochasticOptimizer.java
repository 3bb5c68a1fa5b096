package org.plastigrid.model.mlp.optimizer;

import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_STEP;
import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.Variable;
import org.plastigrid.model.mlp.engine.Backpropagation;
import org.plastigrid.model.mlp.engine.LaneAccumulator;
import org.plastigrid.model.mlp.engine.LossKernels;
import org.plastigrid.model.mlp.engine.NetworkBatch;

/** The part of applying a {@link StochasticUpdateRule} that does not depend on the batch size. */
abstract class StochasticOptimizer implements Optimizer {
    private static final Variable STATE = new Variable("state");

    private static final Formula FLUSH_TO_ZERO = Formula.builder()
            .declare(VECTOR_PER_STEP, STATE)
            .assign(STATE, Subnormals.flushToZero(STATE))
            .build();

    final RunGroup group;
    final NetworkBatch batch;
    final StochasticUpdateRule rule;

    /** For each lane group, a vector per coefficient of the rule. */
    final Operand coefficients;

    final StochasticUpdateRule.CoefficientSchedule schedule;

    private final LaneAccumulator squaredErrorSums;
    private final @Nullable PosteriorWeighting posteriorWeighting;
    private final Kernel[] flushKernels;

    StochasticOptimizer(RunGroup group, StochasticUpdateRule rule) {
        this.group = group;
        this.rule = rule;
        batch = group.batch();
        squaredErrorSums = new LaneAccumulator(batch, batch.getSizes().getOutputCount());
        posteriorWeighting = group.hasPosteriorWeighting() ? new PosteriorWeighting(group) : null;
        coefficients = batch.allocate(batch.getGroupCount(), rule.getCoefficientCount() * LANE_COUNT);
        List<Operand> coefficientOperands = new ArrayList<>();
        for (int index = 0; index < rule.getCoefficientCount(); index++) {
            int coefficientIndex = index;
            coefficientOperands.add(getCoefficient(index));
            batch.setPerRun(getCoefficient(index), run -> rule.getCoefficient(coefficientIndex, group.getOptions(run)));
        }
        schedule = rule.bindSchedule(group, coefficientOperands);
        flushKernels = new Kernel[rule.getStateCount() - 1];
        Arrays.setAll(
                flushKernels, index -> batch.bindOverWeights(FLUSH_TO_ZERO, STATE.bindTo(batch.getState(index + 1))));
    }

    final Operand getCoefficient(int index) {
        return coefficients.shiftBy(index * LANE_COUNT);
    }

    /** Returns the kernels between the forward and the backward pass. The last is that of {@link LossKernels}. */
    final List<Kernel> bindOutputDeltas(Backpropagation pass, Operand deltaScale) {
        List<Kernel> kernels = new ArrayList<>();
        if (posteriorWeighting != null) {
            kernels.addAll(posteriorWeighting.bindMultipliers(pass));
            kernels.add(PosteriorWeighting.bindWeighting(pass));
        }
        kernels.add(LossKernels.bindOutputDeltas(pass, deltaScale, squaredErrorSums));
        return kernels;
    }

    /**
     * Returns the order of the row indexes in {@code epoch}. All runs use the same permutation, so that their lanes
     * read the same row. Each run's rows are already shuffled by its seed, so no two seeds see the same sequence of
     * examples.
     */
    static int[] createRowOrder(int epoch, int rowCount) {
        int[] order = new int[rowCount];
        Arrays.setAll(order, index -> index);
        RandomStreams.shuffleBatched(order, new RandomStreams(epoch, 0).createStream("epoch order"));
        return order;
    }

    /** Flushes the accumulators if a multiple of their flush interval lies between these counts of processed rows. */
    final void flushSumsIfDue(int previousRowCount, int rowCount) {
        if (previousRowCount / LaneAccumulator.ROWS_PER_FLUSH != rowCount / LaneAccumulator.ROWS_PER_FLUSH) {
            squaredErrorSums.flushPartialSums();
            if (posteriorWeighting != null) {
                posteriorWeighting.flushPartialSums();
            }
        }
    }

    /** Returns each run's MSE over the rows of the epoch, and resets the sums. */
    final double[] drainErrors() {
        if (posteriorWeighting != null) {
            posteriorWeighting.recordMultipliers();
        }
        return squaredErrorSums.drainTotals(
                (double) group.getRowCount() * batch.getSizes().getOutputCount());
    }

    /** Sets tiny states to 0; see {@link Subnormals}. */
    final void flushTinyStates() {
        Kernel.runAll(flushKernels, batch.getMemory());
    }

    @Override
    public final void saveState() {
        schedule.saveState();
    }
}
