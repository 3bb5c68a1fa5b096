package org.plastigrid.model.mlp.engine;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import org.plastigrid.kernel.CpuFeatures;
import org.plastigrid.model.mlp.network.LayerSizes;

/**
 * The offsets of the weights within one <em>lane group</em>, which is the set of runs that share each vector. A
 * vector's lanes hold either one unit of several runs, which suits narrow networks, or several units of one run, which
 * suits wide ones. Both layouts add in the same order, so the choice changes no bit.
 *
 * <p>With units in the lanes, backpropagation needs the transposed weights of each layer after the first. That
 * <em>transpose</em> receives the same updates as the weights, and so stays equal to them.
 */
public final class WeightLayout {
    private final LayerSizes sizes;
    private final boolean isRunPerLane;
    private final int[] matrixOffsets;
    private final int[] transposeOffsets;
    private final int[] biasOffsets;
    private final int floatCount;
    private final int[] weightOffsets;
    private final int[] transposedWeightOffsets;

    public WeightLayout(LayerSizes sizes, boolean isRunPerLane) {
        this.sizes = sizes;
        this.isRunPerLane = isRunPerLane;
        int layerCount = sizes.getLayerCount();
        matrixOffsets = new int[layerCount];
        transposeOffsets = new int[layerCount];
        biasOffsets = new int[layerCount];
        int end = 0;
        for (int layer = 0; layer < layerCount; layer++) {
            int inputCount = sizes.getInputCount(layer);
            int unitCount = sizes.getUnitCount(layer);
            matrixOffsets[layer] = end;
            transposeOffsets[layer] = end + inputCount * getWidth(unitCount);
            end = transposeOffsets[layer] + (hasTranspose(layer) ? unitCount * getWidth(inputCount) : 0);
        }
        for (int layer = 0; layer < layerCount; layer++) {
            biasOffsets[layer] = end;
            end += getWidth(sizes.getUnitCount(layer));
        }
        floatCount = end;
        weightOffsets = new int[(int) sizes.getWeightCount()];
        transposedWeightOffsets = new int[weightOffsets.length];
        computeWeightOffsets();
    }

    private void computeWeightOffsets() {
        int index = 0;
        for (int layer = 0; layer < sizes.getLayerCount(); layer++) {
            int inputCount = sizes.getInputCount(layer);
            int unitCount = sizes.getUnitCount(layer);
            int transposeWidth = getWidth(inputCount);
            for (int input = 0; input <= inputCount; input++) {
                int rowOffset =
                        input == inputCount ? biasOffsets[layer] : matrixOffsets[layer] + input * getWidth(unitCount);
                boolean isTransposed = input < inputCount && hasTranspose(layer);
                for (int unit = 0; unit < unitCount; unit++, index++) {
                    weightOffsets[index] = rowOffset + unit * getUnitStride();
                    transposedWeightOffsets[index] = isTransposed
                            ? transposeOffsets[layer] + unit * transposeWidth + input
                            : weightOffsets[index];
                }
            }
        }
    }

    LayerSizes getSizes() {
        return sizes;
    }

    boolean isRunPerLane() {
        return isRunPerLane;
    }

    int getRunsPerGroup() {
        return isRunPerLane ? LANE_COUNT : 1;
    }

    /** The distance in floats between the values of consecutive units. */
    int getUnitStride() {
        return getRunsPerGroup();
    }

    /** The number of floats that hold one value for each of {@code unitCount} units. */
    int getWidth(int unitCount) {
        return isRunPerLane ? unitCount * LANE_COUNT : CpuFeatures.padToLanes(unitCount);
    }

    public boolean hasTranspose(int layer) {
        return !isRunPerLane && layer > 0;
    }

    /** The offset of a layer's weight matrix, which has a row per input. */
    int getMatrixOffset(int layer) {
        return matrixOffsets[layer];
    }

    /** The offset of a layer's transposed weight matrix, which has a row per unit. */
    int getTransposeOffset(int layer) {
        return transposeOffsets[layer];
    }

    /** All biases follow all weights, so {@code getBiasOffset(0)} is the end of the weights. */
    public int getBiasOffset(int layer) {
        return biasOffsets[layer];
    }

    /** The size of one lane group. */
    public int getFloatCount() {
        return floatCount;
    }

    /** The offset of each weight, in the canonical order of {@link LayerSizes}. The array is not copied. */
    public int[] getWeightOffsets() {
        return weightOffsets;
    }

    /** The offset of each weight in its layer's transpose, or its ordinary offset if it is not transposed. */
    int[] getTransposedWeightOffsets() {
        return transposedWeightOffsets;
    }
}
