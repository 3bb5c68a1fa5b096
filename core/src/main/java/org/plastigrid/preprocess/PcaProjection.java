package org.plastigrid.preprocess;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.EigenDecompositionSymmetric;
import org.plastigrid.data.Matrix;

/**
 * Principal components, as scikit-learn's PCA gives them: centred, not whitened, and each signed so that its largest
 * loading is positive.
 *
 * @param axes unit vectors, in order of decreasing variance; zero beyond the rank of the training rows
 * @param varianceFractions the fraction of the total variance along each axis
 */
public record PcaProjection(double[] mean, double[] varianceFractions, double[][] axes) implements DimensionReduction {
    /** The limit on min(row count, input count). The time of the eigendecomposition grows with its cube. */
    static final int MAX_MATRIX_SIZE = 2_000;
    /** Inputs are single precision, so a smaller fraction of the variance is rounding error. */
    private static final double MIN_VARIANCE_FRACTION = 1e-13;

    /**
     * The first {@code count} components or, where that is 0, the fewest that explain {@code minFraction} of the
     * variance.
     */
    public static PcaProjection fit(Matrix inputs, int count, double minFraction) {
        double[] mean = new double[inputs.columns()];
        for (int row = 0; row < inputs.rows(); row++) {
            for (int input = 0; input < mean.length; input++) {
                mean[input] += inputs.get(row, input);
            }
        }
        Arrays.setAll(mean, input -> mean[input] / inputs.rows());
        // The Gram matrices of the rows and of the columns have equal non-zero eigenvalues, so use the smaller one.
        boolean isWide = inputs.columns() > inputs.rows();
        double[][] gram = computeGramMatrix(inputs, mean, isWide);
        normaliseGramMatrix(gram);
        EigenDecompositionSymmetric eigen = new EigenDecompositionSymmetric(new Array2DRowRealMatrix(gram, false));
        double[] allFractions = Arrays.stream(eigen.getEigenvalues())
                .map(value -> value - 1 > MIN_VARIANCE_FRACTION ? value - 1 : 0)
                .toArray();
        double[] varianceFractions =
                Arrays.copyOf(allFractions, count > 0 ? count : countRequiredComponents(allFractions, minFraction));
        double[][] axes = new double[varianceFractions.length][mean.length];
        for (int index = 0; index < axes.length && varianceFractions[index] > 0; index++) {
            double[] vector = eigen.getEigenvector(index).toArray();
            axes[index] = normaliseAxis(isWide ? combineRows(inputs, mean, vector) : vector);
        }
        return new PcaProjection(mean, varianceFractions, axes);
    }

    /** The lower triangle of the Gram matrix of the centred columns or, under {@code ofRows}, of the centred rows. */
    private static double[][] computeGramMatrix(Matrix inputs, double[] mean, boolean ofRows) {
        int size = ofRows ? inputs.rows() : inputs.columns();
        double[][] gram = new double[size][size];
        double[] centred = new double[size];
        for (int term = 0; term < (ofRows ? inputs.columns() : inputs.rows()); term++) {
            for (int index = 0; index < size; index++) {
                centred[index] = ofRows ? inputs.get(index, term) - mean[term] : inputs.get(term, index) - mean[index];
            }
            for (int index = 0; index < size; index++) {
                addScaled(gram[index], centred[index], centred, index + 1);
            }
        }
        return gram;
    }

    /** Fills the upper triangle, scales the trace to 1, and adds 1 to each eigenvalue: near 0 the solver can stall. */
    private static void normaliseGramMatrix(double[][] gram) {
        double trace = 0;
        for (int index = 0; index < gram.length; index++) {
            trace += gram[index][index];
        }
        for (int row = 0; row < gram.length; row++) {
            for (int column = 0; column <= row; column++) {
                gram[row][column] = (trace > 0 ? gram[row][column] / trace : 0) + (row == column ? 1 : 0);
                gram[column][row] = gram[row][column];
            }
        }
    }

    private static int countRequiredComponents(double[] varianceFractions, double minFraction) {
        int count = 1;
        for (double cumulative = varianceFractions[0];
                cumulative < minFraction && count < varianceFractions.length && varianceFractions[count] > 0;
                count++) {
            cumulative += varianceFractions[count];
        }
        return count;
    }

    private static double[] combineRows(Matrix inputs, double[] mean, double[] weights) {
        double[] sum = new double[mean.length];
        for (int row = 0; row < weights.length; row++) {
            for (int input = 0; input < sum.length; input++) {
                sum[input] += weights[row] * (inputs.get(row, input) - mean[input]);
            }
        }
        return sum;
    }

    private static double[] normaliseAxis(double[] vector) {
        double squares = 0;
        double largest = 0;
        for (double value : vector) {
            squares += value * value;
            largest = Math.abs(value) > Math.abs(largest) ? value : largest;
        }
        double length = Math.copySign(Math.sqrt(squares), largest);
        return Arrays.stream(vector).map(value -> value / length).toArray();
    }

    private static void addScaled(double[] sum, double factor, double[] vector, int count) {
        for (int index = 0; index < count; index++) {
            sum[index] += factor * vector[index];
        }
    }

    /** The axes as columns: a row for each input. */
    public double[][] computeLoadings() {
        double[][] loadings = new double[mean.length][axes.length];
        for (int index = 0; index < axes.length; index++) {
            for (int input = 0; input < mean.length; input++) {
                loadings[input][index] = axes[index][input];
            }
        }
        return loadings;
    }

    @Override
    public Matrix transform(Matrix inputs) {
        double[][] loadings = computeLoadings();
        Matrix projected = new Matrix(inputs.rows(), getWidth());
        double[] sums = new double[getWidth()];
        for (int row = 0; row < inputs.rows(); row++) {
            Arrays.fill(sums, 0);
            for (int input = 0; input < mean.length; input++) {
                addScaled(sums, inputs.get(row, input) - mean[input], loadings[input], sums.length);
            }
            for (int index = 0; index < sums.length; index++) {
                projected.set(row, index, (float) sums[index]);
            }
        }
        return projected;
    }

    @Override
    public int getWidth() {
        return axes.length;
    }

    @Override
    public List<String> getOutputNames(List<String> inputNames) {
        if (Stream.of(axes).anyMatch(axis -> axis.length != inputNames.size()) || mean.length != inputNames.size()) {
            throw new IllegalArgumentException(
                    "the PCA mean and axes must each have " + inputNames.size() + " elements, one for each input");
        }
        return IntStream.rangeClosed(1, getWidth())
                .mapToObj(number -> "component_" + number)
                .toList();
    }
}
