package org.plastigrid.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.plastigrid.data.SampleData;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.model.StopReason;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Grid;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Run;
import org.plastigrid.study.RunResult;
import org.plastigrid.study.Study;

/** A study's analysis from synthetic scores. A NaN is a diverged run. */
record SimulatedAnalysis(DatasetAnalysis analysis, List<Comparison> comparisons) {
    private static final RunSummarizer SUMMARIZER = new RunSummarizer(
            SampleData.createProtocol(SampleData.getPath("iris.csv"), "", ""), List.of(MetricColumn.SCORES.getFirst()));

    /** {@code keys} are a study's, apart from its data. */
    static Experiment createExperiment(String keys) {
        Study study = Study.parse("{data: {path: iris.csv}, " + keys + "}", "study.yaml");
        return Plan.of(study, List.of(SampleData.loadDataset(SampleData.getPath("iris.csv"), "")))
                .experiments()
                .getFirst();
    }

    /** The summary of runs with these accuracies, where NaN stands for a diverged run. */
    static ConfigurationSummary summarize(double... scores) {
        RunSummarizer.Accumulator accumulator = SUMMARIZER.createAccumulator();
        for (double score : scores) {
            boolean diverged = Double.isNaN(score);
            accumulator.add(SUMMARIZER.encode(new RunResult(
                    new Run(Configuration.of(Map.of()), 1, 1),
                    diverged ? StopReason.DIVERGED : StopReason.EPOCHS,
                    1,
                    0,
                    diverged ? Map.of() : Map.of(Metric.ACCURACY, score),
                    Map.of(),
                    null)));
        }
        return accumulator.build();
    }

    static SimulatedAnalysis of(Experiment experiment, Function<Configuration, double[]> scores) {
        record Scored(RunScores runs, ConfigurationSummary summary, RankKey rankKey) {}
        Grid grid = experiment.grid();
        List<Scored> all = new ArrayList<>();
        for (int index = 0; index < grid.size(); index++) {
            double[] values = scores.apply(grid.get(index));
            ConfigurationSummary summary = summarize(values);
            all.add(new Scored(
                    new RunScores(index, values, new double[values.length], new boolean[values.length]),
                    summary,
                    RankKey.of(
                            summary,
                            experiment.protocol().metric(),
                            summary.spreads().getFirst(),
                            "")));
        }
        Ranking ranking = new Ranking(experiment);
        all.stream()
                .sorted(Comparator.comparing(Scored::rankKey))
                .forEach(item -> ranking.add(
                        item.runs().configuration(),
                        item.summary(),
                        item.summary().spreads().getFirst()));
        DatasetAnalysis analysis = new DatasetAnalysis(
                ranking, all.get(ranking.getConfigurationIndex(0)).runs());
        Map<Long, List<RunScores>> byControl = all.stream()
                .map(Scored::runs)
                .collect(Collectors.groupingBy(
                        runs -> MetaplasticityVariant.findControlIndex(grid.get(runs.configuration()), grid)));
        List<Comparison> comparisons = new ArrayList<>();
        for (RunScores control : byControl.get(-1L)) {
            comparisons.addAll(analysis.addGroup(control, byControl.getOrDefault(control.configuration(), List.of())));
        }
        comparisons.addAll(analysis.finish());
        return new SimulatedAnalysis(analysis, comparisons);
    }

    List<Comparison> getComparisons(Comparison.Kind kind) {
        return comparisons.stream().filter(item -> item.kind() == kind).toList();
    }

    List<FactorEffects.LevelContrast> getSignificantContrasts() {
        return analysis.getEffects().stream()
                .flatMap(effects -> effects.getContrasts().stream())
                .filter(FactorEffects.LevelContrast::isSignificant)
                .toList();
    }
}
