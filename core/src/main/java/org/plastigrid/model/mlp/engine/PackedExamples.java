package org.plastigrid.model.mlp.engine;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Examples;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.kernel.Operand;
import org.plastigrid.model.mlp.network.NetworkSpec;

/**
 * Each run's examples in the format that kernels read: inputs, targets and the row weight. If they fit the memory
 * budget, all rows are packed once, and a step only copies them. Otherwise each row is packed when it is needed.
 */
public final class PackedExamples {
    /** 96 MB. */
    private static final long MAX_PREPACKED_FLOAT_COUNT = 24 << 20;

    /** Packing this many rows at a time keeps both the source and the destination in the CPU cache. */
    private static final int ROWS_PER_TILE = 8;

    private final NetworkBatch batch;
    private final List<Examples> examplesByRun;
    private final int floatsPerRow;
    private final @Nullable Operand prepacked;

    /** Prepacked rows may take a sixteenth of one thread's part of {@code budget}. */
    public PackedExamples(NetworkBatch batch, List<Examples> examplesByRun, MemoryBudget budget) {
        this.batch = batch;
        this.examplesByRun = examplesByRun;
        floatsPerRow = countFloatsPerRow(batch.getLayout());
        int rowCount = getRowCount();
        int rowStride = batch.getGroupCount() * floatsPerRow;
        long maxFloatCount = Math.min(MAX_PREPACKED_FLOAT_COUNT, budget.getBytesPerThread() / 16 / Float.BYTES);
        prepacked = (long) rowCount * rowStride <= maxFloatCount ? batch.allocate(rowCount, rowStride) : null;
        if (prepacked != null) {
            for (int fromRow = 0; fromRow < rowCount; fromRow += ROWS_PER_TILE) {
                for (int run = 0; run < batch.getRunCount(); run++) {
                    int offset = batch.getRunOffset(new Operand(prepacked.getRowOffset(fromRow), floatsPerRow), run);
                    packRows(run, fromRow, Math.min(fromRow + ROWS_PER_TILE, rowCount), offset, rowStride);
                }
            }
        }
    }

    /** The size of one row of one lane group. */
    static int countFloatsPerRow(WeightLayout layout) {
        return layout.getWidth(layout.getSizes().getInputCount(0))
                + layout.getWidth(layout.getSizes().getOutputCount())
                + LANE_COUNT;
    }

    public int getRowCount() {
        return examplesByRun.getFirst().getRowCount();
    }

    /** All rows, each holding the lane groups in order; null if they exceed the memory budget. */
    public @Nullable Operand getPrepacked() {
        return prepacked;
    }

    /** Copies {@code rowCount} consecutive rows of one lane group to {@code destination}. */
    void copyRows(int firstRow, int rowCount, int group, Operand destination) {
        if (prepacked != null && batch.getGroupCount() == 1) {
            batch.getMemory()
                    .copyWithin(prepacked.getRowOffset(firstRow), destination.offset(), rowCount * floatsPerRow);
            return;
        }
        for (int row = 0; row < rowCount; row++) {
            copyRow(firstRow + row, group, 1, destination.getRowOffset(row));
        }
    }

    /** Copies the rows {@code order[fromIndex]} to {@code order[toIndex - 1]}. The batch must have one lane group. */
    public void gatherRows(int[] order, int fromIndex, int toIndex, Operand destination) {
        for (int index = fromIndex; index < toIndex; index++) {
            copyRow(order[index], 0, 1, destination.getRowOffset(index - fromIndex));
        }
    }

    /** Copies one row of {@code groupCount} consecutive lane groups to {@code destinationOffset}. */
    public void copyRow(int row, int firstGroup, int groupCount, int destinationOffset) {
        if (prepacked != null) {
            batch.getMemory()
                    .copyWithin(
                            prepacked.getRowOffset(row) + firstGroup * floatsPerRow,
                            destinationOffset,
                            groupCount * floatsPerRow);
            return;
        }
        int runsPerGroup = batch.getLayout().getRunsPerGroup();
        Operand destination = new Operand(destinationOffset - firstGroup * floatsPerRow, floatsPerRow);
        int endRun = Math.min(batch.getRunCount(), (firstGroup + groupCount) * runsPerGroup);
        for (int run = firstGroup * runsPerGroup; run < endRun; run++) {
            packRows(run, row, row + 1, batch.getRunOffset(destination, run), 0);
        }
    }

    private void packRows(int run, int fromRow, int toRow, int firstOffset, int rowStride) {
        Examples examples = examplesByRun.get(run);
        NetworkSpec network = batch.getNetwork(run);
        float[] array = batch.getMemory().getArray();
        float[] inputs = examples.inputs().values();
        int inputCount = examples.inputs().columns();
        int outputCount = network.sizes().getOutputCount();
        int unitStride = batch.getLayout().getUnitStride();
        int targetOffset = batch.getLayout().getWidth(inputCount);
        int weightOffset = floatsPerRow - LANE_COUNT;
        for (int row = fromRow, offset = firstOffset; row < toRow; row++, offset += rowStride) {
            if (unitStride == 1) {
                System.arraycopy(inputs, row * inputCount, array, offset, inputCount);
                Arrays.fill(array, offset + weightOffset, offset + floatsPerRow, examples.weights()[row]);
            } else {
                for (int input = 0; input < inputCount; input++) {
                    array[offset + input * LANE_COUNT] = inputs[row * inputCount + input];
                }
                array[offset + weightOffset] = examples.weights()[row];
            }
            for (int unit = 0; unit < outputCount; unit++) {
                array[offset + targetOffset + unit * unitStride] = network.encodeTarget(examples.targets()[row], unit);
            }
        }
    }
}
