package org.plastigrid.model.mlp;

import org.plastigrid.data.DatasetShape;
import org.plastigrid.kernel.CpuFeatures;
import org.plastigrid.model.MemoryFootprint;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.model.mlp.engine.BlockKernelCache;
import org.plastigrid.model.mlp.network.LayerSizes;
import org.plastigrid.model.mlp.optimizer.OptimizerCost;
import org.plastigrid.model.mlp.optimizer.OptimizerType;
import org.plastigrid.model.mlp.optimizer.StageTrainer.LaneAssignment;

/**
 * Estimates a run's time and memory, and chooses the faster layout. The cycle counts were fitted on a Zen 5. No result
 * depends on them.
 */
public final class MlpCostModel {
    private static final double CYCLES_PER_SECOND = 3.3e9;

    /** Above this, a run per lane is no faster, and takes {@code laneCount} times the memory. */
    private static final int MAX_WEIGHTS_PER_LANE = 20_000;

    private final BatchSignature signature;
    private final int laneCount;

    MlpCostModel(BatchSignature signature, int laneCount) {
        this.signature = signature;
        this.laneCount = laneCount;
    }

    /**
     * As {@link ModelFamily#estimateSeconds}: the core-seconds for one run, from its split to its metrics.
     *
     * @param validationFraction the fraction of the training rows that is held out for early stopping
     */
    public static double estimateSeconds(
            MlpOptions options, DatasetShape shape, long batchableRunCount, int laneCount, double validationFraction) {
        BatchSignature signature = BatchSignature.of(options, shape);
        MlpCostModel model = new MlpCostModel(signature, laneCount);
        LaneAssignment assignment = model.assignLanes(batchableRunCount);
        double rowCount = signature.rowCount();
        double trainingCycles = rowCount
                * options.stopping().maxEpochCount()
                * model.estimateRowCycles(assignment)
                / assignment.runCount()
                * (1 - validationFraction / 2);
        double scoringCycles = 1.5
                * rowCount
                * (20.0 * signature.sizes().getInputCount(0)
                        + 100
                        + OperationCounts.of(signature.sizes(), laneCount).forward);
        return (trainingCycles + scoringCycles + 50_000) / CYCLES_PER_SECOND;
    }

    /** For a group of one run. Groups of several runs hold small networks, which fit the initial kernel memory. */
    public static MemoryFootprint estimateFootprint(MlpOptions options, DatasetShape shape) {
        BatchSignature signature = BatchSignature.of(options, shape);
        LayerSizes sizes = signature.sizes();
        long weightCount = sizes.getWeightCount();
        // Each layer is padded to whole vectors, and every layer but the first is also stored transposed.
        long layoutFloats = 0;
        long bufferFloats = sizes.getInputCount(0);
        for (int layer = 0; layer < sizes.getLayerCount(); layer++) {
            int width = CpuFeatures.padToLanes(sizes.getUnitCount(layer));
            layoutFloats += (layer == 0 ? 1 : 2) * (sizes.getInputCount(layer) + 1L) * width;
            bufferFloats += 3L * width;
        }
        // Minibatches add a gradient. Full-batch optimizers also add a checkpoint of the weights and the gradient.
        int copyCount = signature.stateCount() + (signature.isOnline() ? 0 : signature.isStochastic() ? 1 : 3);
        // KernelMemory grows by a quarter more than it needs, and holds the old array while it copies.
        double growthFactor = signature.isOnline() ? 1.25 : 2.25;
        long trainingFloats =
                (long) (growthFactor * (copyCount * layoutFloats + 2 * BlockKernelCache.MAX_BLOCK_SIZE * bufferFloats));
        long predictionFloats = 2 * weightCount + layoutFloats;
        return new MemoryFootprint(
                Float.BYTES * ((signature.stateCount() + 1) * weightCount + signature.rowCount()),
                Float.BYTES * (trainingFloats + predictionFloats)
                        + options.optimizerType().cost().estimateWorkspaceBytes(sizes));
    }

