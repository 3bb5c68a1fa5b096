package org.plastigrid.preprocess;

import org.plastigrid.parameter.ParameterValues;

/**
 * The preprocessing keys of a configuration. Runs with equal options, seed and fold share their {@link PreparedData}.
 *
 * @param clip in standard deviations; infinite for none
 */
public record PreprocessingOptions(
        Scaling scaling,
        boolean dropIncomplete,
        boolean clipExtremes,
        double clip,
        TargetScaling targetScaling,
        boolean balanceClasses,
        boolean shuffleTarget,
        double validationFraction,
        InputOptions inputOptions) {

    /** A key that the configuration lacks takes its default. */
    public static PreprocessingOptions of(ParameterValues values) {
        return new PreprocessingOptions(
                values.find(PreprocessingParameters.SCALING, Scaling.class).orElse(Scaling.ZSCORE),
                values.find(PreprocessingParameters.MISSING).orElse("impute").equals("drop"),
                values.find(PreprocessingParameters.EXTREME_VALUES).isPresent(),
                values.find(PreprocessingParameters.CLIP).orElse(Double.POSITIVE_INFINITY),
                values.find(PreprocessingParameters.TARGET_SCALING, TargetScaling.class)
                        .orElse(TargetScaling.MINMAX),
                values.find(PreprocessingParameters.CLASS_WEIGHT).orElse("none").equals("balanced"),
                values.find(PreprocessingParameters.SHUFFLE_TARGET).orElse(false),
                values.find(PreprocessingParameters.VALIDATION).orElse(0.0),
                InputOptions.of(values));
    }
}
