package org.plastigrid.model.mlp.engine;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.ArrayList;
import java.util.List;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.MatrixView;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.Product;
import org.plastigrid.kernel.Variable;

/**
 * Binds the kernels of a training step: {@link #bindForward}, the {@link LossKernels}, {@link #bindBackward} and
 * {@link #bindGradient}. Nothing here runs a kernel.
 *
 * @param rowCount how many rows of {@code buffers} the kernels process
 * @param group the lane group that all rows belong to, or {@link #ALL_GROUPS}
 */
public record Backpropagation(NetworkBatch batch, ActivationBuffers buffers, int rowCount, int group) {
    /** The buffers hold one example, with a row per lane group. */
    private static final int ALL_GROUPS = -1;

    /** Decides where a block of the negative gradient is stored or added. */
    interface GradientSink {
        /** Returns the kernels for {@code block}, whose offset is relative to the lane group's weights. */
        List<Kernel> bind(Product negativeGradient, Operand block);
    }

    /** A pass of one example through every lane group, with new buffers. */
    public static Backpropagation ofAllGroups(NetworkBatch batch) {
        return new Backpropagation(
                batch, ActivationBuffers.allocate(batch, batch.getGroupCount()), batch.getGroupCount(), ALL_GROUPS);
    }

    /** Returns the kernels that compute every layer's outputs and derivatives. */
    public List<Kernel> bindForward() {
        List<Kernel> kernels = new ArrayList<>();
        for (int layer = 0; layer < batch.getSizes().getLayerCount(); layer++) {
            kernels.addAll(createForwardProduct(layer).bindAdd(getBiases(layer), buffers.getDeltas(layer)));
            kernels.addAll(bindActivation(layer));
        }
        return kernels;
    }

    /** Returns the kernels that propagate the output layer's deltas to every hidden layer. */
    public List<Kernel> bindBackward() {
        List<Kernel> kernels = new ArrayList<>();
        for (int layer = batch.getSizes().getLayerCount() - 1; layer > 0; layer--) {
            kernels.addAll(createBackwardProduct(layer).bindMultiply(buffers.getDeltas(layer - 1)));
            kernels.addAll(bindSoftmaxJacobian(layer - 1));
        }
        return kernels;
    }

    /**
     * Returns the kernels for the negative gradient of one lane group: for each weight, the sum over the rows of
     * {@code input * delta}.
     *
     * @param ones a vector of ones per row, as the input of the biases
     */
    List<Kernel> bindGradient(Operand ones, GradientSink sink) {
        WeightLayout layout = batch.getLayout();
        List<Kernel> kernels = new ArrayList<>();
        for (int layer = 0; layer < batch.getSizes().getLayerCount(); layer++) {
            Operand inputs = buffers.getInputs(layer);
            Operand deltas = buffers.getDeltas(layer);
            int inputCount = batch.getSizes().getInputCount(layer);
            int unitCount = batch.getSizes().getUnitCount(layer);
            kernels.addAll(
                    bindOuterProducts(inputs, inputCount, deltas, unitCount, layout.getMatrixOffset(layer), sink));
            kernels.addAll(bindOuterProducts(ones, 1, deltas, unitCount, layout.getBiasOffset(layer), sink));
            if (layout.hasTranspose(layer)) {
                kernels.addAll(bindOuterProducts(
                        deltas, unitCount, inputs, inputCount, layout.getTransposeOffset(layer), sink));
            }
        }
        return kernels;
    }

    /** The sum over the rows of the outer product of {@code left} and {@code right}. */
    private List<Kernel> bindOuterProducts(
            Operand left, int leftCount, Operand right, int rightCount, int blockOffset, GradientSink sink) {
        int width = batch.getLayout().getWidth(rightCount);
        Product product = new Product(
                leftCount,
                width / LANE_COUNT,
                rowCount,
                viewByUnit(left).transpose(),
                hasUnitsInLanes(),
                MatrixView.of(right, LANE_COUNT));
        return sink.bind(product, new Operand(blockOffset, width));
    }