    /** Returns the group of at most {@code pendingRunCount} runs that has the lowest cost per run. */
    LaneAssignment assignLanes(long pendingRunCount) {
        LaneAssignment best = new LaneAssignment(false, 1);
        if (signature.optimizerType().hasTrait(OptimizerType.Trait.SINGLE_RUN)) {
            return best;
        }
        // Online, the dependency chain of one lane group leaves the CPU idle, so a second group is nearly free.
        for (int groupCount = 1; groupCount <= (signature.isOnline() ? 2 : 1); groupCount++) {
            best = selectCheaper(best, new LaneAssignment(false, (int) Math.min(pendingRunCount, groupCount)));
            if (signature.sizes().getWeightCount() <= MAX_WEIGHTS_PER_LANE) {
                best = selectCheaper(best, new LaneAssignment(true, (int)
                        Math.min(pendingRunCount, (long) groupCount * laneCount)));
            }
        }
        return best;
    }

    private LaneAssignment selectCheaper(LaneAssignment first, LaneAssignment second) {
        return estimateRowCycles(second) / second.runCount() < estimateRowCycles(first) / first.runCount()
                ? second
                : first;
    }

    /** Cycles per training row and epoch for the whole group. The byte thresholds approximate the L1 and L2 caches. */
    private double estimateRowCycles(LaneAssignment assignment) {
        LayerSizes sizes = signature.sizes();
        OptimizerCost cost = signature.optimizerType().cost();
        boolean isRunPerLane = assignment.isRunPerLane();
        int groupCount = isRunPerLane ? Math.ceilDiv(assignment.runCount(), laneCount) : assignment.runCount();
        OperationCounts counts = OperationCounts.of(sizes, isRunPerLane ? 1 : laneCount);
        double weightVectors = counts.forward + counts.units + (isRunPerLane ? 0 : counts.backward);
        double byteCount = weightVectors * laneCount * Float.BYTES * groupCount * signature.stateCount();
        double updateCycles = weightVectors * cost.estimateUpdateCycles(signature.stateCount());
        double posteriorFactor = signature.hasPosteriorWeighting() ? 1.25 : 1;
        if (signature.isOnline()) {
            double cacheFactor = byteCount < 40_000 ? 1 : byteCount < 900_000 ? 1.5 : 3;
            double groupCycles = cacheFactor * updateCycles + (isRunPerLane ? counts.backward : 0) + 8 * counts.units;
            return posteriorFactor * (groupCount * (groupCycles + 15 * sizes.getLayerCount()) + counts.latencyCycles);
        }
        double productCount = counts.forward + weightVectors + counts.backward;
        double passCycles =
                productCount * (byteCount < 40_000 ? 0.7 : byteCount < 900_000 ? 0.85 : 1.5) + 8 * counts.units + 30;
        double callCycles =
                200.0 * sizes.getLayerCount() / Math.min(signature.batchSize(), BlockKernelCache.MAX_BLOCK_SIZE);
        double gradientCycles =
                posteriorFactor * (passCycles + callCycles) + 1.5 * updateCycles / signature.batchSize();
        return cost.estimateRowCycles(gradientCycles, sizes, assignment.runCount(), signature.rowCount());
    }

    /**
     * For one row: the vector multiply-adds of each pass, the vectors of units, and the length of the dependency chain.
     */
    private record OperationCounts(double forward, double backward, double units, double latencyCycles) {
        static OperationCounts of(LayerSizes sizes, int unitsPerVector) {
            double forward = 0;
            double backward = 0;
            double units = 0;
            double latencyCycles = 0;
            for (int layer = 0; layer < sizes.getLayerCount(); layer++) {
                int inputCount = sizes.getInputCount(layer);
                double vectorCount = Math.ceilDiv(sizes.getUnitCount(layer), unitsPerVector);
                forward += inputCount * vectorCount;
                backward +=
                        layer == 0 ? 0 : (double) sizes.getUnitCount(layer) * Math.ceilDiv(inputCount, unitsPerVector);
                units += vectorCount;
                latencyCycles += inputCount * (vectorCount < 3 ? 2.5 : 0) + 70;
            }
            return new OperationCounts(forward, backward, units, latencyCycles);
        }
    }
}
