package org.plastigrid.model.prototype;

/** A period of training under one update rule, over which the learning rate decays. */
public interface TrainingPhase {
    /** The total number of row presentations. */
    long stepCount();

    /** Presents the first {@code rowCount} rows of {@code order}, after {@code completedStepCount} earlier steps. */
    void trainEpoch(int[] order, int rowCount, long completedStepCount);

    /** Returns 1 at step 0, decaying linearly to 0 at {@link #stepCount}. */
    default double getRemainingFraction(long step) {
        return (double) (stepCount() - step) / stepCount();
    }
}
