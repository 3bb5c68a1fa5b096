package org.plastigrid.model.mlp;

import java.util.Optional;
import org.plastigrid.data.Task;
import org.plastigrid.parameter.DefaultsVersion;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.parameter.ResolutionContext;
import org.plastigrid.preprocess.PreprocessingParameters;

/**
 * The grid key {@code target_scaling}. Targets scaled to 0..1 vary far less than the outputs of the initial weights.
 */
final class TargetScalingParameter {
    private static final String LINEAR_FUNCTION = "purelin";

    static final Parameter<String> PARAMETER = PreprocessingParameters.TARGET_SCALING.toBuilder()
            .withDefault(
                    "zscore; log for a skewed target; minmax if output lists any function but purelin",
                    TargetScalingParameter::chooseDefault)
            .withCondition(
                    "the task is a regression", context -> context.getShape().task() == Task.REGRESSION)
            .withValidator(TargetScalingParameter::validateScaling)
            .build();

    private TargetScalingParameter() {}

    private static String chooseDefault(ResolutionContext context) {
        // All levels of an output axis get one scaling, or their comparison would be confounded with it.
        boolean areAllLinear =
                context.getListedValues(NetworkParameters.OUTPUT).stream().allMatch(LINEAR_FUNCTION::equals);
        if (context.getDefaultsVersion() == DefaultsVersion.V1 || !areAllLinear) {
            return "minmax";
        }
        return context.getProfile().hasSkewedTarget() ? "log" : "zscore";
    }

    private static Optional<String> validateScaling(String scaling, ResolutionContext context) {
        String output = context.get(NetworkParameters.OUTPUT);
        if (!output.equals(LINEAR_FUNCTION)) {
            return Optional.of("target_scaling " + scaling + " needs output purelin, and output is " + output
                    + "; use target_scaling minmax");
        }
        return scaling.equals("log") && !context.getProfile().hasPositiveTarget()
                ? Optional.of("target_scaling log needs every target to be above 0; use zscore")
                : Optional.empty();
    }
}
