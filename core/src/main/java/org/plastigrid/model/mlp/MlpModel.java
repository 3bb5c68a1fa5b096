package org.plastigrid.model.mlp;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.Task;
import org.plastigrid.model.InferenceOp;
import org.plastigrid.model.ModelArrays;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.model.OnnxExportable;
import org.plastigrid.model.mlp.engine.NetworkPredictor;
import org.plastigrid.model.mlp.network.Activation;
import org.plastigrid.model.mlp.network.LayerSizes;
import org.plastigrid.model.mlp.network.NetworkOptions;
import org.plastigrid.model.mlp.network.NetworkSpec;
import org.plastigrid.parameter.Configuration;

/**
 * A trained multilayer perceptron. Its arrays are {@code layer_1}, {@code layer_2}...: a row per input, then the
 * biases.
 */
public final class MlpModel implements OnnxExportable {
    private final NetworkSpec network;
    private final float[] weights;

    /** @param weights in the canonical order of {@link LayerSizes} */
    MlpModel(NetworkSpec network, float[] weights) {
        this.network = network;
        this.weights = weights;
    }

    /** As {@link ModelFamily#restore}, for a network with no hidden layer. */
    public static MlpModel restoreOutputLayer(
            Configuration configuration, DatasetShape shape, Map<String, Matrix> arrays) {
        return restore(NetworkParameters.parseOutputLayer(configuration), shape, arrays);
    }

    /** As {@link #restoreOutputLayer}, for a family that declares neither {@code targets} nor {@code steepness}. */
    public static MlpModel restoreDefaultOutputLayer(
            Configuration configuration, DatasetShape shape, Map<String, Matrix> arrays) {
        return restore(NetworkParameters.parseDefaultOutputLayer(configuration), shape, arrays);
    }

    static MlpModel restore(NetworkOptions options, DatasetShape shape, Map<String, Matrix> arrays) {
        NetworkSpec network = NetworkSpec.of(options, shape, shape.inputCount());
        LayerSizes sizes = network.sizes();
        // Check the dimensions before allocating, so that the size of the stored arrays bounds the allocation.
        List<Matrix> layers = IntStream.range(0, sizes.getLayerCount())
                .mapToObj(layer -> ModelArrays.requireMatrix(
                        arrays, getArrayName(layer), sizes.getInputCount(layer) + 1L, sizes.getUnitCount(layer)))
                .toList();
        FloatBuffer weights = FloatBuffer.allocate(Math.toIntExact(sizes.getWeightCount()));
        layers.forEach(layer -> weights.put(layer.values()));
        return new MlpModel(network, weights.array());
    }

    private static String getArrayName(int layer) {
        return "layer_" + (layer + 1);
    }

    float[] getWeights() {
        return weights;
    }

    @Override
    public Matrix predict(Matrix inputs) {
        return new NetworkPredictor(network, weights).predict(inputs);
    }

    @Override
    public Map<String, Matrix> getArrays() {
        Map<String, Matrix> arrays = new LinkedHashMap<>();
        LayerSizes sizes = network.sizes();
        for (int layer = 0, start = 0; layer < sizes.getLayerCount(); layer++) {
            int rowCount = sizes.getInputCount(layer) + 1;
            int end = start + rowCount * sizes.getUnitCount(layer);
            arrays.put(
                    getArrayName(layer),
                    new Matrix(rowCount, sizes.getUnitCount(layer), Arrays.copyOfRange(weights, start, end)));
            start = end;
        }
        return arrays;
    }

    @Override
    public List<InferenceOp> getInferenceOps() {
        List<Matrix> layers = List.copyOf(getArrays().values());
        List<InferenceOp> ops = new ArrayList<>();
        for (int layer = 0; layer < layers.size(); layer++) {
            Activation activation = network.activations().get(layer);
            ops.add(new InferenceOp.Affine(layers.get(layer)));
            ops.add(new InferenceOp.Elementwise(netInput -> activation
                    .function()
                    .value()
                    .apply(netInput.times(network.steepness()))
                    .times(activation.scale())
                    .plus(activation.offset())));
            if (activation.isSoftmax()) {
                ops.add(new InferenceOp.Softmax());
            }
        }
        if (network.datasetShape().task() == Task.CLASSIFICATION
                && network.sizes().getOutputCount() == 1) {
            ops.add(InferenceOp.Affine.ofBinaryOutput(network.datasetShape().positiveClass()));
        }
        return ops;
    }
}
