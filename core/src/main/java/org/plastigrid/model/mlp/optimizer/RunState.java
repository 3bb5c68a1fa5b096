package org.plastigrid.model.mlp.optimizer;

import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Examples;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.model.Metaplasticity;
import org.plastigrid.model.MetaplasticityOptions;
import org.plastigrid.model.Model;
import org.plastigrid.model.StopReason;
import org.plastigrid.model.TrainingResult;
import org.plastigrid.model.mlp.network.NetworkSpec;

/** The weights and progress of one run, held outside kernel memory so that the run can move between groups. */
public final class RunState {
    /** Observes the weights after each epoch. */
    public interface WeightListener {
        /** Called after each epoch, counted from 1. {@code weights} is valid only during the call. */
        void onEpochEnd(int epoch, Supplier<float[]> weights);
    }

    private final NetworkSpec network;
    private final OptimizerOptions options;
    private final MetaplasticityOptions metaplasticity;
    private final Examples weightedExamples;
    private final @Nullable Examples validation;
    private final Map<Metric, Double> fixedMultiplierMetrics;
    private final StoppingCriteria stoppingCriteria;

    private @Nullable WeightListener listener;
    private float[][] weightStates;
    private @Nullable Record optimizerState;
    private float @Nullable [] bestWeights;
    private double multiplierSum;
    private double multiplierSumOfSquares;
    private double seconds;
    private int epochCount;
    private @Nullable StopReason stopReason;

    public RunState(
            NetworkSpec network,
            float[] initialWeights,
            OptimizerOptions options,
            StoppingOptions stopping,
            MetaplasticityOptions metaplasticity,
            Examples examples,
            @Nullable Examples validation) {
        this.network = network;
        this.options = options;
        this.metaplasticity = metaplasticity;
        this.validation = validation == null || validation.getRowCount() == 0 ? null : validation;
        double[] multipliers = metaplasticity.computeMultipliers(examples.inputs());
        weightedExamples =
                new Examples(examples.inputs(), examples.targets(), multiplyWeights(examples.weights(), multipliers));
        fixedMultiplierMetrics = Metaplasticity.computeMetrics(multipliers);
        stoppingCriteria = new StoppingCriteria(stopping, examples, validation);
        weightStates = new float[][] {initialWeights};
    }

    private static float[] multiplyWeights(float[] rowWeights, double[] multipliers) {
        float[] products = new float[rowWeights.length];
        for (int row = 0; row < products.length; row++) {
            products[row] = (float) (rowWeights[row] * multipliers[row]);
        }
        return products;
    }

    public NetworkSpec getNetwork() {
        return network;
    }

    OptimizerOptions getOptions() {
        return options;
    }

    MetaplasticityOptions getMetaplasticity() {
        return metaplasticity;
    }

    /** The training examples. Their row weights include the multipliers that do not depend on the network. */
    Examples getWeightedExamples() {
        return weightedExamples;
    }

    @Nullable
    Examples getValidation() {
        return validation;
    }

    StoppingCriteria getStoppingCriteria() {
        return stoppingCriteria;
    }

    @Nullable
    WeightListener getListener() {
        return listener;
    }

    public void setListener(WeightListener weightListener) {
        listener = weightListener;
    }

    /** The weights, followed by the optimizer's per-weight states once the run has been in a group. */
    float[][] getWeightStates() {
        return weightStates;
    }

    void saveWeightStates(float[][] states) {
        weightStates = states;
    }

    /** Returns the record that the optimizer saved, or {@code initialState} before the first epoch. */
    <S extends Record> S getOptimizerState(Class<S> type, S initialState) {
        return optimizerState == null ? initialState : type.cast(optimizerState);
    }

    void saveOptimizerState(Record state) {
        optimizerState = state;
    }

    void saveBestWeights(float[] weights) {
        bestWeights = weights;
    }

    void addPosteriorMultipliers(double sum, double sumOfSquares) {
        if (!isFinished()) {
            multiplierSum += sum;
            multiplierSumOfSquares += sumOfSquares;
        }
    }

    void addTrainingTime(double additionalSeconds) {
        seconds += additionalSeconds;
    }

    boolean isFinished() {
        return stopReason != null;
    }

    /** Ends the run. It retains the weights with the lowest validation error, unless {@code weights} met the goal. */
    void finishTraining(int epoch, StopReason reason, float[] weights) {
        boolean isFinite = true;
        for (float weight : weights) {
            isFinite &= Float.isFinite(weight);
        }
        epochCount = epoch;
        stopReason = isFinite ? reason : StopReason.DIVERGED;
        weightStates = new float[][] {bestWeights == null || reason == StopReason.GOAL ? weights : bestWeights};
    }

    /**
     * Returns the result of a finished run. {@code modelFactory} receives the final weights unless the run diverged.
     */
    public TrainingResult createResult(Function<float[], Model> modelFactory) {
        StopReason reason = Objects.requireNonNull(stopReason, "the run is not finished");
        if (reason == StopReason.DIVERGED) {
            return TrainingResult.ofDiverged(epochCount, seconds);
        }
        int rowCount = weightedExamples.getRowCount();
        Map<Metric, Double> metrics = metaplasticity.isPosterior()
                ? Metaplasticity.computeMetrics(
                        multiplierSum, multiplierSumOfSquares, (double) rowCount * epochCount, rowCount)
                : fixedMultiplierMetrics;
        return new TrainingResult(modelFactory.apply(weightStates[0]), reason, epochCount, seconds, metrics);
    }
}
