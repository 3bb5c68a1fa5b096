package org.plastigrid.preprocess.features;

import java.util.ArrayList;
import java.util.List;
import org.plastigrid.data.Table;
import org.plastigrid.parameter.Configuration;

/**
 * The mean and the standard deviation of the magnitude of each Gabor filter's response. The filters are scikit-image's
 * {@code gabor_kernel}: complex, with a bandwidth of one octave, and truncated at three standard deviations.
 *
 * @param frequency the highest, in cycles per pixel or sample; each further scale halves it
 * @param reflectsEdges whether the input is padded by reflection rather than with zeros
 * @param imageSize 0 for signals
 */
public record GaborExtractor(int scaleCount, int angleCount, double frequency, boolean reflectsEdges, int imageSize)
        implements FeatureExtractor {
    /** The envelope's standard deviation in wavelengths, for a bandwidth of one octave. */
    private static final double SIGMA_IN_WAVELENGTHS = 3 / Math.PI * Math.sqrt(StrictMath.log(2) / 2);

    private static final int RADIUS_IN_SIGMAS = 3;

    /** A one-dimensional complex filter, from {@code -radius} to {@code radius}. */
    record Taps(int radius, double[] real, double[] imaginary) {
        static Taps of(double sigma, double frequency, int radius) {
            Taps taps = new Taps(radius, new double[2 * radius + 1], new double[2 * radius + 1]);
            for (int x = -radius; x <= radius; x++) {
                double envelope = StrictMath.exp(-0.5 * x * x / (sigma * sigma)) / (sigma * Math.sqrt(2 * Math.PI));
                taps.real[radius + x] = envelope * StrictMath.cos(2 * Math.PI * frequency * x);
                taps.imaginary[radius + x] = envelope * StrictMath.sin(2 * Math.PI * frequency * x);
            }
            return taps;
        }
    }

    /** An isotropic envelope makes the filter separable into a vertical and a horizontal one. */
    record Filter(Taps vertical, Taps horizontal) {}

    @Override
    public List<String> getFeatureNames(int columnCount) {
        List<String> names = new ArrayList<>();
        for (int scale = 0; scale < scaleCount; scale++) {
            for (int angle = 0; angle < angleCount; angle++) {
                String filter = "gabor_" + Configuration.formatValue(Math.scalb(frequency, -scale))
                        + (imageSize == 0 ? "" : "_" + Math.round(180.0 * angle / angleCount) + "deg");
                names.addAll(List.of(filter + "_mean", filter + "_sd"));
            }
        }
        return names;
    }

    @Override
    public int getFeatureCount(int columnCount) {
        return 2 * scaleCount * angleCount;
    }

    @Override
    public double[][] extractFeatures(Table table, int from, int to) {
        FilterBank bank = imageSize == 0
                ? new FilterBank(createFilters(), table.columns().size(), 1, reflectsEdges)
                : new FilterBank(createFilters(), imageSize, imageSize, reflectsEdges);
        return bank.computeMoments(
                to - from,
                index -> imageSize == 0
                        ? RowSamples.getSignal(table, from + index)
                        : RowSamples.getImage(table, from + index, imageSize));
    }

    private List<Filter> createFilters() {
        List<Filter> filters = new ArrayList<>();
        for (int scale = 0; scale < scaleCount; scale++) {
            double scaleFrequency = Math.scalb(frequency, -scale);
            double sigma = SIGMA_IN_WAVELENGTHS / scaleFrequency;
            for (int angle = 0; angle < angleCount; angle++) {
                double cos = StrictMath.cos(Math.PI * angle / angleCount);
                double sin = StrictMath.sin(Math.PI * angle / angleCount);
                int radius = (int) Math.ceil(RADIUS_IN_SIGMAS * sigma * Math.max(Math.abs(cos), Math.abs(sin)));
                Taps taps = Taps.of(sigma, scaleFrequency * cos, radius);
                // A signal is an image one pixel wide.
                filters.add(
                        imageSize == 0
                                ? new Filter(taps, new Taps(0, new double[] {1}, new double[] {0}))
                                : new Filter(Taps.of(sigma, scaleFrequency * sin, radius), taps));
            }
        }
        return filters;
    }
}
