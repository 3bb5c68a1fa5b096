package org.plastigrid.model.perceptron;

import java.util.Map;
import org.apache.commons.rng.UniformRandomProvider;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.input.ValueType;
import org.plastigrid.model.ModelArrays;
import org.plastigrid.parameter.Parameter;

/**
 * A fully connected layer that is updated one row at a time. {@code weights} has a row per unit, with its bias last.
 */
public record DenseLayer(Matrix weights) {
    /** Declares the grid key for the bound of {@link #createRandom}. */
    public static Parameter.Builder<Double> declareFirstWeights() {
        return Parameter.builder(
                        "first_weights",
                        ValueType.ofNonNegative(),
                        "Initial weights and biases are uniform within plus and minus this.")
                .withDefault(0.5);
    }

    /** Returns a layer whose weights are uniform in {@code -bound..bound}. */
    public static DenseLayer createRandom(int inputCount, int unitCount, double bound, RandomStreams randomStreams) {
        UniformRandomProvider random = randomStreams.createStream("weights 0");
        Matrix weights = new Matrix(unitCount, inputCount + 1);
        for (int index = 0; index < weights.values().length; index++) {
            weights.values()[index] = (float) (bound * (2 * random.nextDouble() - 1));
        }
        return new DenseLayer(weights);
    }

    /** The inverse of {@link #toInputMajor}, for the stored array {@code name}. */
    public static DenseLayer restore(Map<String, Matrix> arrays, String name, int inputCount, int unitCount) {
        return new DenseLayer(transpose(ModelArrays.requireMatrix(arrays, name, inputCount + 1L, unitCount)));
    }

    /** Returns the weights as model files store them: a row per input, then the biases. */
    public Matrix toInputMajor() {
        return transpose(weights);
    }

    private static Matrix transpose(Matrix matrix) {
        Matrix transposed = new Matrix(matrix.columns(), matrix.rows());
        for (int row = 0; row < matrix.rows(); row++) {
            for (int column = 0; column < matrix.columns(); column++) {
                transposed.set(column, row, matrix.get(row, column));
            }
        }
        return transposed;
    }

    public int getUnitCount() {
        return weights.rows();
    }

    /** Returns the net input of {@code unit} for the row that starts at {@code inputs[inputOffset]}. */
    public float computeNetInput(int unit, float[] inputs, int inputOffset) {
        float[] values = weights.values();
        int inputCount = weights.columns() - 1;
        int weightOffset = unit * (inputCount + 1);
        // Four independent sums hide the latency of the additions. Results depend on this order.
        float sum0 = values[weightOffset + inputCount];
        float sum1 = 0;
        float sum2 = 0;
        float sum3 = 0;
        int input = 0;
        for (; input < inputCount - 3; input += 4) {
            sum0 += values[weightOffset + input] * inputs[inputOffset + input];
            sum1 += values[weightOffset + input + 1] * inputs[inputOffset + input + 1];
            sum2 += values[weightOffset + input + 2] * inputs[inputOffset + input + 2];
            sum3 += values[weightOffset + input + 3] * inputs[inputOffset + input + 3];
        }
        for (; input < inputCount; input++) {
            sum0 += values[weightOffset + input] * inputs[inputOffset + input];
        }
        return sum0 + sum1 + (sum2 + sum3);
    }

    /** Returns the first unit with the maximum net input. */
    public int findMaxUnit(float[] inputs, int inputOffset) {
        int maxUnit = 0;
        float maxNetInput = computeNetInput(0, inputs, inputOffset);
        for (int unit = 1; unit < getUnitCount(); unit++) {
            float netInput = computeNetInput(unit, inputs, inputOffset);
            if (netInput > maxNetInput) {
                maxUnit = unit;
                maxNetInput = netInput;
            }
        }
        return maxUnit;
    }

    /** Adds {@code step} times the row to the weights of {@code unit}, and {@code step} to its bias. */
    public void updateUnit(int unit, float step, float[] inputs, int inputOffset) {
        float[] values = weights.values();
        int inputCount = weights.columns() - 1;
        int weightOffset = unit * (inputCount + 1);
        for (int input = 0; input < inputCount; input++) {
            values[weightOffset + input] += step * inputs[inputOffset + input];
        }
        values[weightOffset + inputCount] += step;
    }

    public boolean isFinite() {
        for (float weight : weights.values()) {
            if (!Float.isFinite(weight)) {
                return false;
            }
        }
        return true;
    }
}
