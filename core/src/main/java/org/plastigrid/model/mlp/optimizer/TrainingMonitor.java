package org.plastigrid.model.mlp.optimizer;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Examples;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.model.StopReason;
import org.plastigrid.model.mlp.engine.MseEvaluator;
import org.plastigrid.model.mlp.engine.NetworkBatch;
import org.plastigrid.model.mlp.engine.PackedExamples;

/**
 * After each epoch, validates the runs of a group, notifies their listeners and ends those that meet a stop condition.
 */
final class TrainingMonitor {
    private final RunGroup group;
    private final NetworkBatch batch;
    private final Optimizer optimizer;
    private final boolean isStochastic;
    private final @Nullable MseEvaluator validationEvaluator;

    private @Nullable MseEvaluator trainingEvaluator;
    private double @Nullable [] endOfEpochErrors;

    TrainingMonitor(RunGroup group, Optimizer optimizer, boolean isStochastic, MemoryBudget budget) {
        this.group = group;
        this.optimizer = optimizer;
        this.isStochastic = isStochastic;
        batch = group.batch();
        List<Examples> validation = group.runs().stream()
                .map(RunState::getValidation)
                .filter(Objects::nonNull)
                .toList();
        validationEvaluator =
                validation.isEmpty() ? null : new MseEvaluator(batch, new PackedExamples(batch, validation, budget));
    }

    /** Ends the runs that must stop, each by its own errors only, and returns how many remain active. */
    int checkStopConditions(int epoch, double[] trainingErrors) {
        endOfEpochErrors = null;
        double[] validationErrors = validationEvaluator == null ? null : validationEvaluator.computeErrors();
        int activeRunCount = 0;
        for (int run = 0; run < trainingErrors.length; run++) {
            RunState state = group.getRun(run);
            if (state.isFinished()) {
                continue;
            }
            if (validationErrors != null && state.getStoppingCriteria().recordValidationError(validationErrors[run])) {
                state.saveBestWeights(readWeights(run));
            }
            StopReason reason = findStopReason(run, epoch, trainingErrors[run]);
            if (reason != StopReason.DIVERGED) {
                notifyListener(run, epoch);
            }
            if (reason == null) {
                activeRunCount++;
            } else {
                state.finishTraining(epoch, reason, readWeights(run));
            }
        }
        return activeRunCount;
    }

    private @Nullable StopReason findStopReason(int run, int epoch, double trainingError) {
        StoppingCriteria criteria = group.getRun(run).getStoppingCriteria();
        // A bounded activation can hide a non-finite weight from the error, but backpropagation spreads it to layer 0.
        float firstBias = batch.getMemory()
                .get(batch.getRunOffset(batch.getWeights(), run)
                        + batch.getLayout().getBiasOffset(0));
        if (!Double.isFinite(trainingError) || !Float.isFinite(firstBias)) {
            return StopReason.DIVERGED;
        }
        // A stochastic optimizer measures its error while the weights change, so the final weights must confirm it.
        if (trainingError <= criteria.getGoal()
                && (!isStochastic || computeEndOfEpochError(run) <= criteria.getGoal())) {
            return StopReason.GOAL;
        }
        if (validationEvaluator != null && criteria.hasReachedMaxFailures()) {
            return StopReason.VALIDATION;
        }
        return optimizer.findStopReason(run).orElse(epoch == criteria.getMaxEpochCount() ? StopReason.EPOCHS : null);
    }

    private double computeEndOfEpochError(int run) {
        if (trainingEvaluator == null) {
            trainingEvaluator = new MseEvaluator(batch, group.examples());
        }
        if (endOfEpochErrors == null) {
            endOfEpochErrors = trainingEvaluator.computeErrors();
        }
        return endOfEpochErrors[run];
    }

    private void notifyListener(int run, int epoch) {
        RunState.WeightListener listener = group.getRun(run).getListener();
        if (listener != null) {
            listener.onEpochEnd(epoch, () -> readWeights(run));
        }
    }

    private float[] readWeights(int run) {
        return batch.readRun(batch.getWeights(), run);
    }
}
