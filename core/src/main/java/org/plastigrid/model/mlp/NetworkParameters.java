package org.plastigrid.model.mlp;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Task;
import org.plastigrid.function.TransferFunction;
import org.plastigrid.function.TransferFunctions;
import org.plastigrid.input.InputException;
import org.plastigrid.input.ValueType;
import org.plastigrid.model.mlp.network.Activation;
import org.plastigrid.model.mlp.network.NetworkOptions;
import org.plastigrid.model.mlp.network.NetworkSpec;
import org.plastigrid.parameter.DefaultsVersion;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.parameter.ParameterValues;
import org.plastigrid.parameter.ResolutionContext;

/** The grid keys that define a network's architecture. */
final class NetworkParameters {
    private static final int MAX_HIDDEN_LAYER_COUNT = 32;
    private static final String AUTO = "auto";
    private static final String AS_FIRST = "as_first";
    private static final String RANGE = "range";
    private static final double DEFAULT_STEEPNESS = 1;

    static final Parameter<String> HIDDEN = Parameter.builder(
                    "hidden",
                    ValueType.of(
                            String.class,
                            "up to 32 layer sizes joined by \"-\", such as 8-4; 0 for none; or auto",
                            NetworkParameters::normaliseSizes),
                    "The hidden layer sizes. With I inputs and O outputs, auto tries one layer of (I + O)/2, 2I/3 + O and"
                            + " 2I - 1 units.")
            .withNestedLists()
            .withDefault(
                    "8; from 9 classes, twice their number, at most 128; 32 for a regression that sets neither output nor trainer",
                    NetworkParameters::chooseHiddenSize)
            .withExpansion(
                    (sizes, context) -> sizes.equals(AUTO) ? listAutomaticSizes(context.getShape()) : List.of(sizes))
            .build();

    static final Parameter<String> ACTIVATION = Parameter.builder(
                    "activation",
                    TransferFunctions.createValueType(),
                    "The hidden layers' functions. A list gives every combination over the layers.")
            .withDefault("tansig")
            .withCondition("a hidden layer has no activation_N of its own", _ -> true)
            .asShorthand(values -> Optional.of(String.join("-", getHiddenFunctionNames(values)))
                    .filter(names -> !names.isEmpty()))
            .build();

    static final Parameter<String> COMBINE = Parameter.builder(
                    "combine",
                    ValueType.ofChoice("way to combine functions", List.of("all", "same")),
                    "With same, all hidden layers use one function from activation. The column reports whether they do.")
            .withDefault("all")
            .withCondition("a hidden layer has no activation_N of its own", _ -> true)
            .asShorthand(values -> Optional.of(getHiddenFunctionNames(values))
                    .filter(names -> !names.isEmpty())
                    .map(names -> names.stream().distinct().count() == 1 ? "same" : "all"))
            .build();

    static final List<Parameter<String>> LAYER_FUNCTIONS = IntStream.rangeClosed(1, MAX_HIDDEN_LAYER_COUNT)
            .mapToObj(NetworkParameters::declareLayerFunction)
            .toList();

    static final Parameter<String> OUTPUT = Parameter.builder(
                    "output",
                    TransferFunctions.createValueType(AS_FIRST),
                    "The output layer's function. as_first repeats the first hidden layer's; softmax trains on"
                            + " cross-entropy.")
            .withDefault("logsig; purelin for regression", context -> isRegression(context) ? "purelin" : "logsig")
            .withExpansion((name, context) -> List.of(
                    name.equals(AS_FIRST)
                            ? context.find(LAYER_FUNCTIONS.getFirst()).orElse(name)
                            : name))
            .withValidator(NetworkParameters::validateOutput)
            .build();

    static final Parameter<Double> STEEPNESS = Parameter.builder(
                    "steepness", ValueType.ofPositive(), "Multiplies the net input of every transfer function.")
            .withDefault(DEFAULT_STEEPNESS)
            .build();

    static final Parameter<String> TARGETS = Parameter.builder(
                    "targets",
                    ValueType.ofChoice("target coding", List.of(RANGE, "zero_one")),
                    "range uses the bounds of the output function as targets, or 0 and 1 if it is unbounded;"
                            + " zero_one always uses 0 and 1.")
            .withDefault(RANGE)
            .build();

    private NetworkParameters() {}

    /** @throws InputException if the layer keys disagree or name a function with no gradient, as a model file's can */
    static NetworkOptions parseNetwork(ParameterValues values) {
        String hidden = values.get(HIDDEN);
        int layerCount = getHiddenFunctionNames(values).size();
        if (hidden.equals(AUTO) || parseHiddenSizes(values).size() != layerCount) {
            throw new InputException("configuration.hidden is %s, but the activation_N keys define %s hidden layers"
                    .formatted(hidden, layerCount));
        }
        List<Activation> activations = new ArrayList<>();
        for (Parameter<String> parameter : LAYER_FUNCTIONS.subList(0, layerCount)) {
            activations.add(Activation.of(getDifferentiableFunction(values, parameter)));
        }
        activations.add(parseOutputActivation(values, values.get(TARGETS)));
        return new NetworkOptions(parseHiddenSizes(values), List.copyOf(activations), values.get(STEEPNESS));
    }

