package org.plastigrid.preprocess.features;

import org.plastigrid.data.Column;
import org.plastigrid.data.Table;
import org.plastigrid.input.InputException;

/**
 * Reads a table row as a signal or an image. It validates the row, because tables to predict are not validated earlier.
 */
final class RowSamples {
    private RowSamples() {}

    static double[] getSignal(Table table, int row) {
        double[] samples = new double[table.columns().size()];
        for (int index = 0; index < samples.length; index++) {
            Column column = table.columns().get(index);
            samples[index] = ((Column.Numeric) column).values()[row];
            if (Double.isNaN(samples[index])) {
                throw new InputException("a signal has no sample in column \"" + column.name()
                        + "\", and feature extraction needs every sample; fill in the cell, or remove the row");
            }
        }
        return samples;
    }

    /** Returns gray levels from 0 to 1, in row-major order. */
    static double[] getImage(Table table, int row, int imageSize) {
        if (table.columns().getFirst() instanceof Column.Images images) {
            return images.images().get(row).resampleLevels(imageSize, imageSize);
        }
        throw new InputException(
                "the training data was images, and this is a table; specify an image or a directory of images");
    }

    /** Returns the largest absolute value. */
    static double computePeak(double[] values) {
        double peak = 0;
        for (double value : values) {
            peak = Math.abs(value) > peak ? Math.abs(value) : peak;
        }
        return peak;
    }
}
