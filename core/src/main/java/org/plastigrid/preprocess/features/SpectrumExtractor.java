package org.plastigrid.preprocess.features;

import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.transform.DftNormalization;
import org.hipparchus.transform.FastFourierTransformer;
import org.hipparchus.transform.TransformType;
import org.plastigrid.data.Table;

/** The magnitudes of a signal's discrete Fourier transform divided by its length, from 0 cycles to half the length. */
public record SpectrumExtractor() implements FeatureExtractor {
    /** A smaller amplitude, relative to the signal's peak, is rounding error, which input scaling would amplify. */
    private static final double MIN_RELATIVE_AMPLITUDE = 1e-13;

    @Override
    public List<String> getFeatureNames(int columnCount) {
        return IntStream.range(0, getFeatureCount(columnCount))
                .mapToObj(cycles -> "cycles_" + cycles)
                .toList();
    }

    @Override
    public int getFeatureCount(int columnCount) {
        return columnCount / 2 + 1;
    }

    /** The FFT needs a power of two, so the transform is computed as a convolution with a chirp (Bluestein 1970). */
    @Override
    public double[][] extractFeatures(Table table, int from, int to) {
        int length = table.columns().size();
        int fftLength = Integer.highestOneBit(length + getFeatureCount(length) - 2) * 2;
        double[][] chirp = new double[2][length];
        double[][] filter = new double[2][fftLength];
        for (int index = 0; index < length; index++) {
            double angle = Math.PI * ((long) index * index % (2L * length)) / length;
            chirp[0][index] = StrictMath.cos(angle);
            chirp[1][index] = StrictMath.sin(angle);
        }
        for (int lag = 1 - length; lag < getFeatureCount(length); lag++) {
            filter[0][Math.floorMod(lag, fftLength)] = chirp[0][Math.abs(lag)];
            filter[1][Math.floorMod(lag, fftLength)] = chirp[1][Math.abs(lag)];
        }
        applyFft(filter, TransformType.FORWARD);
        return IntStream.range(from, to)
                .mapToObj(row -> computeAmplitudes(RowSamples.getSignal(table, row), chirp, filter))
                .toArray(double[][]::new);
    }

    private double[] computeAmplitudes(double[] signal, double[][] chirp, double[][] filter) {
        double[] real = new double[filter[0].length];
        double[] imaginary = new double[real.length];
        for (int index = 0; index < signal.length; index++) {
            real[index] = signal[index] * chirp[0][index];
            imaginary[index] = -signal[index] * chirp[1][index];
        }
        double[][] complex = {real, imaginary};
        applyFft(complex, TransformType.FORWARD);
        for (int index = 0; index < real.length; index++) {
            double product = real[index] * filter[0][index] - imaginary[index] * filter[1][index];
            imaginary[index] = real[index] * filter[1][index] + imaginary[index] * filter[0][index];
            real[index] = product;
        }
        applyFft(complex, TransformType.INVERSE);
        double[] amplitudes = new double[getFeatureCount(signal.length)];
        double minAmplitude = MIN_RELATIVE_AMPLITUDE * RowSamples.computePeak(signal);
        for (int index = 0; index < amplitudes.length; index++) {
            double amplitude =
                    Math.sqrt(real[index] * real[index] + imaginary[index] * imaginary[index]) / signal.length;
            amplitudes[index] = amplitude < minAmplitude ? 0 : amplitude;
        }
        return amplitudes;
    }

    private static void applyFft(double[][] values, TransformType direction) {
        FastFourierTransformer.transformInPlace(values, DftNormalization.STANDARD, direction);
    }
}
