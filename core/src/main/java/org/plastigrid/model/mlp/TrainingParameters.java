package org.plastigrid.model.mlp;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.plastigrid.function.TransferFunctions;
import org.plastigrid.input.ValueType;
import org.plastigrid.model.mlp.network.Initialisation;
import org.plastigrid.model.mlp.network.LayerSizes;
import org.plastigrid.model.mlp.network.NetworkSpec;
import org.plastigrid.model.mlp.optimizer.OptimizerOptions;
import org.plastigrid.model.mlp.optimizer.OptimizerType;
import org.plastigrid.model.mlp.optimizer.OptimizerType.Hyperparameter;
import org.plastigrid.model.mlp.optimizer.OptimizerType.Trait;
import org.plastigrid.model.mlp.optimizer.OptimizerTypes;
import org.plastigrid.model.mlp.optimizer.Sgd;
import org.plastigrid.model.mlp.optimizer.StoppingOptions;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.DefaultsVersion;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.parameter.ParameterValues;
import org.plastigrid.parameter.ResolutionContext;
import org.plastigrid.preprocess.PreprocessingParameters;

/**
 * The grid keys that define how a network is trained. What depends on the optimizer comes from {@link OptimizerTypes}.
 */
final class TrainingParameters {
    private static final int MAX_WEIGHT_COUNT = 5_000_000;
    private static final double MAX_DEFAULT_DECAY = 0.05;
    private static final double MIN_DEFAULT_DECAY = 1e-5;

    static final Parameter<String> TRAINER = Parameter.builder(
                    "trainer",
                    ValueType.ofChoice(
                            "trainer",
                            OptimizerTypes.ALL.stream().map(OptimizerType::key).toList()),
                    "The optimizer.")
            .withDefault(Sgd.TYPE.key())
            .withValidator((key, context) -> validateOptimizer(
                    key,
                    context,
                    context.getShape().inputCount(),
                    NetworkParameters.parseHiddenSizes(context),
                    "hidden " + context.get(NetworkParameters.HIDDEN)))
            .build();

    static final Parameter<Integer> BATCH_SIZE = Parameter.builder(
                    "batch_size", ValueType.ofInteger(1), "Rows per update.")
            .withDefault(1)
            .withCondition(
                    describeOptimizers(type -> type.hasTrait(Trait.STOCHASTIC)),
                    context -> getOptimizerType(context).hasTrait(Trait.STOCHASTIC))
            .build();

    static final Parameter<Double> LEARNING_RATE = declareHyperparameter(
            Hyperparameter.LEARNING_RATE,
            "learning_rate",
            ValueType.ofPositive(),
            "The step size, or its initial value if the trainer adapts it.");

    static final Parameter<Double> MOMENTUM = declareHyperparameter(
            Hyperparameter.MOMENTUM,
            "momentum",
            ValueType.ofFraction(),
            "The fraction of the previous step that is added to the next.");

    static final Parameter<Double> WEIGHT_DECAY = Parameter.builder(
                    "weight_decay",
                    ValueType.ofNonNegative(),
                    "Adds half of this times the sum of squared weights, excluding biases, to the loss.")
            .withDefault(
                    "0; up to 0.05 with target_scaling zscore or log, by the inputs per training row",
                    TrainingParameters::chooseWeightDecay)
            .build();

    static final Parameter<String> INIT = Parameter.builder(
                    "init", ValueType.ofChoice("initialisation", Initialisation.values()), "The weight initialisation.")
            .withDefault(Initialisation.GLOROT.getKey())
            .build();

    static final Parameter<Integer> EPOCHS = Parameter.builder(
                    "epochs",
                    ValueType.ofInteger(1, 1_000_000_000),
                    "The maximum number of passes over the training rows.")
            .withDefault(200)
            .build();

    static final Parameter<Double> GOAL = Parameter.builder(
                    "goal", ValueType.ofNonNegative(), "Stops at this training MSE, on the 0..1 scale of the targets.")
            .withDefault(0.0)
            .build();

    static final Parameter<Integer> PATIENCE = Parameter.builder(
                    "patience",
                    ValueType.ofInteger(1),
                    "Stops after this many epochs without a lower validation MSE, and restores the best weights.")
            .withDefault(6)
            .withCondition("validation is above 0", context -> context.get(PreprocessingParameters.VALIDATION) > 0)
            .build();

    static final Parameter<String> REJECTED_STEPS = Parameter.builder(
                    "rejected_steps",
                    ValueType.ofChoice("treatment of rejected steps", List.of("skip", "count")),
                    "Whether an epoch that leaves the validation MSE unchanged, as a rejected step does, counts toward patience.")
            .neutralAt("count")
            .withDefault("skip", context -> context.getDefaultsVersion() == DefaultsVersion.V1 ? "count" : "skip")
            .withConfigurationCondition(
                    "validation is above 0 and " + describeOptimizers(type -> type.hasTrait(Trait.REJECTS_STEPS)),
                    values -> values.find(PATIENCE).isPresent()
                            && values.find(TRAINER).isPresent()
                            && getOptimizerType(values).hasTrait(Trait.REJECTS_STEPS))
            .build();

    private TrainingParameters() {}

