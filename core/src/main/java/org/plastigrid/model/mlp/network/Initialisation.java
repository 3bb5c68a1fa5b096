package org.plastigrid.model.mlp.network;

import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.function.TransferFunction.Interval;
import org.plastigrid.input.Keyed;

/**
 * The values of the key {@code init}. All methods and transfer functions transform the same uniform samples, so that
 * comparisons between them are paired.
 */
public enum Initialisation implements Keyed {
    /** Glorot and Bengio 2010. */
    GLOROT("glorot"),
    UNIFORM("uniform"),
    /** Nguyen and Widrow 1990, as in MATLAB's newff. */
    NGUYEN_WIDROW("nguyen_widrow");

    private final String key;

    Initialisation(String key) {
        this.key = key;
    }

    @Override
    public String getKey() {
        return key;
    }

    /** Returns the initial weights in the canonical order of {@link LayerSizes}. */
    public float[] createWeights(NetworkSpec network, Matrix inputs, RandomStreams randomStreams) {
        LayerSizes sizes = network.sizes();
        float[] weights = new float[(int) sizes.getWeightCount()];
        int weightIndex = 0;
        for (int layer = 0; layer < sizes.getLayerCount(); layer++) {
            UniformRandomProvider random = randomStreams.createStream("weights " + layer);
            double[][] matrix = new double[sizes.getInputCount(layer) + 1][sizes.getUnitCount(layer)];
            for (double[] row : matrix) {
                Arrays.setAll(row, _ -> 2 * random.nextDouble() - 1);
            }
            Interval activeRange = network.activations().get(layer).function().activeRange();
            if (this == GLOROT) {
                applyGlorot(matrix);
            } else if (this == NGUYEN_WIDROW && activeRange.isBounded()) {
                applyNguyenWidrow(matrix, computeInputRanges(network, layer, inputs), activeRange);
            }
            for (double[] row : matrix) {
                for (double weight : row) {
                    weights[weightIndex++] = (float) weight;
                }
            }
        }
        return weights;
    }

    private static void applyGlorot(double[][] matrix) {
        int inputCount = matrix.length - 1;
        double limit = Math.sqrt(6.0 / (inputCount + matrix[0].length));
        for (double[] row : matrix) {
            Arrays.setAll(row, unit -> row[unit] * limit);
        }
        Arrays.fill(matrix[inputCount], 0);
    }

    private static void applyNguyenWidrow(double[][] matrix, Interval[] inputRanges, Interval activeRange) {
        int unitCount = matrix[0].length;
        long varyingInputCount =
                Arrays.stream(inputRanges).filter(range -> range.getWidth() > 0).count();
        double norm = varyingInputCount == 0 ? 0 : 0.7 * StrictMath.pow(unitCount, 1.0 / varyingInputCount);
        double halfWidth = activeRange.getWidth() / 2;
        for (int unit = 0; unit < unitCount; unit++) {
            double sumOfSquares = 0;
            double firstNonZero = 0;
            for (int input = 0; input < inputRanges.length; input++) {
                double sample = inputRanges[input].getWidth() > 0 ? matrix[input][unit] : 0;
                sumOfSquares += sample * sample;
                firstNonZero = firstNonZero == 0 ? sample : firstNonZero;
            }
            double unscaledBias =
                    unitCount == 1 ? 0 : norm * (2.0 * unit / (unitCount - 1) - 1) * Math.signum(firstNonZero);
            double bias = unscaledBias * halfWidth + activeRange.low() + halfWidth;
            for (int input = 0; input < inputRanges.length; input++) {
                Interval range = inputRanges[input];
                double weight = range.getWidth() > 0
                        ? matrix[input][unit] / Math.sqrt(sumOfSquares) * norm * halfWidth * 2 / range.getWidth()
                        : 0;
                matrix[input][unit] = weight;
                bias -= weight * (range.low() + range.high()) / 2;
            }
            matrix[inputRanges.length][unit] = bias;
        }
    }

    private static Interval[] computeInputRanges(NetworkSpec network, int layer, Matrix inputs) {
        Interval[] ranges = new Interval[network.sizes().getInputCount(layer)];
        if (layer > 0) {
            Interval previous = network.activations().get(layer - 1).function().range();
            Arrays.fill(ranges, new Interval(Math.max(previous.low(), -1), Math.min(previous.high(), 1)));
            return ranges;
        }
        float[] minima = Arrays.copyOf(inputs.values(), ranges.length);
        float[] maxima = minima.clone();
        for (int row = 1; row < inputs.rows(); row++) {
            for (int input = 0; input < ranges.length; input++) {
                minima[input] = Math.min(minima[input], inputs.get(row, input));
                maxima[input] = Math.max(maxima[input], inputs.get(row, input));
            }
        }
        Arrays.setAll(ranges, input -> new Interval(minima[input], maxima[input]));
        return ranges;
    }
}
