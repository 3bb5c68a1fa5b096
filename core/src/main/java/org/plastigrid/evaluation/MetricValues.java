package org.plastigrid.evaluation;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Matrix;
import org.plastigrid.evaluation.MetricFormula.OfCounts;
import org.plastigrid.evaluation.MetricFormula.OfOutputs;
import org.plastigrid.evaluation.MetricFormula.OfResiduals;

/**
 * The metrics of a model's outputs on some rows. No row is weighted.
 *
 * @param metrics finite values only: a metric that is undefined on these rows is absent
 * @param confusion counts as JSON, a row for each true class; null unless the task is a classification
 */
public record MetricValues(
        Map<Metric, Double> metrics, @Nullable String confusion) {
    private static final List<Metric> CLASSIFICATION_METRICS =
            selectMetrics(metric -> metric.hasFormula(OfOutputs.class) || metric.hasFormula(OfCounts.class));
    private static final List<Metric> REGRESSION_METRICS =
            selectMetrics(metric -> metric.hasFormula(OfResiduals.class));

    private static List<Metric> selectMetrics(Predicate<Metric> condition) {
        return Arrays.stream(Metric.values()).filter(condition).toList();
    }

    /**
     * Computes every metric of a classification.
     *
     * @param outputs finite, with a column for each class
     * @param positiveLabel the class of sensitivity, specificity, F1 and AUC where there are two classes
     */
    public static MetricValues ofClasses(Matrix outputs, int[] labels, int positiveLabel) {
        ConfusionMatrix confusion = new ConfusionMatrix(outputs, labels);
        ClassOutputs input = new ClassOutputs(outputs, labels, confusion.countClasses(positiveLabel));
        return new MetricValues(computeAll(CLASSIFICATION_METRICS, input), confusion.toJson());
    }

    /** Computes every metric of a regression, in the target's units. */
    public static MetricValues ofValues(double[] predicted, double[] actual) {
        return new MetricValues(computeAll(REGRESSION_METRICS, Residuals.of(predicted, actual)), null);
    }

    private static Map<Metric, Double> computeAll(List<Metric> metrics, MetricInput input) {
        Map<Metric, Double> values = new EnumMap<>(Metric.class);
        for (Metric metric : metrics) {
            putIfDefined(values, metric, metric.compute(input));
        }
        return values;
    }

    /** The index of the first largest output of {@code row}. */
    public static int predictClass(Matrix outputs, int row) {
        float[] values = outputs.values();
        int start = row * outputs.columns();
        if (outputs.columns() == 2) {
            return values[start + 1] > values[start] ? 1 : 0;
        }
        int best = start;
        for (int index = start + 1; index < start + outputs.columns(); index++) {
            best = values[index] > values[best] ? index : best;
        }
        return best - start;
    }

    /** Omits a value that is not finite. */
    public static void putIfDefined(Map<Metric, Double> metrics, Metric metric, double value) {
        if (Double.isFinite(value)) {
            metrics.put(metric, value);
        }
    }
}
