package org.plastigrid.preprocess.features;

import java.util.List;
import java.util.stream.IntStream;
import org.plastigrid.data.Table;

/** An image's gray levels from 0 to 1, in row-major order, after resizing to a square. */
public record PixelExtractor(int imageSize) implements FeatureExtractor {
    @Override
    public List<String> getFeatureNames(int columnCount) {
        return IntStream.range(0, getFeatureCount(columnCount))
                .mapToObj(index -> "pixel_" + (index / imageSize + 1) + "_" + (index % imageSize + 1))
                .toList();
    }

    @Override
    public int getFeatureCount(int columnCount) {
        return imageSize * imageSize;
    }

    @Override
    public double[][] extractFeatures(Table table, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(row -> RowSamples.getImage(table, row, imageSize))
                .toArray(double[][]::new);
    }
}
