package org.plastigrid.model.perceptron;

import java.util.List;
import java.util.Map;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Matrix;
import org.plastigrid.function.TransferFunctions;
import org.plastigrid.model.InferenceOp;
import org.plastigrid.model.OnnxExportable;

/** Outputs a one-hot class: by the sign of a single unit for two classes, and otherwise by the maximum net input. */
record ThresholdModel(DatasetShape shape, DenseLayer layer) implements OnnxExportable {
    private static final String ARRAY_NAME = "layer_1";

    static int countUnits(DatasetShape shape) {
        return shape.classCount() == 2 ? 1 : shape.classCount();
    }

    static ThresholdModel restore(DatasetShape shape, Map<String, Matrix> arrays) {
        return new ThresholdModel(shape, DenseLayer.restore(arrays, ARRAY_NAME, shape.inputCount(), countUnits(shape)));
    }

    @Override
    public Matrix predict(Matrix inputs) {
        Matrix outputs = new Matrix(inputs.rows(), shape.classCount());
        for (int row = 0; row < inputs.rows(); row++) {
            int inputOffset = row * inputs.columns();
            int unit = layer.getUnitCount() == 1 ? 0 : layer.findMaxUnit(inputs.values(), inputOffset);
            float netInput = layer.computeNetInput(unit, inputs.values(), inputOffset);
            int label =
                    layer.getUnitCount() > 1 ? unit : netInput >= 0 ? shape.positiveClass() : 1 - shape.positiveClass();
            // A net input that overflowed gives no valid class.
            outputs.set(row, label, Float.isFinite(netInput) ? 1 : Float.NaN);
        }
        return outputs;
    }

    @Override
    public List<InferenceOp> getInferenceOps() {
        InferenceOp netInputs = new InferenceOp.Affine(layer.toInputMajor());
        if (layer.getUnitCount() > 1) {
            return List.of(netInputs, new InferenceOp.Hardmax());
        }
        return List.of(
                netInputs,
                new InferenceOp.Elementwise(
                        TransferFunctions.getByName("hardlim").value()),
                InferenceOp.Affine.ofBinaryOutput(shape.positiveClass()));
    }

    @Override
    public Map<String, Matrix> getArrays() {
        return Map.of(ARRAY_NAME, layer.toInputMajor());
    }
}
