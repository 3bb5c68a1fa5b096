package org.plastigrid.model.prototype;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.plastigrid.input.ValueType;
import org.plastigrid.model.Metaplasticity;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.parameter.ParameterValues;
import org.plastigrid.parameter.ResolutionContext;
import org.plastigrid.preprocess.InputParameters;
import org.plastigrid.preprocess.PreprocessingParameters;

/** The grid parameters that the prototype families share. */
public final class PrototypeParameters {
    public static final int MAX_STEP_COUNT = 1_000_000_000;

    public static final ValueType<Double> RATE =
            ValueType.ofNumber("a number above 0 and at most 1", rate -> rate > 0 && rate <= 1);

    public static final Parameter<Integer> PROTOTYPES =
            createPrototypesBuilder().build();

    static final Parameter<Integer> STEPS = Parameter.builder(
                    "steps", ValueType.ofInteger(1, MAX_STEP_COUNT), "Rows to present, instead of epochs.")
            .withUnsetKeyword("off")
            .build();

    static final Parameter<Integer> EPOCHS = Parameter.builder(
                    "epochs",
                    ValueType.ofInteger(1, MAX_STEP_COUNT),
                    "Passes over the training rows, before any fine phase.")
            .withDefault(200)
            .withCondition("steps is off", context -> context.find(STEPS).isEmpty())
            .build();

    private static final Parameter<String> METAPLASTICITY = Metaplasticity.KIND.toBuilder()
            .withValidator(
                    (kind, context) -> Optional.of("posterior metaplasticity needs a network's output for a row's true"
                                    + " class, which competitive, som and lvq do not have while they learn; use gaussian or"
                                    + " density, or give posterior a grid of its own with model mlp or rbf")
                            .filter(reason -> kind.equals(Metaplasticity.POSTERIOR.getKey())))
            .build();

    private PrototypeParameters() {}

    static Parameter.Builder<Integer> createPrototypesBuilder() {
        return Parameter.builder(
                        "prototypes",
                        ValueType.ofInteger(1, Codebook.MAX_UNIT_COUNT),
                        "The total number of prototypes.")
                .withDefault("five times the classes, or 10 without classes; at most the training rows", context -> {
                    int classCount = context.getShape().classCount();
                    return Math.min(
                            classCount == 0 ? 10 : 5 * classCount,
                            Math.max(classCount, context.getShape().trainingRowCount()));
                })
                .withValidator(PrototypeParameters::validatePrototypeCount);
    }

    static Optional<String> validatePrototypeCount(int prototypeCount, ResolutionContext context) {
        int rowCount = context.getShape().trainingRowCount();
        return prototypeCount > Math.max(rowCount, context.getShape().classCount())
                ? Optional.of("prototypes " + prototypeCount + " is more than the " + rowCount
                        + " training rows that initialize them; use at most " + rowCount)
                : validateWeightCount("prototypes " + prototypeCount, prototypeCount, context);
    }

    static Optional<String> validateWeightCount(String description, long unitCount, ResolutionContext context) {
        long weightCount = unitCount
                * Math.max(context.getShape().inputCount(), context.getShape().classCount());
        return weightCount > Codebook.MAX_WEIGHT_COUNT
                ? Optional.of(String.format(
                        Locale.ROOT,
                        "%s has %,d weights, beyond the limit of %,d; use fewer units",
                        description,
                        weightCount,
                        Codebook.MAX_WEIGHT_COUNT))
                : Optional.empty();
    }

    /** Returns {@code familyParameters}, between the parameters of preprocessing and those of metaplasticity. */
    static List<Parameter<?>> addCommonParameters(List<Parameter<?>> familyParameters) {
        List<Parameter<?>> parameters = new ArrayList<>(InputParameters.ALL);
        parameters.addAll(PreprocessingParameters.ALL);
        parameters.addAll(familyParameters);
        parameters.addAll(Metaplasticity.PARAMETERS);
        parameters.set(parameters.indexOf(Metaplasticity.KIND), METAPLASTICITY);
        return List.copyOf(parameters);
    }

    /** Returns the number of row presentations in the first phase. */
    static long getStepCount(ParameterValues configuration, int rowCount) {
        return configuration
                .find(STEPS)
                .map(Integer::longValue)
                .orElseGet(() -> (long) rowCount * configuration.get(EPOCHS));
    }
}
