package org.plastigrid.preprocess.features;

import java.util.List;
import java.util.Optional;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.read.GrayscaleImage;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.input.ValueType;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.parameter.ResolutionContext;

/** The grid parameters of feature extraction. */
public final class FeatureParameters {
    static final String RAW = "raw";
    static final String GABOR = "gabor";
    static final String SPECTRUM = "spectrum";
    static final String REFLECT = "reflect";
    static final int MIN_SIGNAL_LENGTH = 4;
    private static final int DEFAULT_IMAGE_SCALE_COUNT = 4;
    private static final int MAX_SCALE_COUNT = 12;

    public static final Parameter<String> KIND = Parameter.builder(
                    "features",
                    ValueType.ofChoice("kind of features", List.of(RAW, GABOR, SPECTRUM)),
                    "The model's inputs: the unchanged columns or pixels, the responses of a Gabor bank to an"
                            + " image or a signal, or a signal's amplitude spectrum.")
            .neutralAt(RAW)
            .withValidator((kind, context) -> validateKind(kind, context.getRawShape()))
            .build();

    static final Parameter<Integer> IMAGE_SIZE = Parameter.builder(
                    "image_size",
                    ValueType.ofInteger(4, GrayscaleImage.MAX_SIDE_LENGTH),
                    "Images are resized to a square of this side.")
            .withDefault(64)
            .withCondition("the data is a directory of images", FeatureParameters::hasImages)
            .withValidator((imageSize, context) ->
                    isGabor(context) ? Optional.empty() : validatePixelCount(imageSize, context.getRawShape()))
            .build();

    static final Parameter<Double> FREQUENCY = Parameter.builder(
                    "gabor_frequency",
                    ValueType.ofNumber("a number above 0 and at most 0.5", value -> value > 0 && value <= 0.5),
                    "The bank's highest frequency, in cycles per pixel or sample.")
            .withDefault(0.4)
            .withCondition("features is gabor", FeatureParameters::isGabor)
            .withValidator((frequency, context) -> frequency * getInputLength(context) >= 1
                    ? Optional.empty()
                    : Optional.of(
                            "gabor_frequency " + Configuration.formatValue(frequency) + " has a wavelength longer than "
                                    + describeInputLength(context) + "; use a higher frequency"))
            .build();

    static final Parameter<Integer> SCALES = Parameter.builder(
                    "gabor_scales",
                    ValueType.ofInteger(1, MAX_SCALE_COUNT),
                    "The number of frequencies, each half the previous one.")
            .withDefault(
                    "4 for images and 12 for signals, or as many as fit",
                    context -> Math.min(
                            hasImages(context) ? DEFAULT_IMAGE_SCALE_COUNT : MAX_SCALE_COUNT,
                            getMaxScaleCount(context)))
            .withCondition("features is gabor", FeatureParameters::isGabor)
            .withValidator((scaleCount, context) -> scaleCount <= getMaxScaleCount(context)
                    ? Optional.empty()
                    : Optional.of("gabor_scales " + scaleCount + " has a wavelength longer than "
                            + describeInputLength(context) + "; use at most " + getMaxScaleCount(context)))
            .build();

    static final Parameter<Integer> ANGLES = Parameter.builder(
                    "gabor_angles",
                    ValueType.ofInteger(1, 36),
                    "The number of orientations, evenly spaced over 180 degrees.")
            .withDefault(6)
            .withCondition("features is gabor, on images", context -> isGabor(context) && hasImages(context))
            .build();

    static final Parameter<String> EDGE = Parameter.builder(
                    "gabor_edge",
                    ValueType.ofChoice("edge mode", List.of(REFLECT, "zero")),
                    "The padding beyond the edge: a reflection, or zeros.")
            .withDefault(REFLECT)
            .withCondition("features is gabor", FeatureParameters::isGabor)
            .build();

    public static final List<Parameter<?>> ALL = List.of(KIND, IMAGE_SIZE, FREQUENCY, SCALES, ANGLES, EDGE);

    private FeatureParameters() {}

    private static boolean hasImages(ResolutionContext context) {
        return context.getRawShape().inputKind() == DatasetShape.InputKind.IMAGES;
    }

    private static boolean isGabor(ResolutionContext context) {
        return context.find(KIND).equals(Optional.of(GABOR));
    }

    private static int getInputLength(ResolutionContext context) {
        return context.find(IMAGE_SIZE).orElse(context.getRawShape().inputCount());
    }

    private static String describeInputLength(ResolutionContext context) {
        return hasImages(context)
                ? "image_size " + getInputLength(context)
                : "the signal's " + getInputLength(context) + " samples";
    }

    private static int getMaxScaleCount(ResolutionContext context) {
        return 1 + Math.getExponent(context.get(FREQUENCY) * getInputLength(context));
    }

    private static Optional<String> validateKind(String kind, DatasetShape data) {
        if (data.inputKind() == DatasetShape.InputKind.IMAGES) {
            return Optional.of("features spectrum is for signals, and this data is images; use gabor or raw")
                    .filter(reason -> kind.equals(SPECTRUM));
        }
        String prefix = "features " + kind + " reads each row as a signal, ";
        if (data.inputKind() != DatasetShape.InputKind.NUMBERS) {
            return Optional.of(prefix + "but this data has categories or missing cells; list the columns that are"
                    + " not samples under data.ignore, and set data.drop_incomplete");
        }
        return Optional.of(prefix + "which needs at least " + MIN_SIGNAL_LENGTH + " columns; use raw")
                .filter(reason -> data.inputCount() < MIN_SIGNAL_LENGTH);
    }

    private static Optional<String> validatePixelCount(int imageSize, DatasetShape data) {
        long cellCount = (long) imageSize * imageSize * data.trainingRowCount();
        return cellCount <= SizeLimits.MAX_CELL_COUNT
                ? Optional.empty()
                : Optional.of("features raw at image_size " + imageSize + " makes a table of "
                        + SizeLimits.formatCount(cellCount)
                        + " cells, and the limit is " + SizeLimits.formatCount(SizeLimits.MAX_CELL_COUNT)
                        + "; use features gabor, or a smaller image_size");
    }
}
