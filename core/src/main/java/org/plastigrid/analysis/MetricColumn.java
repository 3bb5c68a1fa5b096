package org.plastigrid.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.study.RunResult;

/** A number that runs are summarised by. {@code value} gives NaN for a run that has none. */
public record MetricColumn(String name, ToDoubleFunction<RunResult> value) {
    public static final MetricColumn EPOCHS_RUN = new MetricColumn("epochs_run", RunResult::epochsRun);

    /** Each metric on the test rows, and then each on the external set. */
    public static final List<MetricColumn> SCORES = createScoreColumns();

    public static String getExternalName(Metric metric) {
        return "external_" + metric.getKey();
    }

    private static List<MetricColumn> createScoreColumns() {
        List<MetricColumn> scores = new ArrayList<>();
        for (Metric metric : Metric.values()) {
            scores.add(new MetricColumn(metric.getKey(), run -> run.metrics().getOrDefault(metric, Double.NaN)));
        }
        for (Metric metric : Metric.values()) {
            scores.add(new MetricColumn(
                    getExternalName(metric), run -> run.externalMetrics().getOrDefault(metric, Double.NaN)));
        }
        return List.copyOf(scores);
    }
}
