package org.plastigrid.model.mlp.engine;

import java.util.List;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.Task;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.kernel.Operand;
import org.plastigrid.model.mlp.network.LayerSizes;
import org.plastigrid.model.mlp.network.NetworkSpec;

/** The forward pass of one trained network, with its own memory. It is not thread-safe. */
public final class NetworkPredictor {
    private static final int BLOCK_SIZE = BlockKernelCache.MAX_BLOCK_SIZE;

    private final NetworkSpec network;
    private final KernelMemory memory;
    private final ActivationBuffers buffers;
    private final Kernel[] forward;

    /** @param weights in the canonical order of {@link LayerSizes} */
    public NetworkPredictor(NetworkSpec network, float[] weights) {
        this.network = network;
        WeightLayout layout = new WeightLayout(network.sizes(), false);
        // Four spare rows cover the batch's padding and per-run operands.
        memory = KernelMemory.ofCapacity(
                layout.getFloatCount() + (BLOCK_SIZE + 4) * ActivationBuffers.countFloatsPerRow(layout));
        NetworkBatch batch = new NetworkBatch(memory, layout, List.of(network), 1);
        buffers = ActivationBuffers.allocate(batch, BLOCK_SIZE);
        batch.writeRun(batch.getWeights(), 0, weights);
        forward = Kernel.toArray(new Backpropagation(batch, buffers, BLOCK_SIZE, 0).bindForward());
    }

    /** Returns one column for a regression, and otherwise a column per class, even if two classes share one unit. */
    public Matrix predict(Matrix inputs) {
        DatasetShape datasetShape = network.datasetShape();
        Matrix outputs =
                new Matrix(inputs.rows(), datasetShape.task() == Task.REGRESSION ? 1 : datasetShape.classCount());
        int inputCount = network.sizes().getInputCount(0);
        int unitCount = network.sizes().getOutputCount();
        int positiveClass = datasetShape.positiveClass();
        Operand unitOutputs = buffers.getNetworkOutputs();
        for (int firstRow = 0; firstRow < inputs.rows(); firstRow += BLOCK_SIZE) {
            // The kernels always process a full block. The surplus outputs of the last block are ignored.
            int rowCount = Math.min(BLOCK_SIZE, inputs.rows() - firstRow);
            for (int row = 0; row < rowCount; row++) {
                memory.copyFrom(
                        inputs.values(),
                        (firstRow + row) * inputCount,
                        buffers.examples().getRowOffset(row),
                        inputCount);
            }
            Kernel.runAll(forward, memory);
            for (int row = 0; row < rowCount; row++) {
                if (unitCount == outputs.columns()) {
                    memory.copyTo(
                            unitOutputs.getRowOffset(row), outputs.values(), (firstRow + row) * unitCount, unitCount);
                } else {
                    float output = memory.get(unitOutputs.getRowOffset(row));
                    outputs.set(firstRow + row, positiveClass, output);
                    outputs.set(firstRow + row, 1 - positiveClass, 1 - output);
                }
            }
        }
        return outputs;
    }
}
