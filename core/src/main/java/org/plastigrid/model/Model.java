package org.plastigrid.model;

import java.util.Map;
import org.plastigrid.data.Matrix;
import org.plastigrid.evaluation.Metric;

/**
 * A trained model, which maps preprocessed inputs to outputs. See also {@link OnnxExportable} and
 * {@link CodebookModel}.
 */
public interface Model {
    /**
     * Returns a row of outputs per row of inputs, on the scale of the training targets. A regression has one column. A
     * classification has a column per class, and the first maximum is the predicted class. Unlabelled data has one
     * column, the index of the best-matching unit.
     */
    Matrix predict(Matrix inputs);

    /** Returns the metrics that need no targets, such as the quantization error. Non-finite values are omitted. */
    default Map<Metric, Double> computeMetrics(Matrix inputs) {
        return Map.of();
    }

    /** All learned values, by their names in a model file. */
    Map<String, Matrix> getArrays();
}
