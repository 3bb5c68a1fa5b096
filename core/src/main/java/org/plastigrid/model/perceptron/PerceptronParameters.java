package org.plastigrid.model.perceptron;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.plastigrid.data.Task;
import org.plastigrid.function.TransferFunctions;
import org.plastigrid.input.Keyed;
import org.plastigrid.input.ValueType;
import org.plastigrid.model.Metaplasticity;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.parameter.ParameterValues;
import org.plastigrid.parameter.ResolutionContext;
import org.plastigrid.preprocess.InputParameters;
import org.plastigrid.preprocess.PreprocessingParameters;

/** The grid keys of {@code model: perceptron}. */
final class PerceptronParameters {
    enum Rule implements Keyed {
        ERROR_CORRECTION("error_correction"),
        DELTA("delta"),
        HEBB("hebb");

        private final String key;

        Rule(String key) {
            this.key = key;
        }

        @Override
        public String getKey() {
            return key;
        }
    }

    static final String COMPET = "compet";

    static final Parameter<String> RULE = Parameter.builder(
                    "rule",
                    ValueType.ofChoice("perceptron rule", Rule.values()),
                    "error_correction updates the weights after a misclassification, delta minimises the squared error, and"
                            + " hebb adds each row once.")
            .withDefault(
                    "error_correction; delta for regression",
                    context -> (isRegression(context) ? Rule.DELTA : Rule.ERROR_CORRECTION).getKey())
            .withValidator((rule, context) -> isRegression(context) && !rule.equals(Rule.DELTA.getKey())
                    ? Optional.of("rule " + rule + " is for classification, and this is a regression; use delta")
                    : Optional.empty())
            .build();

    static final Parameter<String> OUTPUT = Parameter.builder(
                    "output",
                    TransferFunctions.createValueType(),
                    "The units' function: hardlim, hardlims or compet for error_correction, and one with a gradient for delta.")
            .withDefault(
                    "hardlim; for delta logsig, or purelin in a regression",
                    context ->
                            getRule(context) != Rule.DELTA ? "hardlim" : isRegression(context) ? "purelin" : "logsig")
            .withCondition("rule is not hebb", context -> getRule(context) != Rule.HEBB)
            .withValidator(PerceptronParameters::validateOutput)
            .build();

    static final Parameter<Integer> EPOCHS = Parameter.builder(
                    "epochs",
                    ValueType.ofInteger(1, 1_000_000_000),
                    "The maximum number of passes over the training rows. error_correction stops after a pass with no error.")
            .withDefault(200)
            .withCondition("rule is not hebb", context -> getRule(context) != Rule.HEBB)
            .build();

    static final Parameter<Double> FIRST_WEIGHTS = DenseLayer.declareFirstWeights()
            .withCondition("rule is error_correction", context -> getRule(context) == Rule.ERROR_CORRECTION)
            .build();

    static final Parameter<Double> LEARNING_RATE = Parameter.builder(
                    "learning_rate", ValueType.ofPositive(), "The step size.")
            .withDefault("0.1; 0.01 for delta", context -> getRule(context) == Rule.DELTA ? 0.01 : 0.1)
            .withCondition("rule is not hebb", context -> getRule(context) != Rule.HEBB)
            .build();

    private static final Parameter<String> METAPLASTICITY = Metaplasticity.KIND.toBuilder()
            .withValidator((kind, context) -> kind.equals(Metaplasticity.POSTERIOR.getKey())
                            && getRule(context) != Rule.DELTA
                    ? Optional.of("posterior metaplasticity needs a continuous output, which only rule delta has;"
                            + " use gaussian or density")
                    : Metaplasticity.KIND.findValidationError(kind, context))
            .build();

    static final List<Parameter<?>> ALL = declareAll();

    private PerceptronParameters() {}

    private static List<Parameter<?>> declareAll() {
        List<Parameter<?>> parameters = new ArrayList<>(InputParameters.ALL);
        parameters.addAll(List.of(RULE, OUTPUT, EPOCHS));
        parameters.addAll(PreprocessingParameters.ALL);
        parameters.addAll(Metaplasticity.PARAMETERS);
        parameters.set(parameters.indexOf(Metaplasticity.KIND), METAPLASTICITY);
        parameters.addAll(List.of(FIRST_WEIGHTS, LEARNING_RATE));
        return List.copyOf(parameters);
    }

    static Rule getRule(ParameterValues values) {
        return values.get(RULE, Rule.class);
    }

    private static boolean isRegression(ResolutionContext context) {
        return context.getRawShape().task() == Task.REGRESSION;
    }

    private static Optional<String> validateOutput(String name, ResolutionContext context) {
        if (getRule(context) != Rule.DELTA) {
            return List.of("hardlim", "hardlims", COMPET).contains(name)
                    ? Optional.empty()
                    : Optional.of("rule error_correction needs the output hardlim, hardlims or compet, not " + name
                            + "; use a separate grid with rule delta for that output");
        }
        if (TransferFunctions.getByName(name).slope() == null) {
            return Optional.of("rule delta needs a gradient, and " + name
                    + " has none; use logsig or purelin, or a separate" + " grid with rule error_correction");
        }
        return isRegression(context) && name.equals(TransferFunctions.SOFTMAX.name())
                ? Optional.of("softmax over a regression's one output is always 1; use purelin")
                : Optional.empty();
    }
}
