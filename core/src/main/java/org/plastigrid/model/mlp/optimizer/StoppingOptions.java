package org.plastigrid.model.mlp.optimizer;

/**
 * When a run stops.
 *
 * @param goal the training MSE to stop at, for targets that span 0..1
 * @param rescalesGoal whether the targets are standardised, so that {@code goal} must be converted to their range
 * @param maxFailureCount the key {@code patience}: epochs without a lower validation error
 * @param skipsRejectedSteps whether an epoch that leaves the validation error unchanged is exempt from that count
 */
public record StoppingOptions(
        int maxEpochCount, double goal, boolean rescalesGoal, int maxFailureCount, boolean skipsRejectedSteps) {
    /** No early stopping. */
    public static StoppingOptions ofEpochs(int epochCount) {
        return new StoppingOptions(epochCount, 0, false, Integer.MAX_VALUE, false);
    }
}
