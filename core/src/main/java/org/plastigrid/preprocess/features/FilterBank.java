package org.plastigrid.preprocess.features;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.plastigrid.kernel.AccessPattern;
import org.plastigrid.kernel.Expr;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.kernel.MatrixView;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.Product;
import org.plastigrid.kernel.Variable;

/**
 * Applies separable complex filters to images of one size, one image per vector lane. Direct convolution is faster than
 * an FFT at these sizes, and its summation order is the same on every machine.
 */
final class FilterBank {
    private static final Variable REAL = new Variable("real");
    private static final Variable IMAGINARY = new Variable("imaginary");
    private static final Variable MAGNITUDE = new Variable("magnitude");
    private static final Variable MEAN = new Variable("mean");
    private static final Variable SUM = new Variable("sum");

    private static final Expr MODULUS =
            REAL.fma(REAL, IMAGINARY.times(IMAGINARY)).sqrt();
    private static final Expr DEVIATION = MAGNITUDE.minus(MEAN);

    /** Also overwrites the real part with the magnitude. */
    private static final Formula SUM_MAGNITUDES = Formula.builder()
            .declare(AccessPattern.VECTOR_PER_STEP, REAL, IMAGINARY)
            .declare(AccessPattern.VECTOR_PER_ROW, SUM)
            .assign(REAL, MODULUS)
            .assign(SUM, SUM.plus(MODULUS))
            .build();

    private static final Formula SUM_SQUARED_DEVIATIONS = Formula.builder()
            .declare(AccessPattern.VECTOR_PER_STEP, MAGNITUDE)
            .declare(AccessPattern.VECTOR_PER_ROW, MEAN, SUM)
            .assign(SUM, DEVIATION.fma(DEVIATION, SUM))
            .build();

    private record ComplexPlane(Operand real, Operand imaginary) {}

    private record FilterKernels(Kernel[] vertical, int horizontalRadius, Kernel[] horizontal) {}

    private final int height;
    private final int width;
    private final boolean reflectsEdges;
    private final int verticalRadius;
    private final KernelMemory memory = KernelMemory.createSmall();
    private final Operand zeros;
    private final Operand image;
    /** The result of the vertical pass. */
    private final ComplexPlane intermediate;
    /** The result of the horizontal pass, transposed. */
    private final ComplexPlane response;

    private final Operand sums;
    private final Operand mean;
    private final List<FilterKernels> filterKernels = new ArrayList<>();
    private final Kernel magnitude;
    private final Kernel squaredDeviation;

    FilterBank(List<GaborExtractor.Filter> filters, int height, int width, boolean reflectsEdges) {
        this.height = height;
        this.width = width;
        this.reflectsEdges = reflectsEdges;
        verticalRadius = filters.stream()
                .mapToInt(filter -> filter.vertical().radius())
                .max()
                .orElseThrow();
        int horizontalRadius = filters.stream()
                .mapToInt(filter -> filter.horizontal().radius())
                .max()
                .orElseThrow();
        zeros = new Operand(memory.allocate(Math.max(height, width) * LANE_COUNT), 0);
        image = allocatePlane(height, width, verticalRadius, 0);
        intermediate = new ComplexPlane(
                allocatePlane(height, width, 0, horizontalRadius), allocatePlane(height, width, 0, horizontalRadius));
        response = new ComplexPlane(allocatePlane(width, height, 0, 0), allocatePlane(width, height, 0, 0));
        sums = new Operand(memory.allocate(width * LANE_COUNT), LANE_COUNT);
        mean = new Operand(memory.allocate(LANE_COUNT), 0);
        filters.forEach(filter -> filterKernels.add(bindFilter(filter)));
        magnitude = SUM_MAGNITUDES.bind(
                width, height, REAL.bindTo(response.real), IMAGINARY.bindTo(response.imaginary), SUM.bindTo(sums));
        squaredDeviation = SUM_SQUARED_DEVIATIONS.bind(
                width, height, MAGNITUDE.bindTo(response.real), MEAN.bindTo(mean), SUM.bindTo(sums));
    }

    /** The row stride is an odd number of vectors. Otherwise a column could map to a single cache set. */
    private Operand allocatePlane(int rowCount, int columnCount, int rowMargin, int columnMargin) {
        int stride = ((columnCount + 2 * columnMargin) | 1) * LANE_COUNT;
        return new Operand(
                memory.allocate((rowCount + 2 * rowMargin) * stride) + rowMargin * stride + columnMargin * LANE_COUNT,
                stride);
    }

