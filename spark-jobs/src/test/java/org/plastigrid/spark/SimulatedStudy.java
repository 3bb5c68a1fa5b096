package org.plastigrid.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.plastigrid.analysis.ConfigurationSummary;
import org.plastigrid.analysis.CrossDatasetRanking;
import org.plastigrid.analysis.DatasetAnalysis;
import org.plastigrid.analysis.MetaplasticityVariant;
import org.plastigrid.analysis.MetricColumn;
import org.plastigrid.analysis.RankKey;
import org.plastigrid.analysis.Ranking;
import org.plastigrid.analysis.RunScores;
import org.plastigrid.analysis.RunSummarizer;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.input.Source;
import org.plastigrid.model.StopReason;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.spark.replay.ReplayResults;
import org.plastigrid.spark.replay.ReplayScheduler;
import org.plastigrid.spark.report.Report;
import org.plastigrid.spark.store.AnalysisResult;
import org.plastigrid.spark.store.RankedSummaries;
import org.plastigrid.spark.store.SummaryRow;
import org.plastigrid.statistics.MeanConfidenceInterval;
import org.plastigrid.statistics.Spread;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Grid;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Run;
import org.plastigrid.study.RunResult;
import org.plastigrid.training.PreprocessingResults;

/** A finished study whose analysis comes from synthetic scores, without training and without Spark. */
public record SimulatedStudy(Plan plan, AnalysisResult analysis) {
    private record ConfigurationResult(RunScores runs, ConfigurationSummary summary, RankKey rankKey) {}

    /**
     * @param studyText a study file, in which {@code SAMPLES} stands for the directory {@code data-samples}
     * @param scores gives each run's ranking metric, or NaN for a diverged run
     * @param epochCount every run's {@code epochs_run}
     */
    public static SimulatedStudy of(Path directory, String studyText, int epochCount, ToDoubleFunction<Run> scores)
            throws IOException {
        String text = studyText.replace(
                "SAMPLES", StoreFixtures.ROOT.resolve("data-samples").toString());
        Plan plan = Plan.load(Source.of(Files.writeString(directory.resolve("study.yaml"), text)));
        List<RankedSummaries> summaries = new ArrayList<>();
        List<DatasetAnalysis> analyses = new ArrayList<>();
        for (Experiment experiment : plan.experiments()) {
            Metric metric = experiment.protocol().metric();
            List<MetricColumn> columns = List.of(
                    new MetricColumn(metric.getKey(), run -> run.metrics().getOrDefault(metric, Double.NaN)),
                    MetricColumn.EPOCHS_RUN);
            RunSummarizer summarizer = new RunSummarizer(experiment.protocol(), columns);
            List<ConfigurationResult> results = LongStream.range(
                            0, experiment.grid().size())
                    .mapToObj(index -> simulateRuns(experiment, index, summarizer, epochCount, scores))
                    .sorted(Comparator.comparing(ConfigurationResult::rankKey))
                    .toList();
            summaries.add(rankResults(experiment, columns, results));
            analyses.add(analyzeResults(summaries.getLast().ranking(), results));
        }
        return new SimulatedStudy(plan, new AnalysisResult(summaries, analyses, CrossDatasetRanking.of(analyses)));
    }

    private static ConfigurationResult simulateRuns(
            Experiment experiment, long index, RunSummarizer summarizer, int epochCount, ToDoubleFunction<Run> scores) {
        Metric metric = experiment.protocol().metric();
        List<Run> runs = experiment.runs(experiment.getFirstRunIndex(index), experiment.getFirstRunIndex(index + 1));
        double[] values = runs.stream().mapToDouble(scores).toArray();
        RunSummarizer.Accumulator accumulator = summarizer.createAccumulator();
        for (int offset = 0; offset < values.length; offset++) {
            boolean isDiverged = Double.isNaN(values[offset]);
            accumulator.add(summarizer.encode(new RunResult(
                    runs.get(offset),
                    isDiverged ? StopReason.DIVERGED : StopReason.EPOCHS,
                    epochCount,
                    0,
                    isDiverged ? Map.of() : Map.of(metric, values[offset]),
                    Map.of(),
                    null)));
        }
        ConfigurationSummary summary = accumulator.build();
        return new ConfigurationResult(
                new RunScores(index, values, new double[values.length], new boolean[values.length]),
                summary,
                RankKey.of(summary, metric, summarizer.getScore(summary), ""));
    }

    private static RankedSummaries rankResults(
            Experiment experiment, List<MetricColumn> columns, List<ConfigurationResult> results) {
        RankedSummaries summaries = new RankedSummaries(new Ranking(experiment), columns);
        long rank = 0;
        for (ConfigurationResult result : results) {
            long index = result.runs().configuration();
            Configuration configuration = experiment.grid().get(index);
            Spread score = result.summary().spreads().getFirst();
            double halfWidth = MeanConfidenceInterval.of(experiment.protocol()).computeHalfWidth(score);
            String configId = experiment.computeConfigId(configuration);
            summaries.add(
                    index,
                    new SummaryRow(experiment, configuration, configId, result.summary(), score, ++rank, halfWidth),
                    1);
        }
        return summaries;
    }

    private static DatasetAnalysis analyzeResults(Ranking ranking, List<ConfigurationResult> results) {
        Grid grid = ranking.getExperiment().grid();
        DatasetAnalysis analysis =
                new DatasetAnalysis(ranking, results.getFirst().runs());
        Map<Long, List<RunScores>> byControl = results.stream()
                .map(ConfigurationResult::runs)
                .collect(Collectors.groupingBy(
                        runs -> MetaplasticityVariant.findControlIndex(grid.get(runs.configuration()), grid)));
        for (RunScores control : byControl.get(-1L)) {
            analysis.addGroup(control, byControl.getOrDefault(control.configuration(), List.of()));
        }
        analysis.finish();
        return analysis;
    }

    public ReplayScheduler createScheduler(int arithmeticVersion, OptionalDouble replaySeconds) {
        List<PreprocessingResults> preprocessing =
                Collections.nCopies(plan.experiments().size(), PreprocessingResults.EMPTY);
        return new ReplayScheduler(plan, analysis, preprocessing, arithmeticVersion, replaySeconds);
    }

    public Report createReport(int arithmeticVersion, OptionalDouble replaySeconds) {
        List<ReplayResults> replays =
                createScheduler(arithmeticVersion, replaySeconds).replay(Report::listReplayRequests);
        return Report.of(plan, analysis, replays, arithmeticVersion);
    }

    public Report createReportWithoutReplays() {
        return createReport(RunResult.ARITHMETIC_VERSION, OptionalDouble.of(0));
    }
}
