package org.plastigrid.model.mlp.optimizer;

import org.plastigrid.model.mlp.network.LayerSizes;

/** An optimizer's terms in the time and memory estimates. No result depends on them. */
public interface OptimizerCost {
    /** One gradient per row and epoch, and an update of a few multiplications per state. */
    OptimizerCost FIRST_ORDER = new OptimizerCost() {};

    /** CPU cycles to update one vector of weights. */
    default double estimateUpdateCycles(int stateCount) {
        return stateCount + 0.5;
    }

    /**
     * CPU cycles per training row and epoch for a group of {@code runCount} runs. It is not used for online updates.
     *
     * @param gradientCycles the cycles per row for one gradient and its update
     */
    default double estimateRowCycles(double gradientCycles, LayerSizes sizes, int runCount, int rowCount) {
        return gradientCycles;
    }

    /** The heap that it allocates outside {@code KernelMemory}. */
    default long estimateWorkspaceBytes(LayerSizes sizes) {
        return 0;
    }
}