    static OptimizerType getOptimizerType(ParameterValues values) {
        return OptimizerTypes.getByKey(values.get(TRAINER));
    }

    static OptimizerOptions parseOptimizerOptions(ParameterValues values) {
        return new OptimizerOptions(
                values.find(BATCH_SIZE).orElse(OptimizerOptions.FULL_BATCH),
                values.find(LEARNING_RATE).orElse(0.0),
                values.find(MOMENTUM).orElse(0.0),
                values.get(WEIGHT_DECAY));
    }

    /** A configuration omits {@code target_scaling: minmax} and {@code rejected_steps: count}, which are neutral. */
    static StoppingOptions parseStoppingOptions(ParameterValues values) {
        return new StoppingOptions(
                values.get(EPOCHS),
                values.get(GOAL),
                values.find(TargetScalingParameter.PARAMETER).isPresent(),
                values.find(PATIENCE).orElse(Integer.MAX_VALUE),
                values.find(REJECTED_STEPS).isPresent());
    }

    private static Parameter<Double> declareHyperparameter(
            Hyperparameter hyperparameter, String name, ValueType<Double> valueType, String help) {
        Predicate<OptimizerType> applies = type -> type.defaults().containsKey(hyperparameter);
        return Parameter.builder(name, valueType, help)
                .withDefault(describeDefaults(hyperparameter), context -> getDefault(hyperparameter, context))
                .withCondition(describeOptimizers(applies), context -> applies.test(getOptimizerType(context)))
                .build();
    }

    static double getDefault(Hyperparameter hyperparameter, ParameterValues values) {
        return Objects.requireNonNull(getOptimizerType(values).defaults().get(hyperparameter));
    }

    /** For example "trainer is sgd or adam", or the negation of the other optimizers if they are fewer. */
    private static String describeOptimizers(Predicate<OptimizerType> condition) {
        List<String> matching = new ArrayList<>();
        List<String> others = new ArrayList<>();
        OptimizerTypes.ALL.forEach(type -> (condition.test(type) ? matching : others).add(type.key()));
        return "trainer is "
                + (others.size() < matching.size() ? "not " + joinKeys(others, "or") : joinKeys(matching, "or"));
    }

    /** For example "0.01; 0.001 for adam": the first optimizer's default, and then every other with its optimizers. */
    private static String describeDefaults(Hyperparameter hyperparameter) {
        Map<Double, List<String>> keysByDefault = new LinkedHashMap<>();
        for (OptimizerType type : OptimizerTypes.ALL) {
            Double value = type.defaults().get(hyperparameter);
            if (value != null) {
                keysByDefault.computeIfAbsent(value, _ -> new ArrayList<>()).add(type.key());
            }
        }
        List<String> clauses = new ArrayList<>();
        keysByDefault.forEach((value, keys) -> clauses.add(
                Configuration.formatValue(value) + (clauses.isEmpty() ? "" : " for " + joinKeys(keys, "and"))));
        return String.join("; ", clauses);
    }

    private static String joinKeys(List<String> keys, String conjunction) {
        return keys.size() == 1
                ? keys.getFirst()
                : String.join(", ", keys.subList(0, keys.size() - 1)) + " " + conjunction + " " + keys.getLast();
    }

    /**
     * The fewer rows there are per input, the more of the initial weights and of the noise a network retains. The
     * constants are empirical. Under log, decay shrinks the largest predictions exponentially, so it is weaker.
     */
    private static double chooseWeightDecay(ResolutionContext context) {
        double factor = context.find(TargetScalingParameter.PARAMETER)
                .map(scaling -> scaling.equals("log") ? 2 : 40)
                .orElse(0);
        // Inputs are counted before any reduction, so that an axis such as pca is not confounded with the decay.
        double inputsPerRow = (double) context.getRawShape().inputCount()
                / Math.max(1, context.getRawShape().trainingRowCount());
        double decay = Math.min(MAX_DEFAULT_DECAY, factor * inputsPerRow * inputsPerRow);
        // One significant digit is readable in a table, and varies little with the split.
        return decay < MIN_DEFAULT_DECAY ? 0 : new BigDecimal(decay, new MathContext(1)).doubleValue();
    }

    /**
     * Returns the error if the optimizer {@code key} cannot train the network.
     *
     * @param networkName the subject of "has 89 weights" in the message
     */
    static Optional<String> validateOptimizer(
            String key, ResolutionContext context, int inputCount, List<Integer> hiddenSizes, String networkName) {
        // The count ignores the second output unit that softmax gives to two classes.
        long weightCount = LayerSizes.of(
                        inputCount, hiddenSizes, NetworkSpec.countOutputUnits(context.getShape(), false))
                .getWeightCount();
        String sizeDescription = String.format(Locale.ROOT, "%s has %,d weights", networkName, weightCount);
        boolean usesCrossEntropy = context.get(NetworkParameters.OUTPUT).equals(TransferFunctions.SOFTMAX.name());
        return OptimizerTypes.getByKey(key)
                .validator()
                .findError(weightCount, usesCrossEntropy, sizeDescription)
                .or(() -> weightCount > MAX_WEIGHT_COUNT
                        ? Optional.of(sizeDescription + ", beyond the limit of 5,000,000; use fewer units")
                        : Optional.empty());
    }
}
