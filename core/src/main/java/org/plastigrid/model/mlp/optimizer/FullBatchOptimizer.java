package org.plastigrid.model.mlp.optimizer;

import java.util.Optional;
import org.plastigrid.model.StopReason;
import org.plastigrid.model.mlp.engine.NetworkBatch;

/** An optimizer that makes one update per epoch, from the gradient over all rows. */
abstract class FullBatchOptimizer implements Optimizer {
    /** MATLAB's min_grad. */
    private static final double MIN_GRADIENT_NORM = 1e-10;

    final RunGroup group;
    final NetworkBatch batch;
    final Objective objective;

    private boolean isEvaluated;

    /** @param needsLoss whether the subclass compares losses or uses the objective's checkpoint */
    FullBatchOptimizer(RunGroup group, boolean needsLoss) {
        this.group = group;
        batch = group.batch();
        objective = new Objective(group, needsLoss);
    }

    /**
     * Initialises the per-weight states, which start at 0. It is called before epoch 1, with the objective evaluated.
     */
    void initialiseStates() {}

    /** Updates the weights. The objective is evaluated on entry, and must be evaluated at the new weights on return. */
    abstract void updateWeights(int epoch);

    @Override
    public final double[] trainEpoch(int epoch) {
        CachedPosteriorWeights posteriorWeights = objective.getPosteriorWeights();
        if (posteriorWeights != null) {
            posteriorWeights.refreshMultipliers();
        }
        if (posteriorWeights != null || !isEvaluated) {
            objective.evaluate();
            isEvaluated = true;
        }
        if (epoch == 1) {
            initialiseStates();
        }
        updateWeights(epoch);
        return objective.getErrors();
    }

    @Override
    public Optional<StopReason> findStopReason(int run) {
        float[] array = batch.getMemory().getArray();
        int runOffset = batch.getRunOffset(objective.getNegativeGradient(), run);
        int[] offsets = batch.getLayout().getWeightOffsets();
        double minSquaredNorm = MIN_GRADIENT_NORM * MIN_GRADIENT_NORM;
        double squaredNorm = 0;
        // Start with the output layer, whose first term nearly always exceeds the threshold.
        for (int index = offsets.length - 1; index >= 0 && squaredNorm < minSquaredNorm; index--) {
            squaredNorm += (double) array[runOffset + offsets[index]] * array[runOffset + offsets[index]];
        }
        return squaredNorm < minSquaredNorm ? Optional.of(StopReason.GRADIENT) : Optional.empty();
    }
}
