package org.plastigrid.model.mlp.engine;

/** Loads all examples into {@code buffers} in their stored order, {@code blockSize} rows at a time. */
public record BlockIterator(NetworkBatch batch, PackedExamples examples, ActivationBuffers buffers, int blockSize) {
    /** Processes one block. */
    public interface BlockVisitor {
        /** The buffers hold {@code rowCount} rows of one lane group, starting with {@code firstRow}. */
        void visitBlock(int group, int firstRow, int rowCount);
    }

    public static BlockIterator of(NetworkBatch batch, PackedExamples examples) {
        int blockSize = Math.min(BlockKernelCache.MAX_BLOCK_SIZE, examples.getRowCount());
        return new BlockIterator(batch, examples, ActivationBuffers.allocate(batch, blockSize), blockSize);
    }

    /** Calls {@code flush} after every {@link LaneAccumulator#ROWS_PER_FLUSH} rows, and after the last row. */
    public void visitBlocks(BlockVisitor visitor, Runnable flush) {
        for (int start = 0; start < examples.getRowCount(); start += LaneAccumulator.ROWS_PER_FLUSH) {
            int end = Math.min(start + LaneAccumulator.ROWS_PER_FLUSH, examples.getRowCount());
            for (int group = 0; group < batch.getGroupCount(); group++) {
                for (int firstRow = start; firstRow < end; firstRow += blockSize) {
                    int rowCount = Math.min(blockSize, end - firstRow);
                    examples.copyRows(firstRow, rowCount, group, buffers.examples());
                    visitor.visitBlock(group, firstRow, rowCount);
                }
            }
            flush.run();
        }
    }
}
