package org.plastigrid.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.analysis.Comparison.Kind;
import org.plastigrid.analysis.FactorialDesign.Factor;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.study.Experiment;

class DatasetAnalysisTest {
    private static final String GRID = "grid: {hidden: [4, 8, 8-4], activation: [logsig, tansig, poslin],"
            + " metaplasticity: [none, gaussian], meta_b: [0.25, 0.5]}";
    private static final int STUDY_COUNT = 400;

    private final Random random = new Random(1);

    /**
     * Every configuration is correct on 90% of new rows. On fresh splits each has its own random effect for each row of the table,
     * which all its runs share: the dependence that invalidates a plain t-test. On a fixed split only the training varies.
     */
    @ParameterizedTest
    @ValueSource(strings = {"holdout: 0.4", "folds: 5", "holdout: 0.4, split_seed: 1"})
    void holdsFalsePositiveRateNearFivePercent(String evaluation) {
        Experiment experiment =
                SimulatedAnalysis.createExperiment("evaluation: {" + evaluation + "}, seeds: 10, " + GRID);
        List<int[]> tested = experiment.runs(0, experiment.runsPerConfiguration()).stream()
                .map(run -> experiment
                        .protocol()
                        .split(new RandomStreams(run.seed(), run.fold()))
                        .test())
                .toList();
        double rowEffect = experiment.protocol().isResampled() ? 0.08 : 0;
        Map<String, Integer> falsePositiveCounts = new TreeMap<>();
        for (int study = 0; study < STUDY_COUNT; study++) {
            SimulatedAnalysis simulation = SimulatedAnalysis.of(experiment, configuration -> {
                double[] probabilities = random.doubles(150)
                        .map(draw -> draw < 0.5 ? 0.9 - rowEffect : 0.9 + rowEffect)
                        .toArray();
                return tested.stream()
                        .mapToDouble(rows -> sampleAccuracy(rows, probabilities))
                        .toArray();
            });
            for (Kind kind : Kind.values()) {
                assertThat(simulation.getComparisons(kind)).isNotEmpty();
                falsePositiveCounts.merge(
                        kind.name(),
                        simulation.getComparisons(kind).stream().anyMatch(Comparison::isSignificant) ? 1 : 0,
                        Integer::sum);
            }
            falsePositiveCounts.merge(
                    "EFFECTS", simulation.getSignificantContrasts().isEmpty() ? 0 : 1, Integer::sum);
        }
        // 5% of 400 is 20, with a standard deviation of 4.4.
        assertThat(falsePositiveCounts.values()).allMatch(count -> count <= 29);
    }

    @Test
    void detectsOnlyTheInjectedEffect() {
        Experiment experiment = SimulatedAnalysis.createExperiment(
                "seeds: 20, grid: {hidden: 8-4, activation: [logsig, tansig, poslin, satlin]}");
        SimulatedAnalysis simulation = SimulatedAnalysis.of(
                experiment, item -> sampleScores(20, hasValue(item, "activation_2", "poslin") ? 0.93 : 0.9));
        assertThat(simulation.getSignificantContrasts()).singleElement().satisfies(range -> {
            assertThat(range.term().getName()).isEqualTo("activation_2");
            assertThat(range.term().getLevel(range.best())).isEqualTo("poslin");
            assertThat(range.term().varianceFraction()).isGreaterThan(0.9);
        });
    }

    @Test
    void pairsEachMetaplasticConfigurationWithItsControl() {
        Experiment experiment = SimulatedAnalysis.createExperiment("seeds: 3, " + GRID);
        SimulatedAnalysis simulation = SimulatedAnalysis.of(experiment, item -> {
            double base = (item.values().get("hidden") + "" + item.values().get("activation_1")
                                    + item.values().get("activation_2"))
                            .hashCode()
                    % 997;
            double gain = (double) item.values().getOrDefault("meta_b", 0.0);
            return new double[] {base + gain, base + 2 * gain, base + 3 * gain};
        });
        assertThat(simulation.getComparisons(Kind.CONTROL))
                .hasSize(30)
                .allSatisfy(single -> assertThat(single.difference().mean())
                        .isEqualTo(2
                                * (double) experiment
                                        .grid()
                                        .get(single.configuration())
                                        .values()
                                        .get("meta_b")));
        assertThat(simulation.getComparisons(Kind.POOLED)).singleElement().satisfies(pooled -> {
            assertThat(pooled.configurationCount()).isEqualTo(30);
            assertThat(pooled.difference().mean()).isCloseTo(0.75, within(1e-9));
        });
        assertThat(simulation.getComparisons(Kind.BEST))
                .hasSize(44)
                .allSatisfy(item -> assertThat(item.adjustedP())
                        .isEqualTo(Math.min(1, item.difference().p() * 990)));
    }

