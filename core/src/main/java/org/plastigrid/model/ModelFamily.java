package org.plastigrid.model;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.Task;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.Parameter;

/** One value of the grid key {@code model}. {@code ModelFamilies} lists the implementations. */
public interface ModelFamily {
    /** The value of {@code model} in studies, tables and model files. */
    String getName();

    boolean supportsTask(Task task);

    /** Whether it trains in environments that it generates, so that its study has no {@code data} section. */
    default boolean generatesData() {
        return false;
    }

    /** The metrics that only some families measure. A study can rank by one only if its grid has such a family. */
    default Set<Metric> getSpecificMetrics() {
        return Set.of();
    }

    /**
     * Returns all grid keys of this family, including those of preprocessing. A key must follow the keys that its
     * default, condition and validator read. Later keys vary faster along the grid, so those that
     * {@link #isBatchableAcross} accepts belong last.
     */
    List<Parameter<?>> getParameters();

    /**
     * Returns the core-seconds for one run that does not stop early.
     *
     * @param batchableRunCount the number of runs that can train in one batch with it, including itself
     * @param laneCount floats per vector on the CPU that trains
     */
    double estimateSeconds(Configuration configuration, DatasetShape shape, long batchableRunCount, int laneCount);

    /** Returns the heap that training needs. The default assumes one weight matrix from the inputs to the outputs. */
    default MemoryFootprint estimateFootprint(Configuration configuration, DatasetShape shape) {
        long weightBytes = Float.BYTES * (shape.inputCount() + 1L) * Math.max(1, shape.classCount());
        return new MemoryFootprint(3 * weightBytes + (long) Float.BYTES * shape.trainingRowCount(), 8 * weightBytes);
    }

    /**
     * Whether runs that differ only in the grid key {@code key} can train in one batch. Only estimates depend on it.
     */
    default boolean isBatchableAcross(String key) {
        return false;
    }

    /**
     * Returns a trainer for one thread, which may reuse its memory between calls. No result depends on {@code budget}.
     */
    Trainer newTrainer(MemoryBudget budget);

    /**
     * The inverse of {@link Model#getArrays}. It must check the dimensions of {@code arrays}, with {@link ModelArrays}.
     */
    Model restore(Configuration configuration, DatasetShape shape, Map<String, Matrix> arrays);
}
