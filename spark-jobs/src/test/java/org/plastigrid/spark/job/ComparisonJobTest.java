package org.plastigrid.spark.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.plastigrid.analysis.Comparison;
import org.plastigrid.analysis.Comparison.Kind;
import org.plastigrid.analysis.DatasetAnalysis;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.input.Source;
import org.plastigrid.model.StopReason;
import org.plastigrid.spark.StoreFixtures;
import org.plastigrid.spark.store.ExclusiveWriter;
import org.plastigrid.spark.store.ResultDirectory;
import org.plastigrid.spark.store.RunBatch;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.RunResult;

/** The stored accuracies are synthetic, so that each expected difference is a subtraction of two of them. */
class ComparisonJobTest {
    private static final double DIVERGED = Double.NaN;

    @TempDir
    Path directory;

    private final List<RunBatch> batches = new ArrayList<>();

    @Test
    void comparesOnlyStoredAndValidPairsOfAnUnfinishedStudy() throws Exception {
        Plan plan = loadPlan();
        // Data sets 0, 2 and 4 have no run. In data set 1, the control of hidden 1 has none either.
        addRuns(plan, 1, "1", "gaussian", 0.6, 0.7, 0.6);
        addRuns(plan, 1, "2", "none", 0.5, DIVERGED, 0.5);
        addRuns(plan, 1, "2", "gaussian", 0.7, 0.6, 0.7);
        long finishedControl = addRuns(plan, 1, "3", "none", 0.5, 0.6, 0.7);
        long best = addRuns(plan, 1, "3", "gaussian", 0.8, 0.8, 0.8);
        long unfinishedControl = addRuns(plan, 1, "4", "none", 0.4, 0.6);
        addRuns(plan, 1, "4", "gaussian", 0.5, 0.6, 0.1);
        // The best configuration of data set 3 is a treatment in its first group, which has no control.
        addRuns(plan, 3, "1", "gaussian", 0.9, 0.8, 0.9);
        long worse = addRuns(plan, 3, "2", "none", 0.1, 0.3, 0.2);

        List<DatasetAnalysis> analyses = analyse(plan);
        // Also retains the plan, which local tasks refer to only weakly.
        assertThat(analyses).hasSameSizeAs(plan.experiments());

        assertThat(analyses)
                .extracting(analysis -> analysis.getRanking().size())
                .containsExactly(0, 7, 0, 2, 0);
        assertThat(analyses)
                .extracting(analysis ->
                        analysis.getControlComparisons(Kind.CONTROL, false).size())
                .containsExactly(0, 2, 0, 0, 0);
        DatasetAnalysis analysis = analyses.get(1);
        List<Comparison> comparisons = analysis.getControlComparisons(Kind.CONTROL, false);
        assertThat(comparisons).extracting(Comparison::against).containsExactly(finishedControl, unfinishedControl);
        assertThat(comparisons).extracting(item -> item.difference().pairs()).containsExactly(3, 2);
        assertThat(comparisons.stream()
                        .mapToDouble(item -> item.difference().mean())
                        .toArray())
                .containsExactly(new double[] {0.2, 0.05}, within(1e-12));
        assertThat(analysis.getControlComparisons(Kind.POOLED, false))
                .singleElement()
                .satisfies(pooled -> {
                    assertThat(pooled.configurationCount()).isEqualTo(1);
                    assertThat(pooled.difference().mean()).isCloseTo(0.2, within(1e-12));
                });
        assertThat(analysis.getRanking().getConfigurationIndex(0)).isEqualTo(best);
        // Seven configurations have runs. The best one and the diverged one are not tested.
        assertThat(IntStream.range(0, 8)
                        .mapToDouble(analysis::getAdjustedPAgainstBest)
                        .filter(Double::isFinite))
                .hasSize(5);
        assertThat(analyses.get(3).getAdjustedPAgainstBest(worse)).isLessThan(0.05);
    }

    private Plan loadPlan() throws IOException {
        List<String> entries = new ArrayList<>();
        List<String> lines = Files.readAllLines(StoreFixtures.ROOT.resolve("data-samples/iris.csv"));
        for (int index = 0; index < 5; index++) {
            // Data sets with equal content would share their runs.
            Files.write(directory.resolve("iris" + index + ".csv"), lines.subList(0, lines.size() - index));
            entries.add("{path: iris" + index + ".csv}");
        }
        return Plan.load(Source.of(StoreFixtures.writeStudy(
                directory,
                "{data: %s, seeds: 3, grid: {hidden: [1, 2, 3, 4], metaplasticity: [none, gaussian]}}"
                        .formatted(entries))));
    }

    /** Adds a file for each of the configuration's first seeds, and returns its grid index. */
    private long addRuns(Plan plan, int experimentIndex, String hidden, String metaplasticity, double... accuracies) {
        Experiment experiment = plan.experiments().get(experimentIndex);
        int configurationIndex = IntStream.range(0, (int) experiment.grid().size())
                .filter(index -> experiment
                        .grid()
                        .get(index)
                        .values()
                        .entrySet()
                        .containsAll(Map.of("hidden", hidden, "metaplasticity", metaplasticity)
                                .entrySet()))
                .findFirst()
                .orElseThrow();
        for (int offset = 0; offset < accuracies.length; offset++) {
            long runIndex = experiment.getFirstRunIndex(configurationIndex) + offset;
            boolean isDiverged = Double.isNaN(accuracies[offset]);
            RunResult result = new RunResult(
                    experiment.getRun(runIndex),
                    isDiverged ? StopReason.DIVERGED : StopReason.EPOCHS,
                    1,
                    0,
                    isDiverged ? Map.of() : Map.of(Metric.ACCURACY, accuracies[offset]),
                    Map.of(),
                    null);
            batches.add(RunBatch.of(experimentIndex, new long[] {runIndex}, List.of(result)));
        }
        return configurationIndex;
    }

    private List<DatasetAnalysis> analyse(Plan plan) throws IOException, InterruptedException {
        ResultDirectory results =
                StoreFixtures.storeRuns(directory.resolve("out"), plan, batches.toArray(RunBatch[]::new));
        try (SparkContextProvider spark = new SparkContextProvider(
                        "test",
                        Map.of(
                                SparkContextProvider.MASTER_KEY,
                                "local[2]",
                                "spark.kryo.registrationRequired",
                                "true"));
                ExclusiveWriter writer = results.lockForAnalysis()) {
            return AnalysisJob.run(
                            spark, writer, plan, results.readRunIndex(plan).getFiles())
                    .analyses();
        }
    }
}
