package org.plastigrid.spark.job;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.plastigrid.analysis.ConfigurationSummary;
import org.plastigrid.analysis.MetricColumn;
import org.plastigrid.analysis.RankKey;
import org.plastigrid.analysis.RunSummarizer;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.spark.store.RunFiles;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;

/** The configuration that {@link SummaryJob} would rank first, found without Spark. */
public final class BestConfiguration {
    private BestConfiguration() {}

    /** Empty if no run of the experiment at {@code experimentIndex} is stored. */
    public static Optional<String> findConfigId(Plan plan, int experimentIndex, RunFiles files) throws IOException {
        Experiment experiment = plan.experiments().get(experimentIndex);
        Metric metric = experiment.protocol().metric();
        RunSummarizer summarizer = new RunSummarizer(
                experiment.protocol(),
                MetricColumn.SCORES.stream()
                        .filter(column -> column.name().equals(metric.getKey()))
                        .toList());
        int runCount = Math.toIntExact(experiment.runsPerConfiguration());
        // In (seed, fold) order, with null for a run that is not stored.
        Map<String, double[][]> runsByConfigId = new HashMap<>();
        files.forEachRun(plan, run -> {
            if (run.experimentIndex() == experimentIndex) {
                double[][] runs = runsByConfigId.computeIfAbsent(run.configId(), _ -> new double[runCount][]);
                runs[experiment.getRunOffset(run.runIndex())] = summarizer.encode(run.result());
            }
        });
        return runsByConfigId.entrySet().stream()
                .map(entry -> {
                    RunSummarizer.Accumulator accumulator = summarizer.createAccumulator();
                    Arrays.stream(entry.getValue()).filter(Objects::nonNull).forEach(accumulator::add);
                    ConfigurationSummary summary = accumulator.build();
                    return RankKey.of(summary, metric, summarizer.getScore(summary), entry.getKey());
                })
                .min(RankKey::compareTo)
                .map(RankKey::configId);
    }
}
