package org.plastigrid.preprocess.features;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.plastigrid.data.Column;
import org.plastigrid.data.Table;
import org.plastigrid.parameter.ParameterValues;

/** Computes a model's inputs from an image, or from a row that holds a signal. */
public sealed interface FeatureExtractor permits GaborExtractor, SpectrumExtractor, PixelExtractor {
    /** Returns the extractor that {@code values} specify, or empty if the columns are used unchanged. */
    static Optional<FeatureExtractor> of(ParameterValues values) {
        Optional<Integer> imageSize = values.find(FeatureParameters.IMAGE_SIZE);
        return switch (values.find(FeatureParameters.KIND).orElse(FeatureParameters.RAW)) {
            case FeatureParameters.GABOR ->
                Optional.of(new GaborExtractor(
                        values.get(FeatureParameters.SCALES),
                        values.find(FeatureParameters.ANGLES).orElse(1),
                        values.get(FeatureParameters.FREQUENCY),
                        values.get(FeatureParameters.EDGE).equals(FeatureParameters.REFLECT),
                        imageSize.orElse(0)));
            case FeatureParameters.SPECTRUM -> Optional.of(new SpectrumExtractor());
            default -> imageSize.map(PixelExtractor::new);
        };
    }

    /** Returns the names of the features of a table with {@code columnCount} columns. */
    List<String> getFeatureNames(int columnCount);

    /** Returns the size of {@link #getFeatureNames}. */
    int getFeatureCount(int columnCount);

    /** Returns the features of each row from {@code from} (inclusive) to {@code to}. */
    double[][] extractFeatures(Table table, int from, int to);

    /** Returns a table with a column for each feature. */
    default Table transformTable(Table table) {
        return createTable(
                Arrays.asList(extractFeatures(table, 0, table.rows())),
                table.columns().size());
    }

    /** Converts the result of {@link #extractFeatures}, for a table with {@code columnCount} columns, to a table. */
    default Table createTable(List<double[]> rows, int columnCount) {
        List<Column> features = new ArrayList<>();
        for (String name : getFeatureNames(columnCount)) {
            double[] values = new double[rows.size()];
            Arrays.setAll(values, row -> rows.get(row)[features.size()]);
            features.add(new Column.Numeric(name, values));
        }
        return new Table(rows.size(), features);
    }
}
