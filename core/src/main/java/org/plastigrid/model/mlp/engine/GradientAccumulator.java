package org.plastigrid.model.mlp.engine;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.Operand;

/** Sums the negative gradient over blocks of rows. The batch must have one lane group. */
public final class GradientAccumulator {
    private final NetworkBatch batch;
    private final ActivationBuffers buffers;
    private final int blockSize;
    private final Function<Backpropagation, List<Kernel>> outputDeltaBinder;
    private final Operand ones;
    private final Operand negativeGradient;
    private final BlockKernelCache firstBlockKernels;
    private final BlockKernelCache laterBlockKernels;

    /** @param outputDeltaBinder binds the kernels that run between the forward and the backward pass */
    public GradientAccumulator(
            NetworkBatch batch,
            ActivationBuffers buffers,
            int blockSize,
            Function<Backpropagation, List<Kernel>> outputDeltaBinder) {
        this.batch = batch;
        this.buffers = buffers;
        this.blockSize = blockSize;
        this.outputDeltaBinder = outputDeltaBinder;
        ones = batch.allocate(blockSize, LANE_COUNT);
        batch.getMemory().fill(ones.offset(), blockSize * LANE_COUNT, 1);
        negativeGradient = batch.allocateLikeWeights();
        int maxWidth =
                batch.getLayout().getWidth(Collections.max(batch.getSizes().sizes()));
        Operand zeros = new Operand(batch.allocate(1, maxWidth).offset(), 0);
        int offset = negativeGradient.offset();
        firstBlockKernels = createKernelCache(_ -> (product, block) -> product.bindAdd(zeros, block.shiftBy(offset)));
        laterBlockKernels = createKernelCache(
                _ -> (product, block) -> product.bindAdd(block.shiftBy(offset), block.shiftBy(offset)));
    }

    private BlockKernelCache createKernelCache(IntFunction<Backpropagation.GradientSink> sinkByRowCount) {
        return new BlockKernelCache(batch, buffers, blockSize, pass -> {
            List<Kernel> kernels = new ArrayList<>(pass.bindForward());
            kernels.addAll(outputDeltaBinder.apply(pass));
            kernels.addAll(pass.bindBackward());
            kernels.addAll(pass.bindGradient(ones, sinkByRowCount.apply(pass.rowCount())));
            return kernels;
        });
    }

    /** The sum so far, in the layout of the weights. */
    public Operand getNegativeGradient() {
        return negativeGradient;
    }

    /** Adds the first {@code rowCount} rows of the buffers. The first block overwrites the previous sum. */
    public void addBlock(int rowCount, boolean isFirstBlock) {
        (isFirstBlock ? firstBlockKernels : laterBlockKernels).runBlock(0, rowCount);
    }

    /**
     * Returns kernels that add a block's negative gradient, times a per-run factor, to the weights without storing it.
     */
    public BlockKernelCache createDirectUpdate(IntFunction<Operand> factorByRowCount) {
        return createKernelCache(rowCount -> {
            int factorOffset = factorByRowCount.apply(rowCount).offset();
            return (product, block) -> product.bindScaledAdd(
                    factorOffset, block.shiftBy(batch.getWeights().offset()));
        });
    }
}
