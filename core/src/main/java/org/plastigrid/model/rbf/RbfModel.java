package org.plastigrid.model.rbf;

import java.util.LinkedHashMap;
import java.util.Map;
import org.plastigrid.data.Matrix;
import org.plastigrid.model.Model;

/** A trained RBF network. Its arrays are {@code centres}, {@code widths}, and the output layer's {@code layer_1}. */
record RbfModel(RbfLayer hiddenLayer, Model outputLayer) implements Model {
    static final String CENTRES = "centres";
    static final String WIDTHS = "widths";

    @Override
    public Matrix predict(Matrix inputs) {
        return outputLayer.predict(hiddenLayer.computeActivations(inputs));
    }

    @Override
    public Map<String, Matrix> getArrays() {
        Map<String, Matrix> arrays = new LinkedHashMap<>();
        arrays.put(CENTRES, hiddenLayer.centres());
        arrays.put(WIDTHS, hiddenLayer.widths());
        arrays.putAll(outputLayer.getArrays());
        return arrays;
    }
}
