package org.plastigrid.model;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.Arrays;
import org.plastigrid.data.Matrix;
import org.plastigrid.kernel.AccessPattern;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.kernel.MatrixView;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.Product;
import org.plastigrid.kernel.Variable;

/** A leave-one-out Gaussian kernel density estimate at each training row, with Scott's (1992) bandwidth. */
final class KernelDensity {
    /** Keeps the time linear in the row count. Rows are shuffled, so the first ones are an unbiased sample. */
    static final int MAX_REFERENCE_COUNT = 1024;

    private static final float MIN_LOG_KERNEL = -1e30f;

    private static final Variable VALUE = new Variable("value");
    private static final Variable MAXIMUM = new Variable("maximum");
    private static final Variable SUM = new Variable("sum");

    private static final Formula FIND_MAXIMUM = Formula.builder()
            .declare(AccessPattern.VECTOR_PER_STEP, VALUE)
            .declare(AccessPattern.VECTOR_PER_ROW, MAXIMUM)
            .assign(MAXIMUM, MAXIMUM.max(VALUE))
            .build();
    private static final Formula SUM_EXPONENTIALS = Formula.builder()
            .declare(AccessPattern.VECTOR_PER_STEP, VALUE)
            .declare(AccessPattern.VECTOR_PER_ROW, MAXIMUM, SUM)
            .assign(SUM, SUM.plus(VALUE.minus(MAXIMUM).exp()))
            .build();

    private KernelDensity() {}

    /** Returns the negative log density at each row, up to a constant. */
    static double[] computeSurprisals(Matrix inputs) {
        int referenceCount = Math.min(inputs.rows(), MAX_REFERENCE_COUNT);
        double[] surprisals = new double[inputs.rows()];
        if (referenceCount < 2) {
            return surprisals;
        }
        Matrix points = scaleByBandwidth(inputs, referenceCount);
        int depth = points.columns();
        KernelMemory memory = KernelMemory.createSmall();
        // Each lane holds one query q. Its log kernel at reference r is q.r - |r|^2 / 2, minus |q|^2 / 2 at the end.
        Operand references = new Operand(memory.allocate(referenceCount * depth), depth);
        Operand halfSquaredNorms = new Operand(memory.allocate(referenceCount * LANE_COUNT), LANE_COUNT);
        Operand queries = new Operand(memory.allocate(depth * LANE_COUNT), LANE_COUNT);
        Operand logKernels = new Operand(memory.allocate(referenceCount * LANE_COUNT), LANE_COUNT);
        Operand maximum = new Operand(memory.allocate(LANE_COUNT), 0);
        Operand sum = new Operand(memory.allocate(LANE_COUNT), 0);
        memory.copyFrom(points.values(), 0, references.offset(), referenceCount * depth);
        for (int row = 0; row < referenceCount; row++) {
            memory.fill(halfSquaredNorms.getRowOffset(row), LANE_COUNT, (float) -computeHalfSquaredNorm(points, row));
        }
        Product dotProducts = new Product(
                referenceCount, 1, depth, MatrixView.of(references, 1), true, MatrixView.of(queries, LANE_COUNT));
        Kernel[] productKernels = Kernel.toArray(dotProducts.bindAdd(halfSquaredNorms, logKernels));
        Kernel[] reductionKernels = {
            FIND_MAXIMUM.bind(1, referenceCount, VALUE.bindTo(logKernels), MAXIMUM.bindTo(maximum)),
            SUM_EXPONENTIALS.bind(1, referenceCount, VALUE.bindTo(logKernels), MAXIMUM.bindTo(maximum), SUM.bindTo(sum))
        };
        for (int first = 0; first < surprisals.length; first += LANE_COUNT) {
            int queryCount = Math.min(LANE_COUNT, surprisals.length - first);
            for (int lane = 0; lane < queryCount; lane++) {
                for (int column = 0; column < depth; column++) {
                    memory.set(queries.getRowOffset(column) + lane, points.get(first + lane, column));
                }
            }
            Kernel.runAll(productKernels, memory);
            // Exclude each row from its own estimate.
            for (int lane = 0; lane < queryCount && first + lane < referenceCount; lane++) {
                memory.set(logKernels.getRowOffset(first + lane) + lane, MIN_LOG_KERNEL);
            }
            memory.fill(maximum.offset(), LANE_COUNT, MIN_LOG_KERNEL);
            memory.fill(sum.offset(), LANE_COUNT, 0);
            Kernel.runAll(reductionKernels, memory);
            for (int lane = 0; lane < queryCount; lane++) {
                int otherRowCount = first + lane < referenceCount ? referenceCount - 1 : referenceCount;
                surprisals[first + lane] = computeHalfSquaredNorm(points, first + lane)
                        - memory.get(maximum.offset() + lane)
                        - StrictMath.log(memory.get(sum.offset() + lane) / (double) otherRowCount);
            }
        }
        return surprisals;
    }

    /** Centres each column and divides it by its bandwidth; a constant column becomes 0. */
    private static Matrix scaleByBandwidth(Matrix inputs, int referenceCount) {
        int columnCount = inputs.columns();
        double[] means = new double[columnCount];
        double[] squaredDeviations = new double[columnCount];
        for (int row = 0; row < inputs.rows(); row++) {
            for (int column = 0; column < columnCount; column++) {
                double deviation = inputs.get(row, column) - means[column];
                means[column] += deviation / (row + 1);
                squaredDeviations[column] += deviation * (inputs.get(row, column) - means[column]);
            }
        }
        long varyingColumnCount =
                Arrays.stream(squaredDeviations).filter(sum -> sum > 0).count();
        double factor = StrictMath.pow(referenceCount, -1.0 / (varyingColumnCount + 4));
        double[] scales = Arrays.stream(squaredDeviations)
                .map(sum -> sum > 0 ? 1 / (factor * Math.sqrt(sum / (inputs.rows() - 1))) : 0)
                .toArray();
        Matrix points = new Matrix(inputs.rows(), columnCount);
        for (int row = 0; row < inputs.rows(); row++) {
            for (int column = 0; column < columnCount; column++) {
                points.set(row, column, (float) ((inputs.get(row, column) - means[column]) * scales[column]));
            }
        }
        return points;
    }

    private static double computeHalfSquaredNorm(Matrix points, int row) {
        double sum = 0;
        for (int column = 0; column < points.columns(); column++) {
            sum += (double) points.get(row, column) * points.get(row, column);
        }
        return sum / 2;
    }
}
