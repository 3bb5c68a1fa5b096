package org.plastigrid.export;

import static org.plastigrid.export.FieldChecks.requireDistinct;
import static org.plastigrid.export.FieldChecks.requireEqual;
import static org.plastigrid.export.FieldChecks.requireRange;

import java.util.Arrays;
import java.util.List;
import org.plastigrid.data.Schema;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.input.InputException;
import org.plastigrid.preprocess.CategoryEncoding;
import org.plastigrid.preprocess.ColumnEncoding;
import org.plastigrid.preprocess.FeatureSelection;
import org.plastigrid.preprocess.FittedPreprocessing;
import org.plastigrid.preprocess.NumberEncoding;
import org.plastigrid.preprocess.PcaProjection;
import org.plastigrid.preprocess.features.FeatureExtractor;

/** Checks the sizes, indexes and ranges of a stored {@link FittedPreprocessing}. Each failure is an {@link InputException}. */
final class PreprocessingValidator {
    /** {@link NumberEncoding#MAX_MAGNITUDE}, with a margin for the rounding of {@code low} and {@code high}. */
    static final double MAX_INPUT_MAGNITUDE = 2 * NumberEncoding.MAX_MAGNITUDE;

    /** The bound on an element of a unit vector, with a margin for rounding. */
    private static final double MAX_LOADING = 1.001;

    private PreprocessingValidator() {}

    /** The parameters of {@code preprocessing.features} must have been validated. */
    static void validate(FittedPreprocessing preprocessing, Schema schema) {
        List<Schema.Field> columns = schema.getFields(Schema.Role.INPUT);
        FeatureExtractor features = preprocessing.featureExtractor();
        if (features != null) {
            if (columns.stream().anyMatch(Schema.Field::categorical)) {
                throw new InputException("schema.fields has a categorical input, but preprocessing.features is set");
            }
            columns = features.getFeatureNames(columns.size()).stream()
                    .map(name -> new Schema.Field(name, Schema.Role.INPUT, false))
                    .toList();
        }
        int inputCount = validateEncodings(preprocessing.encodings(), columns, "preprocessing.encodings");
        for (int index = 0; index < preprocessing.reductions().size(); index++) {
            String path = "preprocessing.reductions[" + index + "]";
            switch (preprocessing.reductions().get(index)) {
                case PcaProjection pca -> validatePca(pca, inputCount, path);
                case FeatureSelection selection -> validateSelection(selection, inputCount, path);
            }
            inputCount = preprocessing.reductions().get(index).getWidth();
        }
        requireRange("preprocessing.target.range", preprocessing.targetScale().range(), 0, Double.MAX_VALUE);
    }

    /** Requires one encoding for each of {@code columns}, in order. Returns the number of inputs that they produce. */
    static int validateEncodings(List<? extends ColumnEncoding> encodings, List<Schema.Field> columns, String path) {
        requireEqual("the length of " + path, encodings.size(), "the input count of schema.fields", columns.size());
        int inputCount = 0;
        for (int index = 0; index < encodings.size(); index++) {
            ColumnEncoding encoding = encodings.get(index);
            Schema.Field column = columns.get(index);
            String elementPath = path + "[" + index + "]";
            requireEqual(elementPath + ".column", encoding.column(), "that input of schema.fields", column.name());
            if (column.categorical() != encoding instanceof CategoryEncoding) {
                throw new InputException("%s is of the wrong kind for \"%s\", which has categorical %s in schema.fields"
                        .formatted(elementPath, column.name(), column.categorical()));
            }
            switch (encoding) {
                case NumberEncoding number -> validateNumberEncoding(number, elementPath);
                case CategoryEncoding category -> validateCategoryEncoding(category, elementPath);
            }
            inputCount += encoding.getWidth();
            requireRange("the input count of " + path, inputCount, 1, SizeLimits.MAX_COLUMN_COUNT);
        }
        return inputCount;
    }

    private static void validateNumberEncoding(NumberEncoding encoding, String path) {
        requireRange(path + ".factor", encoding.factor(), 0, Double.MAX_VALUE);
        requireRange(path + ".low", encoding.low(), -Double.MAX_VALUE, encoding.high());
        requireRange(
                path + ": (low - centre) x factor",
                encoding.scaleValue(encoding.low()),
                -MAX_INPUT_MAGNITUDE,
                MAX_INPUT_MAGNITUDE);
        requireRange(
                path + ": (high - centre) x factor",
                encoding.scaleValue(encoding.high()),
                -MAX_INPUT_MAGNITUDE,
                MAX_INPUT_MAGNITUDE);
    }

    private static void validateCategoryEncoding(CategoryEncoding encoding, String path) {
        requireDistinct(path + ".levels", encoding.levels());
        // A column whose training cells were all missing has no levels, and fill 0.
        requireRange(
                path + ".fill",
                encoding.fill(),
                0,
                Math.max(0, encoding.levels().size() - 1));
    }

    private static void validatePca(PcaProjection pca, int inputCount, String path) {
        requireEqual("the length of " + path + ".mean", pca.mean().length, "its input count", inputCount);
        // There are more axes than inputs if the training rows lacked some of a column's categories.
        requireRange("the length of " + path + ".axes", pca.axes().length, 1, SizeLimits.MAX_COLUMN_COUNT);
        requireEqual(
                "the length of " + path + ".shares", pca.varianceFractions().length, "that of axes", pca.getWidth());
        for (double mean : pca.mean()) {
            requireRange("an element of " + path + ".mean", mean, -MAX_INPUT_MAGNITUDE, MAX_INPUT_MAGNITUDE);
        }
        for (int index = 0; index < pca.getWidth(); index++) {
            double[] axis = pca.axes()[index];
            String axisPath = path + ".axes[" + index + "]";
            requireEqual("the length of " + axisPath, axis.length, "its input count", inputCount);
            double maxLoading = Arrays.stream(axis).map(Math::abs).max().orElse(0);
            requireRange("the largest magnitude in " + axisPath, maxLoading, 0, MAX_LOADING);
        }
    }

    private static void validateSelection(FeatureSelection selection, int inputCount, String path) {
        requireRange(path + ".width", selection.getWidth(), 1, selection.order().length);
        requireEqual(
                "the length of " + path + ".errors",
                selection.errors().length,
                "that of order",
                selection.order().length);
        for (int index = 0; index < selection.order().length; index++) {
            requireRange(path + ".order[" + index + "]", selection.order()[index], 0, inputCount - 1);
        }
        requireDistinct(
                path + ".order", Arrays.stream(selection.order()).boxed().toList());
    }
}