    /** For a family with no hidden layer. */
    static NetworkOptions parseOutputLayer(ParameterValues values) {
        return new NetworkOptions(
                List.of(), List.of(parseOutputActivation(values, values.get(TARGETS))), values.get(STEEPNESS));
    }

    /** As {@link #parseOutputLayer}, with the defaults of {@code targets} and {@code steepness}. */
    static NetworkOptions parseDefaultOutputLayer(ParameterValues values) {
        return new NetworkOptions(List.of(), List.of(parseOutputActivation(values, RANGE)), DEFAULT_STEEPNESS);
    }

    private static Activation parseOutputActivation(ParameterValues values, String targets) {
        TransferFunction function = getDifferentiableFunction(values, OUTPUT);
        return targets.equals(RANGE) ? Activation.ofUnitRange(function) : Activation.of(function);
    }

    private static TransferFunction getDifferentiableFunction(ParameterValues values, Parameter<String> parameter) {
        String name = values.get(parameter);
        TransferFunction function = name.equals(AS_FIRST) ? null : TransferFunctions.getByName(name);
        if (function == null || function.slope() == null) {
            throw new InputException("configuration.%s is %s, but must be a transfer function with a gradient"
                    .formatted(parameter.getName(), name));
        }
        return function;
    }

    static List<Integer> parseHiddenSizes(ParameterValues values) {
        String sizes = values.get(HIDDEN);
        return sizes.equals("0")
                ? List.of()
                : Arrays.stream(sizes.split("-")).map(Integer::valueOf).toList();
    }

    private static List<String> getHiddenFunctionNames(ParameterValues values) {
        List<String> names = new ArrayList<>();
        for (Parameter<String> parameter : LAYER_FUNCTIONS) {
            Optional<String> name = values.find(parameter);
            if (name.isEmpty()) {
                break;
            }
            names.add(name.get());
        }
        return names;
    }

    /** Eight units are a bottleneck for more than eight classes, and saturate on the tails of a regression's inputs. */
    private static String chooseHiddenSize(ResolutionContext context) {
        if (context.getDefaultsVersion() == DefaultsVersion.V1) {
            return "8";
        }
        if (context.getRawShape().task() == Task.REGRESSION) {
            return context.getListedValues(OUTPUT).isEmpty()
                            && context.getListedValues(TrainingParameters.TRAINER)
                                    .isEmpty()
                    ? "32"
                    : "8";
        }
        int classCount = context.getRawShape().classCount();
        return String.valueOf(classCount <= 8 ? 8 : Math.min(2 * classCount, 128));
    }

    private static Optional<String> normaliseSizes(String text) {
        String sizes = text.replaceAll(" *- *| +", "-");
        if (sizes.equalsIgnoreCase(AUTO)) {
            return Optional.of(AUTO);
        }
        return sizes.matches("0|[1-9]\\d{0,6}(-[1-9]\\d{0,6}){0,31}") ? Optional.of(sizes) : Optional.empty();
    }

    private static List<String> listAutomaticSizes(DatasetShape shape) {
        double inputCount = shape.inputCount();
        int outputCount = NetworkSpec.countOutputUnits(shape, false);
        return Stream.of((inputCount + outputCount) / 2, 2 * inputCount / 3 + outputCount, 2 * inputCount - 1)
                .map(size -> Long.toString(Math.max(1, Math.round(size))))
                .toList();
    }

    /** @param layerNumber counted from 1 */
    private static Parameter<String> declareLayerFunction(int layerNumber) {
        return Parameter.builder(
                        "activation_" + layerNumber,
                        TransferFunctions.createValueType(),
                        "Replaces activation for one hidden layer.")
                .withDefaultAxis("activation", context -> listInheritedFunctions(layerNumber, context))
                .withCondition(
                        "hidden has at least " + layerNumber + " layers",
                        context -> parseHiddenSizes(context).size() >= layerNumber)
                .withValidator((name, _) -> validateFunction(name))
                .build();
    }

    private static List<String> listInheritedFunctions(int layerNumber, ResolutionContext context) {
        if (context.getListedValues(COMBINE).equals(List.of("same"))) {
            for (Parameter<String> earlierLayer : LAYER_FUNCTIONS.subList(0, layerNumber - 1)) {
                if (context.getListedValues(earlierLayer).isEmpty()) {
                    return List.of(context.get(earlierLayer));
                }
            }
        }
        List<String> listed = context.getListedValues(ACTIVATION);
        return listed.isEmpty() ? List.of(ACTIVATION.getDefaultText()) : listed;
    }

    private static Optional<String> validateOutput(String name, ResolutionContext context) {
        if (name.equals(AS_FIRST)) {
            return Optional.of("output as_first needs a hidden layer, and hidden is 0; name the output's function");
        }
        if (name.equals(TransferFunctions.SOFTMAX.name()) && isRegression(context)) {
            return Optional.of("softmax over a regression's one output is always 1; use purelin");
        }
        return validateFunction(name);
    }

    private static Optional<String> validateFunction(String name) {
        return TransferFunctions.getByName(name).slope() != null
                ? Optional.empty()
                : Optional.of(name + " is a step function: it has no gradient, so no mlp trainer can learn through it;"
                        + " use a steep logsig, tansig or softmax instead");
    }

    private static boolean isRegression(ResolutionContext context) {
        return context.getShape().task() == Task.REGRESSION;
    }
}
