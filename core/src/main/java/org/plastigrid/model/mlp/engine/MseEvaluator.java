package org.plastigrid.model.mlp.engine;

import java.util.ArrayList;
import java.util.List;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.Operand;

/** Computes each run's unweighted mean squared error on fixed examples. */
public final class MseEvaluator {
    private final BlockIterator blocks;
    private final LaneAccumulator squaredErrors;
    private final BlockKernelCache kernelCache;

    public MseEvaluator(NetworkBatch batch, PackedExamples examples) {
        blocks = BlockIterator.of(batch, examples);
        squaredErrors = new LaneAccumulator(batch, batch.getSizes().getOutputCount());
        Operand zeroScale = batch.allocatePerRun(_ -> 0);
        kernelCache = new BlockKernelCache(batch, blocks.buffers(), blocks.blockSize(), pass -> {
            List<Kernel> kernels = new ArrayList<>(pass.bindForward());
            kernels.add(LossKernels.bindOutputDeltas(pass, zeroScale, squaredErrors));
            return kernels;
        });
    }

    /** The errors at the current weights. */
    public double[] computeErrors() {
        blocks.visitBlocks(
                (group, _, rowCount) -> kernelCache.runBlock(group, rowCount), squaredErrors::flushPartialSums);
        return squaredErrors.drainTotals((double) blocks.examples().getRowCount()
                * blocks.batch().getSizes().getOutputCount());
    }
}
