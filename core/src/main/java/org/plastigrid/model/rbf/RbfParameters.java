package org.plastigrid.model.rbf;

import java.util.ArrayList;
import java.util.List;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Task;
import org.plastigrid.input.ValueType;
import org.plastigrid.model.MetaplasticityOptions;
import org.plastigrid.model.mlp.MlpOptions;
import org.plastigrid.model.mlp.MlpParameters;
import org.plastigrid.model.mlp.optimizer.Sgd;
import org.plastigrid.model.prototype.PrototypeParameters;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.parameter.ResolutionContext;
import org.plastigrid.preprocess.InputParameters;

/** The grid parameters of an RBF network: those of its hidden layer, and those of an MLP output layer. */
final class RbfParameters {
    private static final double SGD_CLASSIFICATION_RATE = 0.1;

    static final Parameter<Integer> STEPS = Parameter.builder(
                    "steps",
                    ValueType.ofInteger(0, PrototypeParameters.MAX_STEP_COUNT),
                    "Rows to present to the centres; with 0 they stay random rows. epochs trains the output layer.")
            .withDefault("100 times prototypes", context -> 100 * context.get(PrototypeParameters.PROTOTYPES))
            .build();

    static final Parameter<Double> CENTRE_RATE = Parameter.builder(
                    "centre_rate", PrototypeParameters.RATE, "The centres' initial rate, which decays linearly to 0.")
            .withDefault(0.1)
            .withCondition("steps is above 0", context -> context.get(STEPS) > 0)
            .build();

    static final Parameter<Double> SPREAD = Parameter.builder(
                    "spread",
                    ValueType.ofPositive(),
                    "A unit's width, in root mean square distances from its centre to the two nearest others.")
            .withDefault(1.0)
            .build();

    /** Gaussian activations are small, so a classifier would converge too slowly at the MLP's default rate. */
    private static final Parameter<Double> LEARNING_RATE = MlpParameters.LEARNING_RATE.toBuilder()
            .withHelp("The output layer's step size.")
            .withDefault(
                    SGD_CLASSIFICATION_RATE + " for sgd on a classification, and otherwise as for mlp",
                    RbfParameters::getDefaultLearningRate)
            .build();

    static final List<Parameter<?>> ALL = declareParameters();

    private RbfParameters() {}

    private static List<Parameter<?>> declareParameters() {
        List<Parameter<?>> parameters = new ArrayList<>(InputParameters.ALL);
        parameters.addAll(List.of(PrototypeParameters.PROTOTYPES, STEPS, CENTRE_RATE, SPREAD));
        parameters.addAll(MlpParameters.declareOutputLayer(
                context -> context.get(PrototypeParameters.PROTOTYPES), LEARNING_RATE));
        return List.copyOf(parameters);
    }

    private static double getDefaultLearningRate(ResolutionContext context) {
        return context.getShape().task() == Task.CLASSIFICATION
                        && MlpParameters.getOptimizerType(context).equals(Sgd.TYPE)
                ? SGD_CLASSIFICATION_RATE
                : MlpParameters.getDefaultLearningRate(context);
    }

    /** The output layer's inputs are the Gaussian units. */
    static DatasetShape getOutputLayerShape(DatasetShape shape, int unitCount) {
        return new DatasetShape(
                shape.task(), shape.classCount(), shape.positiveClass(), unitCount, shape.trainingRowCount());
    }

    /**
     * The output layer computes only posterior multipliers itself. The other kinds depend on the network's inputs, not on
     * the activations, so the layer receives them as row weights.
     */
    static MlpOptions getOutputLayerOptions(Configuration configuration) {
        MlpOptions options = MlpOptions.fromOutputLayer(configuration);
        return options.metaplasticity().isPosterior()
                ? options
                : options.withMetaplasticity(MetaplasticityOptions.NONE);
    }
}