    private FilterKernels bindFilter(GaborExtractor.Filter filter) {
        List<Kernel> vertical = new ArrayList<>();
        vertical.addAll(createVerticalProduct(filter.vertical().real()).bindAdd(zeros, intermediate.real));
        vertical.addAll(createVerticalProduct(filter.vertical().imaginary()).bindAdd(zeros, intermediate.imaginary));
        GaborExtractor.Taps taps = filter.horizontal();
        double[] negated = Arrays.stream(taps.imaginary()).map(tap -> -tap).toArray();
        List<Kernel> horizontal = new ArrayList<>();
        horizontal.addAll(
                createHorizontalProduct(taps.real(), intermediate.real).bindAdd(zeros, response.real));
        horizontal.addAll(
                createHorizontalProduct(negated, intermediate.imaginary).bindAdd(response.real, response.real));
        horizontal.addAll(
                createHorizontalProduct(taps.imaginary(), intermediate.real).bindAdd(zeros, response.imaginary));
        horizontal.addAll(createHorizontalProduct(taps.real(), intermediate.imaginary)
                .bindAdd(response.imaginary, response.imaginary));
        return new FilterKernels(Kernel.toArray(vertical), taps.radius(), Kernel.toArray(horizontal));
    }

    private Product createVerticalProduct(double[] taps) {
        MatrixView window = new MatrixView(image.getRowOffset(-(taps.length / 2)), image.stride(), LANE_COUNT);
        return new Product(height, width, taps.length, storeTaps(taps), true, window, image.stride());
    }

    private Product createHorizontalProduct(double[] taps, Operand plane) {
        MatrixView window = new MatrixView(plane.offset() - taps.length / 2 * LANE_COUNT, LANE_COUNT, plane.stride());
        return new Product(width, height, taps.length, storeTaps(taps), true, window, LANE_COUNT);
    }

    /** Returns a matrix whose every row is {@code taps}. Each row multiplies a window that starts one pixel later. */
    private MatrixView storeTaps(double[] taps) {
        int offset = memory.allocate(taps.length);
        for (int tap = 0; tap < taps.length; tap++) {
            memory.set(offset + tap, (float) taps[tap]);
        }
        return new MatrixView(offset, 0, 1);
    }

    /** Returns, for each image, the mean and the standard deviation of the response's magnitude for each filter. */
    double[][] computeMoments(int imageCount, IntFunction<double[]> images) {
        double[][] moments = new double[imageCount][2 * filterKernels.size()];
        for (int first = 0; first < imageCount; first += LANE_COUNT) {
            int[] exponents = new int[Math.min(LANE_COUNT, imageCount - first)];
            for (int lane = 0; lane < exponents.length; lane++) {
                exponents[lane] = loadImage(images.apply(first + lane), lane);
            }
            reflectMargins(image.offset(), image.stride(), height, verticalRadius, width * LANE_COUNT);
            for (int filter = 0; filter < filterKernels.size(); filter++) {
                applyFilter(filterKernels.get(filter));
                double[] means = computeMeans(magnitude);
                for (int lane = 0; lane < LANE_COUNT; lane++) {
                    memory.set(mean.offset() + lane, (float) means[lane]);
                }
                double[] variances = computeMeans(squaredDeviation);
                for (int lane = 0; lane < exponents.length; lane++) {
                    moments[first + lane][2 * filter] = Math.scalb(means[lane], exponents[lane]);
                    moments[first + lane][2 * filter + 1] = Math.scalb(Math.sqrt(variances[lane]), exponents[lane]);
                }
            }
        }
        return moments;
    }

    /** Stores {@code values} divided by 2^exponent, so that squares fit single precision, and returns the exponent. */
    private int loadImage(double[] values, int lane) {
        int exponent = Math.getExponent(RowSamples.computePeak(values));
        double factor = Math.scalb(1.0, -exponent);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                memory.set(image.getRowOffset(y) + x * LANE_COUNT + lane, (float) (values[y * width + x] * factor));
            }
        }
        return exponent;
    }

    private void applyFilter(FilterKernels kernels) {
        Kernel.runAll(kernels.vertical, memory);
        for (int y = 0; y < height; y++) {
            reflectMargins(intermediate.real.getRowOffset(y), LANE_COUNT, width, kernels.horizontalRadius, LANE_COUNT);
            reflectMargins(
                    intermediate.imaginary.getRowOffset(y), LANE_COUNT, width, kernels.horizontalRadius, LANE_COUNT);
        }
        Kernel.runAll(kernels.horizontal, memory);
    }

    /** Reflects {@code radius} elements into each margin, as in "b a | a b | b a". Without reflection they stay 0. */
    private void reflectMargins(int offset, int stride, int elementCount, int radius, int elementLength) {
        for (int distance = 0; reflectsEdges && distance < radius; distance++) {
            // Beyond one full reflection, the elements read are those just written at the other end.
            memory.copyWithin(offset + distance * stride, offset - (distance + 1) * stride, elementLength);
            memory.copyWithin(
                    offset + (elementCount - 1 - distance) * stride,
                    offset + (elementCount + distance) * stride,
                    elementLength);
        }
    }

    private double[] computeMeans(Kernel sumKernel) {
        memory.fill(sums.offset(), width * LANE_COUNT, 0);
        sumKernel.run(memory.getArray());
        double[] means = new double[LANE_COUNT];
        for (int x = 0; x < width; x++) {
            for (int lane = 0; lane < LANE_COUNT; lane++) {
                means[lane] += memory.get(sums.getRowOffset(x) + lane);
            }
        }
        Arrays.setAll(means, lane -> means[lane] / height / width);
        return means;
    }
}
