package org.plastigrid.preprocess.features;

import java.util.Optional;
import org.plastigrid.input.InputException;
import org.plastigrid.parameter.ParameterValues;

/** Checks the features of a stored model. {@link FilterBank} computes its offsets from them, without bounds checks. */
public final class FeatureValidator {
    private FeatureValidator() {}

    /**
     * Throws an {@link InputException} unless a study with this configuration extracts exactly these features.
     *
     * @param configuration whose values are within the ranges of their keys
     * @param columnCount the number of input columns in the data
     */
    public static void validate(
            Optional<FeatureExtractor> features, ParameterValues configuration, boolean isImageData, int columnCount) {
        Optional<FeatureExtractor> expected = FeatureExtractor.of(configuration);
        if (!features.equals(expected)) {
            throw new InputException("preprocessing.features is %s, but configuration specifies %s"
                    .formatted(describeFeatures(features), describeFeatures(expected)));
        }
        Optional<Integer> imageSize = configuration.find(FeatureParameters.IMAGE_SIZE);
        if (imageSize.isPresent() != isImageData || (isImageData && features.get() instanceof SpectrumExtractor)) {
            throw new InputException("problem.form %s IMAGES, but preprocessing.features is %s"
                    .formatted(isImageData ? "is" : "is not", describeFeatures(features)));
        }
        int minColumnCount = features.isEmpty() || isImageData ? 1 : FeatureParameters.MIN_SIGNAL_LENGTH;
        if (columnCount < minColumnCount || (isImageData && columnCount > 1)) {
            throw new InputException("schema.fields has %s inputs, but preprocessing.features requires %s"
                    .formatted(columnCount, isImageData ? "1" : "at least " + minColumnCount));
        }
        int length = imageSize.orElse(columnCount);
        // A filter's radius is proportional to its wavelength, so this bounds the bank's memory.
        if (features.orElse(null) instanceof GaborExtractor gabor
                && gabor.scaleCount() > 1 + Math.getExponent(gabor.frequency() * length)) {
            throw new InputException(
                    "preprocessing.features is %s, whose longest wavelength exceeds the input length %s"
                            .formatted(describeFeatures(features), length));
        }
    }

    private static String describeFeatures(Optional<FeatureExtractor> features) {
        return switch (features.orElse(null)) {
            case null -> "absent";
            case SpectrumExtractor _ -> "spectrum";
            case PixelExtractor pixels -> "pixels with image_size " + pixels.imageSize();
            case GaborExtractor gabor ->
                "gabor with scales %s, angles %s, frequency %s, reflects %s and image_size %s"
                        .formatted(
                                gabor.scaleCount(),
                                gabor.angleCount(),
                                gabor.frequency(),
                                gabor.reflectsEdges(),
                                gabor.imageSize());
        };
    }
}
