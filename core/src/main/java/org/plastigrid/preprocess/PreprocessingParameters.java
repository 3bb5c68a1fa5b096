package org.plastigrid.preprocess;

import java.util.List;
import org.plastigrid.data.Task;
import org.plastigrid.input.ValueType;
import org.plastigrid.parameter.DefaultsVersion;
import org.plastigrid.parameter.Parameter;

/** The grid keys of {@link PreprocessingOptions}, other than {@link InputParameters}. */
public final class PreprocessingParameters {
    public static final Parameter<String> SCALING = Parameter.builder(
                    "scaling",
                    ValueType.ofChoice("scaling", Scaling.values()),
                    "How numeric inputs are scaled, by the training rows alone.")
            .withDefault("zscore")
            .build();

    public static final Parameter<String> MISSING = Parameter.builder(
                    "missing",
                    ValueType.ofChoice("treatment of missing cells", List.of("impute", "drop")),
                    "Fills missing cells with the training median or mode, or drops the training rows that have any."
                            + " Test rows are always filled.")
            .withDefault("impute")
            .build();

    public static final Parameter<Double> CLIP = Parameter.builder(
                    "clip",
                    ValueType.ofPositive(),
                    "Clips numeric inputs at this number of standard deviations from the mean.")
            .withUnsetKeyword("off")
            .build();

    public static final Parameter<String> EXTREME_VALUES = Parameter.builder(
                    "extreme_values",
                    ValueType.ofChoice("treatment of extreme values", List.of("clip", "keep")),
                    "With clip, a column that has an extreme cell is scaled by its other training cells, and clipped to their range.")
            .neutralAt("keep")
            .withDefault("clip", context -> context.getDefaultsVersion() == DefaultsVersion.V1 ? "keep" : "clip")
            .withCondition(
                    "an input has an extreme cell",
                    context -> !context.getProfile().extremeColumns().isEmpty())
            .build();

    /** A family whose outputs are unbounded overrides the default through {@link Parameter#toBuilder}. */
    public static final Parameter<String> TARGET_SCALING = Parameter.builder(
                    "target_scaling",
                    ValueType.ofChoice("target scaling", TargetScaling.values()),
                    "The training targets, or their logarithms, get mean 0 and standard deviation 1; or they are mapped onto 0..1. Predictions are mapped back.")
            .neutralAt("minmax")
            .build();

    static final Parameter<String> CLASS_WEIGHT = Parameter.builder(
                    "class_weight",
                    ValueType.ofChoice("class weight", List.of("none", "balanced")),
                    "With balanced, every class has the same total weight in training.")
            .withDefault("none")
            .withCondition(
                    "the task is a classification",
                    context -> context.getShape().task() == Task.CLASSIFICATION)
            .build();

    public static final Parameter<Boolean> SHUFFLE_TARGET = Parameter.builder(
                    "shuffle_target",
                    ValueType.ofBoolean(),
                    "Shuffles the training targets (y-randomisation). The resulting score is the chance level.")
            .withDefault(false)
            .withCondition(
                    "the data has a target", context -> context.getShape().task() != Task.UNLABELLED)
            .build();

    /** For the families that stop early. A configuration without it has no validation rows. */
    public static final Parameter<Double> VALIDATION = Parameter.builder(
                    "validation",
                    ValueType.ofFraction(),
                    "The fraction of the training rows held out for early stopping.")
            .withDefault(0.0)
            .build();

    /** The keys that every family includes. */
    public static final List<Parameter<?>> ALL =
            List.of(SCALING, MISSING, EXTREME_VALUES, CLIP, CLASS_WEIGHT, SHUFFLE_TARGET);

    private PreprocessingParameters() {}
}
