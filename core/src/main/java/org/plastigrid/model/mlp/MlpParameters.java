package org.plastigrid.model.mlp;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.plastigrid.model.Metaplasticity;
import org.plastigrid.model.mlp.optimizer.OptimizerType;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.parameter.ParameterValues;
import org.plastigrid.parameter.ResolutionContext;
import org.plastigrid.preprocess.InputParameters;
import org.plastigrid.preprocess.PreprocessingParameters;

/** The grid keys of a network in grid order, for {@code model: mlp} and for a family that ends in a trained layer. */
public final class MlpParameters {
    /** A family with its own default passes a modified copy of this to {@link #declareOutputLayer}. */
    public static final Parameter<Double> LEARNING_RATE = TrainingParameters.LEARNING_RATE;

    static final List<Parameter<?>> ALL = declareAll();

    private MlpParameters() {}

    private static List<Parameter<?>> declareAll() {
        List<Parameter<?>> parameters = new ArrayList<>(InputParameters.ALL);
        parameters.addAll(List.of(NetworkParameters.HIDDEN, NetworkParameters.ACTIVATION, NetworkParameters.COMBINE));
        parameters.addAll(NetworkParameters.LAYER_FUNCTIONS);
        parameters.addAll(listTrainingParameters(
                TrainingParameters.TRAINER, List.of(TargetScalingParameter.PARAMETER), LEARNING_RATE));
        return List.copyOf(parameters);
    }

    /**
     * Returns the keys that {@link MlpOptions#fromOutputLayer} reads, with the preprocessing keys between them.
     *
     * @param inputCount the layer's input count, which limits the optimizers that can train it
     */
    public static List<Parameter<?>> declareOutputLayer(
            ToIntFunction<ResolutionContext> inputCount, Parameter<Double> learningRate) {
        Parameter<String> trainer = TrainingParameters.TRAINER.toBuilder()
                .withValidator((key, context) -> TrainingParameters.validateOptimizer(
                        key, context, inputCount.applyAsInt(context), List.of(), "the output layer"))
                .build();
        return listTrainingParameters(trainer, List.of(), learningRate);
    }

    private static List<Parameter<?>> listTrainingParameters(
            Parameter<String> trainer, List<Parameter<?>> targetScaling, Parameter<Double> learningRate) {
        List<Parameter<?>> parameters = new ArrayList<>(List.of(
                NetworkParameters.OUTPUT,
                trainer,
                TrainingParameters.BATCH_SIZE,
                PreprocessingParameters.VALIDATION,
                TrainingParameters.PATIENCE,
                TrainingParameters.REJECTED_STEPS,
                TrainingParameters.EPOCHS,
                TrainingParameters.GOAL));
        parameters.addAll(PreprocessingParameters.ALL);
        parameters.addAll(targetScaling);
        parameters.addAll(List.of(TrainingParameters.MOMENTUM, TrainingParameters.WEIGHT_DECAY));
        parameters.addAll(Metaplasticity.PARAMETERS);
        parameters.addAll(
                List.of(NetworkParameters.STEEPNESS, NetworkParameters.TARGETS, TrainingParameters.INIT, learningRate));
        return List.copyOf(parameters);
    }

    public static OptimizerType getOptimizerType(ParameterValues values) {
        return TrainingParameters.getOptimizerType(values);
    }

    /** The default of {@link #LEARNING_RATE}, where that key applies. */
    public static double getDefaultLearningRate(ParameterValues values) {
        return TrainingParameters.getDefault(OptimizerType.Hyperparameter.LEARNING_RATE, values);
    }
}