    /** {@code inputs x weights}. */
    public Product createForwardProduct(int layer) {
        int width = batch.getLayout().getWidth(batch.getSizes().getUnitCount(layer));
        MatrixView weights = viewWeights(batch.getLayout().getMatrixOffset(layer), width);
        return createProduct(buffers.getInputs(layer), batch.getSizes().getInputCount(layer), weights, width);
    }

    /** {@code deltas x transpose(weights)}. */
    public Product createBackwardProduct(int layer) {
        WeightLayout layout = batch.getLayout();
        int unitCount = batch.getSizes().getUnitCount(layer);
        int width = layout.getWidth(batch.getSizes().getInputCount(layer));
        MatrixView transposedWeights = layout.hasTranspose(layer)
                ? viewWeights(layout.getTransposeOffset(layer), width)
                : viewWeights(layout.getMatrixOffset(layer), layout.getWidth(unitCount))
                        .transpose();
        return createProduct(buffers.getDeltas(layer), unitCount, transposedWeights, width);
    }

    private Product createProduct(Operand left, int depth, MatrixView weights, int resultWidth) {
        int weightStride = expandToRows(batch.getWeights()).stride();
        return new Product(
                rowCount, resultWidth / LANE_COUNT, depth, viewByUnit(left), hasUnitsInLanes(), weights, weightStride);
    }

    private MatrixView viewByUnit(Operand values) {
        return MatrixView.of(values, batch.getLayout().getUnitStride());
    }

    private MatrixView viewWeights(int matrixOffset, int width) {
        return new MatrixView(expandToRows(batch.getWeights()).offset() + matrixOffset, width, LANE_COUNT);
    }

    public Operand getBiases(int layer) {
        return expandToRows(batch.getWeights()).shiftBy(batch.getLayout().getBiasOffset(layer));
    }

    /** Returns the kernels that compute a layer's outputs and derivatives from its net inputs. */
    public List<Kernel> bindActivation(int layer) {
        List<Kernel> kernels = new ArrayList<>();
        for (MaskedActivation activation : batch.getActivations(layer)) {
            kernels.add(activation.bind(this, layer));
        }
        if (isSoftmax(layer)) {
            kernels.addAll(SoftmaxKernels.bindNormalisation(this, layer));
        }
        return kernels;
    }

    /** Returns the kernels that complete the deltas of a hidden softmax layer, and none for any other layer. */
    public List<Kernel> bindSoftmaxJacobian(int layer) {
        return isSoftmax(layer) ? SoftmaxKernels.bindJacobian(this, layer) : List.of();
    }

    /** All networks of a batch have softmax in the same layers. */
    private boolean isSoftmax(int layer) {
        return batch.getNetwork(0).activations().get(layer).isSoftmax();
    }

    /** Returns the kernel that applies {@code formula} element-wise to the units of {@code layer}, in every row. */
    Kernel bindOverUnits(int layer, Formula formula, Variable.Binding... bindings) {
        return formula.bind(
                rowCount, batch.getLayout().getWidth(batch.getSizes().getUnitCount(layer)) / LANE_COUNT, bindings);
    }

    /** Returns the kernel that applies {@code reduction} to the units of {@code layer} one at a time, in every row. */
    public Kernel bindReduction(int layer, UnitReduction reduction, Variable.Binding... bindings) {
        Formula formula = hasUnitsInLanes() ? reduction.unitPerLane() : reduction.runPerLane();
        return formula.bind(rowCount, batch.getSizes().getUnitCount(layer), bindings);
    }

    /** Converts an operand that has a row per lane group to one that has a row per row of this pass. */
    public Operand expandToRows(Operand perGroup) {
        return group == ALL_GROUPS ? perGroup : new Operand(perGroup.getRowOffset(group), 0);
    }

    private boolean hasUnitsInLanes() {
        return !batch.getLayout().isRunPerLane();
    }
}
