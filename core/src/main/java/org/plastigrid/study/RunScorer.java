package org.plastigrid.study;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Matrix;
import org.plastigrid.evaluation.EvaluationSet;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.evaluation.MetricValues;
import org.plastigrid.model.Model;
import org.plastigrid.model.StopReason;
import org.plastigrid.model.TrainingResult;
import org.plastigrid.training.PreparedSplit;

/** Scores a trained model on its split. */
final class RunScorer {
    private RunScorer() {}

    /** A run counts as diverged if it has no model, or a non-finite output on a training or test row. */
    static RunResult scoreRun(Run run, PreparedSplit split, TrainingResult trainingResult) {
        Model model = trainingResult.model();
        if (model == null) {
            return createDivergedResult(run, trainingResult);
        }
        Matrix testOutputs = model.predict(split.test().getInputs());
        Matrix trainingOutputs = model.predict(split.training().getInputs());
        if (!isFinite(testOutputs) || !isFinite(trainingOutputs)) {
            return createDivergedResult(run, trainingResult);
        }
        MetricValues testValues = split.test().computeMetrics(testOutputs);
        Map<Metric, Double> metrics = testValues.metrics();
        MetricValues.putIfDefined(
                metrics, Metric.TRAIN_ACCURACY, split.training().computeAccuracy(trainingOutputs));
        MetricValues.putIfDefined(metrics, Metric.TRAIN_MSE, split.training().computeMse(trainingOutputs));
        metrics.putAll(model.computeMetrics(split.test().getInputs()));
        trainingResult.metrics().forEach((metric, value) -> MetricValues.putIfDefined(metrics, metric, value));
        return new RunResult(
                run,
                trainingResult.stopReason(),
                trainingResult.epochCount(),
                trainingResult.seconds(),
                metrics,
                computeExternalMetrics(model, split.external()),
                testValues.confusion());
    }

    /** Non-finite outputs here do not mark the run as diverged, or the external set would influence the ranking. */
    private static Map<Metric, Double> computeExternalMetrics(Model model, @Nullable EvaluationSet external) {
        if (external == null) {
            return Map.of();
        }
        Matrix outputs = model.predict(external.getInputs());
        if (!isFinite(outputs)) {
            return Map.of();
        }
        Map<Metric, Double> metrics = external.computeMetrics(outputs).metrics();
        metrics.putAll(model.computeMetrics(external.getInputs()));
        return metrics;
    }

    private static RunResult createDivergedResult(Run run, TrainingResult trainingResult) {
        return new RunResult(
                run,
                StopReason.DIVERGED,
                trainingResult.epochCount(),
                trainingResult.seconds(),
                Map.of(),
                Map.of(),
                null);
    }

    private static boolean isFinite(Matrix outputs) {
        float[] values = outputs.values();
        for (int index = 0; index < outputs.rows() * outputs.columns(); index++) {
            if (!Float.isFinite(values[index])) {
                return false;
            }
        }
        return true;
    }
}
