package org.plastigrid.model.mlp.optimizer;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.kernel.Operand;
import org.plastigrid.model.mlp.engine.NetworkBatch;
import org.plastigrid.model.mlp.engine.PackedExamples;
import org.plastigrid.model.mlp.engine.WeightLayout;

/**
 * Runs that train together, loaded into one {@link NetworkBatch} with their training examples. They agree in everything
 * that selects kernels, so the first run represents the group in those respects.
 *
 * @param completedEpochCount the epochs that the runs had trained when they were loaded
 */
record RunGroup(
        List<RunState> runs, int completedEpochCount, int stateCount, NetworkBatch batch, PackedExamples examples) {
    static RunGroup load(
            List<RunState> runs,
            int completedEpochCount,
            int stateCount,
            WeightLayout layout,
            KernelMemory memory,
            MemoryBudget budget) {
        NetworkBatch batch = new NetworkBatch(
                memory, layout, runs.stream().map(RunState::getNetwork).toList(), stateCount);
        for (int run = 0; run < runs.size(); run++) {
            float[][] states = runs.get(run).getWeightStates();
            for (int stateIndex = 0; stateIndex < states.length; stateIndex++) {
                batch.writeRun(batch.getState(stateIndex), run, states[stateIndex]);
            }
        }
        PackedExamples examples = new PackedExamples(
                batch, runs.stream().map(RunState::getWeightedExamples).toList(), budget);
        return new RunGroup(runs, completedEpochCount, stateCount, batch, examples);
    }

    /** Copies the weights and their states from kernel memory to the unfinished runs. */
    void saveWeightStates() {
        for (int run = 0; run < runs.size(); run++) {
            if (!getRun(run).isFinished()) {
                float[][] states = new float[stateCount][];
                for (int stateIndex = 0; stateIndex < stateCount; stateIndex++) {
                    states[stateIndex] = batch.readRun(batch.getState(stateIndex), run);
                }
                getRun(run).saveWeightStates(states);
            }
        }
    }

    RunState getRun(int run) {
        return runs.get(run);
    }

    OptimizerOptions getOptions(int run) {
        return getRun(run).getOptions();
    }

    /** Allocates an operand that holds one hyperparameter of each run. */
    Operand allocatePerRun(ToDoubleFunction<OptimizerOptions> hyperparameter) {
        return batch.allocatePerRun(run -> hyperparameter.applyAsDouble(getOptions(run)));
    }

    int getRowCount() {
        return examples.getRowCount();
    }

    /** Rows per update. */
    int getBatchSize() {
        return Math.min(getRowCount(), getOptions(0).batchSize());
    }

    boolean hasWeightDecay() {
        return getOptions(0).hasWeightDecay();
    }

    boolean hasPosteriorWeighting() {
        return getRun(0).getMetaplasticity().isPosterior();
    }
}
