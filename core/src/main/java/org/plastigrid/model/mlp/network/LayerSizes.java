package org.plastigrid.model.mlp.network;

import java.util.ArrayList;
import java.util.List;

/**
 * The dimensions of a network. Layers are indexed from 0, and the inputs are not a layer.
 *
 * <p>The <em>canonical order</em> of the weights is layer by layer. Each layer is a row-major matrix with a row per
 * input, then a row of biases, and a column per unit.
 *
 * @param sizes the input count, then the unit count of each layer
 */
public record LayerSizes(List<Integer> sizes) {
    public static LayerSizes of(int inputCount, List<Integer> hiddenSizes, int outputCount) {
        List<Integer> sizes = new ArrayList<>(hiddenSizes);
        sizes.addFirst(inputCount);
        sizes.addLast(outputCount);
        return new LayerSizes(List.copyOf(sizes));
    }

    public int getLayerCount() {
        return sizes.size() - 1;
    }

    public int getInputCount(int layer) {
        return sizes.get(layer);
    }

    public int getUnitCount(int layer) {
        return sizes.get(layer + 1);
    }

    public int getOutputCount() {
        return sizes.getLast();
    }

    /** The number of weights, including biases. */
    public long getWeightCount() {
        long count = 0;
        for (int layer = 0; layer < getLayerCount(); layer++) {
            count += (getInputCount(layer) + 1L) * getUnitCount(layer);
        }
        return count;
    }
}
