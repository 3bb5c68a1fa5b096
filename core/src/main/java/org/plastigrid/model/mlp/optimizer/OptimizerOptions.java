package org.plastigrid.model.mlp.optimizer;

/**
 * One run's hyperparameters. The learning rate and the momentum are 0 for an optimizer that has none.
 *
 * <p>The runs of a {@link RunGroup} share their kernels. These may therefore depend on the batch size, on
 * {@link #hasWeightDecay} and, for a stochastic optimizer, on {@link #hasMomentum}, but on no other value.
 *
 * @param batchSize rows per update, or {@link #FULL_BATCH}
 */
public record OptimizerOptions(int batchSize, double learningRate, double momentum, double weightDecay) {
    public static final int FULL_BATCH = Integer.MAX_VALUE;

    public boolean hasMomentum() {
        return momentum > 0;
    }

    public boolean hasWeightDecay() {
        return weightDecay > 0;
    }
}