    @Test
    void excludesDivergedConfigurationFromTestsAndImputesWorstMean() {
        Experiment experiment =
                SimulatedAnalysis.createExperiment("seeds: 2, grid: {activation: [logsig, tansig, poslin]}");
        Map<String, double[]> scores =
                Map.of("logsig", new double[] {0.5, 0.7}, "tansig", new double[] {0.8, 0.8}, "poslin", new double[] {
                    1, Double.NaN
                });
        SimulatedAnalysis simulation = SimulatedAnalysis.of(
                experiment, item -> scores.get(item.values().get("activation_1")));
        assertThat(simulation.comparisons())
                .singleElement()
                .returns(0L, Comparison::configuration)
                .returns(1L, Comparison::against);
        assertThat(simulation
                        .analysis()
                        .getEffects()
                        .getFirst()
                        .getTerms()
                        .getFirst()
                        .means())
                .containsExactly(new double[] {0.6, 0.8, 0.6}, within(1e-12));
    }

    @Test
    void ranksAcrossDatasetsInEachMetricsDirection() {
        String grid = "seeds: 1, grid: {hidden: [1, 2, 3]}";
        Function<Configuration, double[]> size =
                item -> new double[] {Double.parseDouble((String) item.values().get("hidden"))};
        SimulatedAnalysis higher = SimulatedAnalysis.of(SimulatedAnalysis.createExperiment(grid), size);
        SimulatedAnalysis lower =
                SimulatedAnalysis.of(SimulatedAnalysis.createExperiment("evaluation: {metric: mse}, " + grid), size);

        List<CrossDatasetRanking> rankings = CrossDatasetRanking.of(
                List.of(higher.analysis(), higher.analysis(), higher.analysis(), lower.analysis()));

        assertThat(rankings).extracting(CrossDatasetRanking::term).containsExactly("configuration", "hidden");
        assertThat(rankings)
                .allSatisfy(item -> assertThat(item.friedman().meanRanks()).containsExactly(2.5, 2, 1.5));
    }

    @Test
    void joinsFullyCrossedBlocks() {
        assertThat(listFactorNames("{trainer: [sgd, trainrp], metaplasticity: [none, gaussian], hidden: [4, 8]}"))
                .containsExactlyInAnyOrder("trainer", "metaplasticity", "hidden");
        assertThat(listFactorNames("{hidden: 8-4, activation: [logsig, tansig], combine: same, epochs: [1, 2]}"))
                .containsExactly("activation_1/activation_2", "epochs");
    }

    @Test
    void rejectsTreatmentOutsideItsControlsGroup() {
        Experiment experiment =
                SimulatedAnalysis.createExperiment("seeds: 2, grid: {metaplasticity: [none, gaussian]}");
        double[] scores = {0.5, 0.7};
        Ranking ranking =
                SimulatedAnalysis.of(experiment, _ -> scores).analysis().getRanking();
        RunScores control = new RunScores(0, scores, new double[2], new boolean[2]);
        RunScores treatment = new RunScores(1, scores, new double[2], new boolean[2]);
        DatasetAnalysis analysis = new DatasetAnalysis(ranking, control);
        assertThatThrownBy(() -> analysis.addGroup(treatment, List.of())).hasMessageContaining("1 has the control 0");
        assertThatThrownBy(() -> analysis.addGroup(null, List.of(treatment)))
                .hasMessageContaining("1 has the control 0");
    }

    /** Checks too that each cell's configuration has the levels that the factors claim for it. */
    private static List<String> listFactorNames(String keys) {
        Experiment experiment = SimulatedAnalysis.createExperiment("grid: " + keys);
        List<FactorialDesign> designs = FactorialDesign.of(experiment.grid());
        assertThat(designs).hasSize(1);
        FactorialDesign design = designs.getFirst();
        for (int cell = 0; cell < design.size(); cell++) {
            Configuration configuration = experiment.grid().get(design.getConfigurationIndex(cell));
            for (Factor factor : design.factors()) {
                assertThat(factor.levels().get(factor.getLevelIndex(cell)))
                        .startsWith(Configuration.formatValue(
                                configuration.values().get(factor.name().split("/")[0])));
            }
        }
        return design.factors().stream().map(Factor::name).toList();
    }

    private double sampleAccuracy(int[] rows, double[] probabilities) {
        int correctCount = 0;
        for (int row : rows) {
            correctCount += random.nextFloat() < probabilities[row] ? 1 : 0;
        }
        return (double) correctCount / rows.length;
    }

    private double[] sampleScores(int runs, double mean) {
        return IntStream.range(0, runs)
                .mapToDouble(run -> mean + 0.01 * random.nextGaussian())
                .toArray();
    }

    private static boolean hasValue(Configuration configuration, String key, String value) {
        return value.equals(configuration.values().get(key));
    }
}
