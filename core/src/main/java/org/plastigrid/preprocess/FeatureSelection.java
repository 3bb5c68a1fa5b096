package org.plastigrid.preprocess;

import java.util.Arrays;
import java.util.List;
import org.plastigrid.data.Matrix;

/**
 * The result of forward selection.
 *
 * @param order the input indexes, in order of addition
 * @param errors the validation error after each addition
 * @param selectedCount the length of the prefix of {@code order} that the model uses
 */
public record FeatureSelection(int[] order, double[] errors, int selectedCount) implements DimensionReduction {
    @Override
    public int getWidth() {
        return selectedCount;
    }

    @Override
    public Matrix transform(Matrix inputs) {
        Matrix selected = new Matrix(inputs.rows(), selectedCount);
        for (int row = 0; row < inputs.rows(); row++) {
            for (int index = 0; index < selectedCount; index++) {
                selected.set(row, index, inputs.get(row, order[index]));
            }
        }
        return selected;
    }

    @Override
    public List<String> getOutputNames(List<String> inputNames) {
        return Arrays.stream(order, 0, selectedCount).mapToObj(inputNames::get).toList();
    }
}
