package org.plastigrid.model.mlp.network;

import java.util.List;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Task;

/** A multilayer perceptron for one data set, without its weights. */
public record NetworkSpec(DatasetShape datasetShape, LayerSizes sizes, List<Activation> activations, double steepness) {
    /** Takes {@code inputCount} from the run's prepared rows, because {@code datasetShape} only estimates it. */
    public static NetworkSpec of(NetworkOptions options, DatasetShape datasetShape, int inputCount) {
        int outputCount =
                countOutputUnits(datasetShape, options.activations().getLast().isSoftmax());
        return new NetworkSpec(
                datasetShape,
                LayerSizes.of(inputCount, options.hiddenSizes(), outputCount),
                options.activations(),
                options.steepness());
    }

    /** One unit for a regression, or for two classes without softmax; otherwise one unit per class. */
    public static int countOutputUnits(DatasetShape datasetShape, boolean isSoftmax) {
        return datasetShape.task() == Task.REGRESSION || (datasetShape.classCount() == 2 && !isSoftmax)
                ? 1
                : datasetShape.classCount();
    }

    /** A softmax output is trained on the cross-entropy, and any other on the squared error. */
    public boolean usesCrossEntropy() {
        return activations.getLast().isSoftmax();
    }

    /** The target of output {@code unit} for an example whose class index or regression value is {@code target}. */
    public float encodeTarget(float target, int unit) {
        if (datasetShape.task() == Task.REGRESSION) {
            return target;
        }
        return (int) target == (sizes.getOutputCount() == 1 ? datasetShape.positiveClass() : unit) ? 1 : 0;
    }
}
