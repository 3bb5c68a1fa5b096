package org.plastigrid.model.mlp.optimizer;

import java.util.Optional;
import org.plastigrid.model.StopReason;

/** An optimizer that is bound to a {@link RunGroup}. It resumes from the runs' saved state, if they have any. */
interface Optimizer {
    /** Trains epoch number {@code epoch}, counted from 1, and returns each run's training MSE. */
    double[] trainEpoch(int epoch);

    /** Returns the reason why this optimizer can make no further progress on {@code run}, if there is one. */
    default Optional<StopReason> findStopReason(int run) {
        return Optional.empty();
    }

    /** Saves per-run scalars with {@link RunState#saveOptimizerState}. The group saves the per-weight states. */
    default void saveState() {}
}
