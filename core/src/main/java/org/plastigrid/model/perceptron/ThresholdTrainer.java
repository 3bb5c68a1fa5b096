package org.plastigrid.model.perceptron;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.plastigrid.data.Examples;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.model.Metaplasticity;
import org.plastigrid.model.MetaplasticityOptions;
import org.plastigrid.model.StopReason;
import org.plastigrid.model.TrainingRequest;
import org.plastigrid.model.TrainingResult;
import org.plastigrid.parameter.Configuration;

/** Trains one run with the error-correction rule (Rosenblatt 1958), or with Hebb's rule on targets of -1 and +1. */
final class ThresholdTrainer {
    private final long startNanos = System.nanoTime();
    private final TrainingRequest request;
    private final Examples examples;
    private final boolean isHebb;
    private final boolean isWinnerTakeAll;
    private final double[] multipliers;
    private final float[] rowRates;
    private final DenseLayer layer;

    private long correctionCount;

    ThresholdTrainer(TrainingRequest request) {
        this.request = request;
        examples = request.examples();
        Configuration configuration = request.configuration();
        isHebb = PerceptronParameters.getRule(configuration) == PerceptronParameters.Rule.HEBB;
        int unitCount = ThresholdModel.countUnits(request.datasetShape());
        isWinnerTakeAll = unitCount > 1
                && configuration.find(PerceptronParameters.OUTPUT).equals(Optional.of(PerceptronParameters.COMPET));
        double initialBound =
                configuration.find(PerceptronParameters.FIRST_WEIGHTS).orElse(0.0);
        layer = DenseLayer.createRandom(examples.inputs().columns(), unitCount, initialBound, request.randomStreams());
        multipliers = MetaplasticityOptions.from(configuration).computeMultipliers(examples.inputs());
        double learningRate =
                configuration.find(PerceptronParameters.LEARNING_RATE).orElse(1.0);
        rowRates = new float[examples.getRowCount()];
        for (int row = 0; row < rowRates.length; row++) {
            rowRates[row] = (float) (learningRate * multipliers[row] * examples.weights()[row]);
        }
    }

    TrainingResult train() {
        int maxEpochCount =
                request.configuration().find(PerceptronParameters.EPOCHS).orElse(1);
        UniformRandomProvider random = request.randomStreams().createStream("epochs");
        int[] rowOrder = IntStream.range(0, examples.getRowCount()).toArray();
        TrainingRequest.EpochListener listener = request.epochListener();
        ThresholdModel model = new ThresholdModel(request.datasetShape(), layer);
        int epoch = 0;
        boolean isConverged = false;
        while (epoch < maxEpochCount && !isConverged) {
            long previousCorrectionCount = correctionCount;
            for (int row : rowOrder) {
                trainRow(row);
            }
            epoch++;
            if (!layer.isFinite()) {
                return TrainingResult.ofDiverged(epoch, getElapsedSeconds());
            }
            if (listener != null) {
                listener.afterEpoch(epoch, () -> model);
            }
            isConverged = !isHebb && correctionCount == previousCorrectionCount;
            RandomStreams.shuffle(rowOrder, random);
        }
        Map<Metric, Double> metrics = new EnumMap<>(Metaplasticity.computeMetrics(multipliers));
        if (!isHebb) {
            metrics.put(Metric.CORRECTIONS, (double) correctionCount);
        }
        return new TrainingResult(
                model, isConverged ? StopReason.GOAL : StopReason.EPOCHS, epoch, getElapsedSeconds(), metrics);
    }

    private void trainRow(int row) {
        float[] inputs = examples.inputs().values();
        int inputOffset = row * examples.inputs().columns();
        int label = (int) examples.targets()[row];
        int winner = isWinnerTakeAll ? layer.findMaxUnit(inputs, inputOffset) : -1;
        boolean isUpdated = false;
        for (int unit = 0; unit < layer.getUnitCount(); unit++) {
            boolean shouldFire =
                    label == (layer.getUnitCount() == 1 ? request.datasetShape().positiveClass() : unit);
            if (isHebb
                    || shouldFire
                            != (isWinnerTakeAll
                                    ? unit == winner
                                    : layer.computeNetInput(unit, inputs, inputOffset) >= 0)) {
                layer.updateUnit(unit, shouldFire ? rowRates[row] : -rowRates[row], inputs, inputOffset);
                isUpdated = true;
            }
        }
        correctionCount += isUpdated ? 1 : 0;
    }

    private double getElapsedSeconds() {
        return (System.nanoTime() - startNanos) * 1e-9;
    }
}
