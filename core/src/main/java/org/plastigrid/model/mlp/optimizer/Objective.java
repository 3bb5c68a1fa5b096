package org.plastigrid.model.mlp.optimizer;

import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_ROW;
import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_STEP;
import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.plastigrid.kernel.Expr;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.Variable;
import org.plastigrid.model.mlp.engine.Backpropagation;
import org.plastigrid.model.mlp.engine.BlockIterator;
import org.plastigrid.model.mlp.engine.GradientAccumulator;
import org.plastigrid.model.mlp.engine.LaneAccumulator;
import org.plastigrid.model.mlp.engine.LossKernels;
import org.plastigrid.model.mlp.engine.NetworkBatch;

/**
 * The function that full-batch optimizers minimise: the weighted mean over rows and outputs of the squared error or the
 * cross-entropy, plus weight decay. It holds one checkpoint, which each run can restore independently.
 */
final class Objective {
    /** MATLAB's max_perf_inc. */
    static final double MAX_ERROR_GROWTH = 1.04;

    private static final Variable NEGATIVE_GRADIENT = new Variable("negativeGradient");
    private static final Variable WEIGHT = new Variable("weight");
    private static final Variable NEGATIVE_DECAY = new Variable("negativeDecay");
    private static final Variable DESTINATION = new Variable("destination");
    private static final Variable SOURCE = new Variable("source");
    private static final Variable MASK = new Variable("mask");

    private static final Formula WEIGHT_DECAY = Formula.builder()
            .declare(VECTOR_PER_STEP, NEGATIVE_GRADIENT, WEIGHT)
            .declare(VECTOR_PER_ROW, NEGATIVE_DECAY)
            .assign(NEGATIVE_GRADIENT, WEIGHT.fma(NEGATIVE_DECAY, NEGATIVE_GRADIENT))
            .build();

    private static final Formula MASKED_COPY = Formula.builder()
            .declare(VECTOR_PER_STEP, DESTINATION, SOURCE)
            .declare(VECTOR_PER_ROW, MASK)
            .assign(DESTINATION, Expr.of(0).ifLess(MASK, SOURCE, DESTINATION))
            .build();

    private final RunGroup group;
    private final NetworkBatch batch;
    private final boolean computesLoss;
    private final BlockIterator blocks;
    private final double termCount;
    private final LaneAccumulator squaredErrorSums;
    private final LaneAccumulator lossSums;
    private final GradientAccumulator gradientAccumulator;
    private final @Nullable CachedPosteriorWeights posteriorWeights;
    private final @Nullable Kernel weightDecayKernel;
    private final Operand checkpointWeights;
    private final Operand checkpointNegativeGradient;
    private final Operand restoreMask;
    private final Kernel[] restoreKernels;

    private double[] errors = {};
    private double[] losses = {};
    private double[] checkpointErrors = {};
    private double[] checkpointLosses = {};

    /** @param computesLoss false if only the gradient is needed; checkpoints require true */
    Objective(RunGroup group, boolean computesLoss) {
        this.group = group;
        this.computesLoss = computesLoss;
        batch = group.batch();
        blocks = BlockIterator.of(batch, group.examples());
        int outputCount = batch.getSizes().getOutputCount();
        termCount = (double) group.getRowCount() * outputCount;
        squaredErrorSums = new LaneAccumulator(batch, outputCount);
        lossSums = new LaneAccumulator(batch, outputCount);
        posteriorWeights = group.hasPosteriorWeighting() ? new CachedPosteriorWeights(group, blocks) : null;
        Operand deltaScale =
                batch.allocatePerRun(run -> (batch.getNetwork(run).usesCrossEntropy() ? 1 : 2) / termCount);
        gradientAccumulator = new GradientAccumulator(
                batch, blocks.buffers(), blocks.blockSize(), pass -> bindLossAndDeltas(pass, deltaScale));
        Operand negativeDecay = group.allocatePerRun(options -> -options.weightDecay());
        weightDecayKernel = group.hasWeightDecay()
                ? WEIGHT_DECAY.bind(
                        1,
                        batch.getLayout().getBiasOffset(0) / LANE_COUNT,
                        NEGATIVE_GRADIENT.bindTo(getNegativeGradient()),
                        WEIGHT.bindTo(batch.getWeights()),
                        NEGATIVE_DECAY.bindTo(negativeDecay))
                : null;
        checkpointWeights = batch.allocateLikeWeights();
        checkpointNegativeGradient = batch.allocateLikeWeights();
        restoreMask = batch.allocatePerRun(_ -> 0);
        restoreKernels = new Kernel[] {
            bindRestore(batch.getWeights(), checkpointWeights),
            bindRestore(getNegativeGradient(), checkpointNegativeGradient)
        };
    }

