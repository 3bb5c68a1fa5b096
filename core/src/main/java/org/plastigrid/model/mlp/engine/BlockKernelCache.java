package org.plastigrid.model.mlp.engine;

import java.util.List;
import java.util.function.Function;
import org.plastigrid.kernel.Kernel;

/** A kernel sequence over a block of rows, bound on first use for each lane group and block length. */
public final class BlockKernelCache {
    /** Enough rows to amortise a kernel call, and few enough that the buffers stay in the CPU cache. */
    public static final int MAX_BLOCK_SIZE = 32;

    private final NetworkBatch batch;
    private final ActivationBuffers buffers;
    private final Function<Backpropagation, List<Kernel>> binder;
    private final Kernel[][][] kernelsByGroupAndRowCount;

    public BlockKernelCache(
            NetworkBatch batch,
            ActivationBuffers buffers,
            int blockSize,
            Function<Backpropagation, List<Kernel>> binder) {
        this.batch = batch;
        this.buffers = buffers;
        this.binder = binder;
        kernelsByGroupAndRowCount = new Kernel[batch.getGroupCount()][blockSize + 1][];
    }

    /** Runs the kernels of one lane group on the first {@code rowCount} rows of the buffers. */
    public void runBlock(int group, int rowCount) {
        Kernel[] kernels = kernelsByGroupAndRowCount[group][rowCount];
        if (kernels == null) {
            kernels = Kernel.toArray(binder.apply(new Backpropagation(batch, buffers, rowCount, group)));
            kernelsByGroupAndRowCount[group][rowCount] = kernels;
        }
        Kernel.runAll(kernels, batch.getMemory());
    }
}
