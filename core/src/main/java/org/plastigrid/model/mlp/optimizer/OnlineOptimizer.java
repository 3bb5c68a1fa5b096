package org.plastigrid.model.mlp.optimizer;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.LearningProduct;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.Product;
import org.plastigrid.model.mlp.engine.ActivationBuffers;
import org.plastigrid.model.mlp.engine.Backpropagation;
import org.plastigrid.model.mlp.engine.LossKernels;

/**
 * Applies a {@link StochasticUpdateRule} after every row. The update for one row is fused with the forward pass of the
 * next, so each weight is loaded once per step. The passes therefore run one row ahead of the updates, and alternate
 * between two sets of buffers.
 */
final class OnlineOptimizer extends StochasticOptimizer {
    /**
     * @param kernels all kernels of the step
     * @param inputKernels those that read the example's inputs
     * @param lossKernel the one that reads its targets and row weight
     */
    private record StepKernels(ActivationBuffers buffers, Kernel[] kernels, Kernel[] inputKernels, Kernel lossKernel) {}

    private final Operand gradientScale;
    private final StepKernels[] steps;

    /** Read without copying. Null if the rows are not prepacked, or if posterior weighting overwrites their weights. */
    private final @Nullable Operand prepackedRows;

    private int stepIndex = 1;
    private int previousRow;
    private int[] rowOrder;

    OnlineOptimizer(RunGroup group, StochasticUpdateRule rule) {
        super(group, rule);
        gradientScale = group.allocatePerRun(rule::getGradientScale);
        Backpropagation evenPass = Backpropagation.ofAllGroups(batch);
        Backpropagation oddPass = Backpropagation.ofAllGroups(batch);
        steps = new StepKernels[] {bindStep(evenPass, oddPass.buffers()), bindStep(oddPass, evenPass.buffers())};
        prepackedRows = group.hasPosteriorWeighting() ? null : group.examples().getPrepacked();
        rowOrder = createRowOrder(group.completedEpochCount() + 1, group.getRowCount());
        previousRow = rowOrder[0];
        // The first row has no pending update to fuse with.
        List<Kernel> firstPass = new ArrayList<>(evenPass.bindForward());
        firstPass.addAll(bindOutputDeltas(evenPass, gradientScale));
        firstPass.addAll(evenPass.bindBackward());
        group.examples()
                .copyRow(
                        previousRow,
                        0,
                        batch.getGroupCount(),
                        evenPass.buffers().examples().offset());
        Kernel.runAll(Kernel.toArray(firstPass), batch.getMemory());
    }

    /**
     * Binds the update for the row in {@code previous}, and the computation of the deltas for the row in {@code pass}.
     */
    private StepKernels bindStep(Backpropagation pass, ActivationBuffers previous) {
        ActivationBuffers buffers = pass.buffers();
        int layerCount = batch.getSizes().getLayerCount();
        List<Kernel> kernels = new ArrayList<>(schedule.getKernels());
        List<Kernel> inputKernels = List.of();
        for (int layer = 0; layer < layerCount; layer++) {
            List<Kernel> netInputKernels = fuseUpdate(
                            pass.createForwardProduct(layer), previous.getInputs(layer), previous.getDeltas(layer))
                    .bindAdd(pass.getBiases(layer), buffers.getDeltas(layer));
            inputKernels = layer == 0 ? netInputKernels : inputKernels;
            kernels.addAll(netInputKernels);
            kernels.addAll(pass.bindActivation(layer));
        }
        kernels.addAll(bindOutputDeltas(pass, gradientScale));
        Kernel lossKernel = kernels.getLast();
        for (int layer = layerCount - 1; layer > 0; layer--) {
            Product product = pass.createBackwardProduct(layer);
            Operand deltas = buffers.getDeltas(layer - 1);
            kernels.addAll(
                    batch.getLayout().hasTranspose(layer)
                            ? fuseUpdate(product, previous.getDeltas(layer), previous.getInputs(layer))
                                    .bindMultiply(deltas)
                            : product.bindMultiply(deltas));
            kernels.addAll(pass.bindSoftmaxJacobian(layer - 1));
        }
        return new StepKernels(buffers, Kernel.toArray(kernels), Kernel.toArray(inputKernels), lossKernel);
    }

    private LearningProduct fuseUpdate(Product product, Operand previousInputs, Operand previousDeltas) {
        return new LearningProduct(product, previousInputs, previousDeltas, rule, batch.getStateStride(), coefficients);
    }

    @Override
    public double[] trainEpoch(int epoch) {
        for (int index = 1; index < rowOrder.length; index++) {
            trainRow(rowOrder[index]);
            flushSumsIfDue(index, index + 1);
        }
        double[] errors = drainErrors();
        // The first row of the next epoch applies this epoch's last update.
        rowOrder = createRowOrder(epoch + 1, rowOrder.length);
        trainRow(rowOrder[0]);
        flushTinyStates();
        return errors;
    }

    private void trainRow(int row) {
        StepKernels step = steps[stepIndex];
        if (prepackedRows == null) {
            group.examples()
                    .copyRow(
                            row,
                            0,
                            batch.getGroupCount(),
                            step.buffers.examples().offset());
        } else {
            int rowOffset = prepackedRows.getRowOffset(row);
            for (Kernel kernel : step.inputKernels) {
                LearningProduct.rebindInputs(kernel, rowOffset, prepackedRows.getRowOffset(previousRow));
            }
            LossKernels.rebindExample(step.lossKernel, step.buffers, rowOffset);
        }
        Kernel.runAll(step.kernels, batch.getMemory());
        previousRow = row;
        stepIndex ^= 1;
    }
}
