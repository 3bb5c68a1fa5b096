package org.plastigrid.model.mlp.optimizer;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.ArrayList;
import java.util.List;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.kernel.Operand;
import org.plastigrid.model.mlp.engine.BlockIterator;
import org.plastigrid.model.mlp.engine.BlockKernelCache;

/**
 * Posterior multipliers that are fixed for an epoch, so that a full-batch optimizer compares its trial steps on one
 * loss.
 */
final class CachedPosteriorWeights {
    private final PosteriorWeighting weighting;
    private final BlockIterator blocks;
    private final KernelMemory memory;
    private final BlockKernelCache kernelCache;
    private final Operand cache;

    CachedPosteriorWeights(RunGroup group, BlockIterator blocks) {
        this.blocks = blocks;
        memory = group.batch().getMemory();
        weighting = new PosteriorWeighting(group);
        cache = group.batch().allocate(group.getRowCount(), LANE_COUNT);
        kernelCache = new BlockKernelCache(group.batch(), blocks.buffers(), blocks.blockSize(), pass -> {
            List<Kernel> kernels = new ArrayList<>(pass.bindForward());
            kernels.addAll(weighting.bindMultipliers(pass));
            return kernels;
        });
    }

    /** Recomputes the multipliers at the current weights, and adds them to the runs' statistics. */
    void refreshMultipliers() {
        blocks.visitBlocks(
                (group, firstRow, rowCount) -> {
                    kernelCache.runBlock(group, rowCount);
                    memory.copyWithin(
                            blocks.buffers().multipliers().offset(),
                            cache.getRowOffset(firstRow),
                            rowCount * LANE_COUNT);
                },
                weighting::flushPartialSums);
        weighting.recordMultipliers();
    }

    /** Copies the multipliers of one block to the buffers. */
    void loadMultipliers(int firstRow, int rowCount) {
        memory.copyWithin(
                cache.getRowOffset(firstRow), blocks.buffers().multipliers().offset(), rowCount * LANE_COUNT);
    }

    /** For a group of one run. */
    float getMultiplier(int row) {
        return memory.get(cache.getRowOffset(row));
    }
}
