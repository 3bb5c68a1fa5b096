package org.plastigrid.preprocess;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Median;
import org.plastigrid.data.Column;
import org.plastigrid.data.Matrix;

/**
 * A missing cell becomes {@code fill}; the value is clamped to {@code low..high}; the input is (value - centre) x
 * factor. The arithmetic is in double precision, and all components are finite.
 *
 * @param low with {@code high}, the clipping range, or else the range that keeps the input within
 *     {@link #MAX_MAGNITUDE}
 */
public record NumberEncoding(String column, double fill, double low, double high, double centre, double factor)
        implements ColumnEncoding {

    /** No input is larger, so that sums of their squares stay finite in single precision. */
    public static final double MAX_MAGNITUDE = 1e15;

    /**
     * @param clip in standard deviations; infinite for none
     * @param clipExtremes whether to fit on the values within the {@link TukeyFences}, and clip all values to their
     *     range
     * @param alwaysFill whether to compute the median even if the column has no missing cell
     * @param buffer scratch memory, with an element for each of {@code rows}
     */
    static NumberEncoding fit(
            Column.Numeric source,
            int[] rows,
            Scaling scaling,
            double clip,
            boolean clipExtremes,
            boolean alwaysFill,
            double[] buffer) {
        double[] cells = source.values();
        for (int i = 0; i < rows.length; i++) {
            buffer[i] = cells[rows[i]];
        }
        TukeyFences fences = clipExtremes ? TukeyFences.of(buffer) : TukeyFences.UNBOUNDED;
        double[] values = clipExtremes
                ? Arrays.stream(buffer).filter(value -> !fences.excludes(value)).toArray()
                : buffer;
        double fill = source.hasMissing() || alwaysFill ? fillWithMedian(values) : 0;
        double low = -Double.MAX_VALUE;
        double high = Double.MAX_VALUE;
        if (clipExtremes) {
            low = ArrayStatistics.findMin(values);
            high = ArrayStatistics.findMax(values);
        }
        if (Double.isFinite(clip)) {
            double mean = ArrayStatistics.computeMean(values);
            double radius = clip * ArrayStatistics.computeStandardDeviation(values, mean);
            low = Math.max(low, mean - radius);
            high = Math.min(high, mean + radius);
            for (int i = 0; i < values.length; i++) {
                values[i] = Math.max(low, Math.min(high, values[i]));
            }
        }
        double centre = 0;
        double scale = 1;
        if (scaling == Scaling.ZSCORE) {
            centre = ArrayStatistics.computeMean(values);
            scale = ArrayStatistics.computeStandardDeviation(values, centre);
        } else if (scaling != Scaling.NONE) {
            double min = ArrayStatistics.findMin(values);
            double max = ArrayStatistics.findMax(values);
            centre = scaling == Scaling.MINMAX ? min : scaling == Scaling.SYMMETRIC ? (min + max) / 2 : 0;
            scale = Math.max(Math.abs(max - centre), Math.abs(min - centre));
        }
        if (scaling != Scaling.NONE && (ArrayStatistics.isConstant(values) || !Double.isFinite(1 / scale))) {
            return new NumberEncoding(source.name(), fill, centre, centre, centre, 0);
        }
        low = Math.min(Math.max(low, centre - MAX_MAGNITUDE * scale), centre + MAX_MAGNITUDE * scale);
        high = Math.max(Math.min(high, centre + MAX_MAGNITUDE * scale), low);
        return new NumberEncoding(source.name(), fill, low, high, centre, 1 / scale);
    }

    /** This encoding, with values also clipped at {@code fences}. */
    NumberEncoding withFences(TukeyFences fences) {
        return new NumberEncoding(
                column,
                fill,
                Math.clamp(fences.low(), low, high),
                Math.clamp(fences.high(), low, high),
                centre,
                factor);
    }

    /** Writes {@code values} into {@code column} of {@code destination}, with mean 0 and standard deviation 1. */
    public static void standardiseColumn(double[] values, Matrix destination, int column) {
        Column.Numeric source = new Column.Numeric("", values);
        int[] rows = IntStream.range(0, values.length).toArray();
        fit(source, rows, Scaling.ZSCORE, Double.POSITIVE_INFINITY, false, false, new double[rows.length])
                .encodeRows(source, rows, destination, column);
    }

    /** Replaces each NaN by the median of the others, or 0 if there are none, and returns that value. */
    private static double fillWithMedian(double[] values) {
        double[] present = new double[values.length];
        int count = 0;
        for (double value : values) {
            if (!Double.isNaN(value)) {
                present[count++] = value;
            }
        }
        double median = count == 0 ? 0 : Median.withDefaults().evaluateRange(present, 0, count);
        for (int i = 0; i < values.length; i++) {
            values[i] = Double.isNaN(values[i]) ? median : values[i];
        }
        return median;
    }

    /** Scales {@code value} without clipping it. */
    public float scaleValue(double value) {
        return (float) ((value - centre) * factor);
    }

    /** The inverse of {@link #scaleValue}, in the column's original units. */
    public double unscaleInput(float input) {
        return factor == 0 ? fill : centre + input / factor;
    }

    @Override
    public List<String> getInputNames() {
        return List.of(column);
    }

    @Override
    public int getWidth() {
        return 1;
    }

    @Override
    public void encodeRows(Column source, int[] rows, Matrix destination, int offset) {
        double[] cells = ((Column.Numeric) source).values();
        float[] inputs = destination.values();
        int stride = destination.columns();
        for (int i = 0; i < rows.length; i++) {
            double value = cells[rows[i]];
            if (!(value >= low && value <= high)) {
                value = Math.max(low, Math.min(high, Double.isNaN(value) ? fill : value));
            }
            inputs[offset + i * stride] = scaleValue(value);
        }
    }
}