    private List<Kernel> bindLossAndDeltas(Backpropagation pass, Operand deltaScale) {
        List<Kernel> kernels = new ArrayList<>();
        if (posteriorWeights != null) {
            kernels.add(PosteriorWeighting.bindWeighting(pass));
        }
        if (computesLoss) {
            kernels.add(LossKernels.bindLoss(pass, lossSums));
        }
        kernels.add(LossKernels.bindOutputDeltas(pass, deltaScale, squaredErrorSums));
        return kernels;
    }

    private Kernel bindRestore(Operand current, Operand checkpoint) {
        return batch.bindOverWeights(
                MASKED_COPY, DESTINATION.bindTo(current), SOURCE.bindTo(checkpoint), MASK.bindTo(restoreMask));
    }

    /** Computes the errors, the losses and the gradient at the current weights. */
    void evaluate() {
        blocks.visitBlocks(
                (_, firstRow, rowCount) -> {
                    if (posteriorWeights != null) {
                        posteriorWeights.loadMultipliers(firstRow, rowCount);
                    }
                    gradientAccumulator.addBlock(rowCount, firstRow == 0);
                },
                () -> {
                    squaredErrorSums.flushPartialSums();
                    if (computesLoss) {
                        lossSums.flushPartialSums();
                    }
                });
        errors = squaredErrorSums.drainTotals(termCount);
        if (weightDecayKernel != null) {
            weightDecayKernel.run(batch.getMemory().getArray());
        }
        if (computesLoss) {
            losses = lossSums.drainTotals(termCount);
            if (weightDecayKernel != null) {
                double[] squaredNorms = batch.computeDotProducts(batch.getWeights(), batch.getWeights(), false);
                for (int run = 0; run < losses.length; run++) {
                    losses[run] += group.getOptions(run).weightDecay() / 2 * squaredNorms[run];
                }
            }
        }
    }

    @Nullable
    CachedPosteriorWeights getPosteriorWeights() {
        return posteriorWeights;
    }

    Operand getNegativeGradient() {
        return gradientAccumulator.getNegativeGradient();
    }

    /** Each run's unweighted mean squared error. */
    double[] getErrors() {
        return errors;
    }

    /**
     * The loss after a trial step from the checkpoint. Posterior multipliers are valid only near the weights that they
     * were computed at: a long step that fits the heavily weighted rows at the expense of the others saturates the
     * network. With them, the loss is therefore infinite if the unweighted error grows beyond
     * {@link #MAX_ERROR_GROWTH}.
     */
    double getTrialLoss(int run) {
        boolean exceedsErrorGrowth = posteriorWeights != null && errors[run] > checkpointErrors[run] * MAX_ERROR_GROWTH;
        return exceedsErrorGrowth ? Double.POSITIVE_INFINITY : losses[run];
    }

    /** Saves the current weights with their gradient, errors and losses. */
    void saveCheckpoint() {
        int floatCount = batch.getLayout().getFloatCount();
        batch.getMemory().copyWithin(batch.getWeights().offset(), checkpointWeights.offset(), floatCount);
        batch.getMemory().copyWithin(getNegativeGradient().offset(), checkpointNegativeGradient.offset(), floatCount);
        checkpointErrors = errors;
        checkpointLosses = losses;
    }

    Operand getCheckpointWeights() {
        return checkpointWeights;
    }

    Operand getCheckpointNegativeGradient() {
        return checkpointNegativeGradient;
    }

    double getCheckpointLoss(int run) {
        return checkpointLosses[run];
    }

    /** Restores the checkpoint of the runs that {@code isSelected} accepts. */
    void restoreCheckpoint(IntPredicate isSelected) {
        boolean isAnySelected = false;
        for (int run = 0; run < batch.getRunCount(); run++) {
            if (isSelected.test(run)) {
                isAnySelected = true;
                errors[run] = checkpointErrors[run];
                losses[run] = checkpointLosses[run];
            }
        }
        if (isAnySelected) {
            batch.setPerRun(restoreMask, run -> isSelected.test(run) ? 1 : 0);
            Kernel.runAll(restoreKernels, batch.getMemory());
        }
    }
}
