package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.Parameter;

class GridTest {
    private static Experiment loadIrisExperiment(String grid) {
        return StudyFixtures.loadExperiment("data: {path: iris.csv}\ngrid: " + grid);
    }

    private static List<Configuration> listConfigurations(Grid grid) {
        return LongStream.range(0, grid.size()).mapToObj(grid::get).toList();
    }

    private static List<Object> getColumnValues(String grid, String key) {
        Parameter<?> parameter = ModelFamilies.getParameters().stream()
                .filter(candidate -> candidate.getName().equals(key))
                .findFirst()
                .orElseThrow();
        return listConfigurations(loadIrisExperiment(grid).grid()).stream()
                .map(configuration -> (Object) parameter.getCell(configuration).orElse(null))
                .toList();
    }

    // The counts are worked by hand.
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {hidden: [4, 8, 8-4], activation: [logsig, tansig, poslin], metaplasticity: [none, gaussian], meta_b: [0.25, 0.5]} | 45
            {hidden: [4-4, 4-4-4], activation: [logsig, tansig, poslin], combine: same}                  | 6
            {hidden: 4-4-4, activation: [logsig, tansig], activation_2: [poslin, satlin, sine], combine: same} | 6
            {hidden: [0, 4, 4-4], activation: [logsig, tansig], activation_2: poslin}                    | 5
            {activation: [tanh, TANSIG, tansig, relu]}                                                   | 2
            {activation: [logsig, tansig], output: [as_first, logsig]}                                   | 3
            {trainer: [sgd, traingd, trainrp], learning_rate: [0.1, 0.2], momentum: [0, 0.5]}            | 7
            {metaplasticity: [none, gaussian, posterior], meta_a: [auto, 39], meta_cap: [5, 20]}         | 6
            {validation: [0, 0.1, 0.2], patience: [3, 6]}                                                | 5
            {clip: [off, null, false, None, ~, 3]}                                                       | 2
            [{hidden: [4, 8], epochs: [10, 20]}, {hidden: [8, 16], epochs: [20, 30]}]                    | 7
            [{hidden: [4, 8]}, {hidden: 8, learning_rate: 1e-2, trainer: sgd}]                           | 2
            [{metaplasticity: gaussian, meta_a: [auto, 2]}, {metaplasticity: [none, gaussian]}]          | 3
            """)
    void indexesEachConfigurationOnce(String text, int expected) {
        Grid grid = loadIrisExperiment(text).grid();
        List<Configuration> configurations = listConfigurations(grid);
        assertThat(configurations).hasSize(expected).doesNotHaveDuplicates();
        for (int index = 0; index < expected; index++) {
            assertThat(grid.indexOf(configurations.get(index))).isEqualTo(index);
        }
    }

    @Test
    void returnsMinusOneForConfigurationOutsideGrid() {
        Grid grid = loadIrisExperiment("{hidden: [4, 8]}").grid();
        assertThat(grid.indexOf(loadIrisExperiment("{hidden: 5}").grid().get(0)))
                .isEqualTo(-1);
        assertThat(grid.indexOf(
                        loadIrisExperiment("{hidden: 4, clip: 3}").grid().get(0)))
                .isEqualTo(-1);
    }

    @Test
    void expandsRangesToRoundedDecimals() {
        assertThat(getColumnValues("{learning_rate: {from: 0.1, to: 0.5, steps: 5}}", "learning_rate"))
                .containsExactly(0.1, 0.2, 0.3, 0.4, 0.5);
        assertThat(getColumnValues("{learning_rate: {from: 1e-4, to: 1, steps: 5, log: true}}", "learning_rate"))
                .containsExactly(1e-4, 1e-3, 1e-2, 0.1, 1.0);
        assertThat(getColumnValues("{hidden: [{from: 2, to: 4}, 8-4]}", "hidden"))
                .containsExactly("2", "3", "4", "8-4");
        assertThat(getColumnValues("{epochs: {from: 10, to: 1000, steps: 3, log: true}}", "epochs"))
                .containsExactly(10, 100, 1000);
    }

    @Test
    void expandsHiddenAutoToThreeSizes() {
        // Four inputs and three outputs: 3.5, 5.67 and 7.
        assertThat(getColumnValues("{hidden: auto}", "hidden")).containsExactly("4", "6", "7");
    }

    @Test
    void resolvesDefaultsPerTrainerAndLeavesInapplicableKeysNull() {
        String grid = "{trainer: [sgd, adam, traingdm, trainlm]}";
        assertThat(getColumnValues(grid, "trainer")).containsExactly("sgd", "adam", "traingdm", "trainlm");
        assertThat(getColumnValues(grid, "learning_rate")).containsExactly(0.01, 0.001, 0.01, null);
        assertThat(getColumnValues(grid, "momentum")).containsExactly(0.0, null, 0.9, null);
    }

    @Test
    void joinsLayersInActivationColumn() {
        assertThat(getColumnValues("{hidden: [0, 4-3], activation_1: relu, activation: sigmoid}", "activation"))
                .containsExactly(null, "poslin-logsig");
    }

    @Test
    void countsAndDecodesATrillionRuns() {
        Experiment experiment = StudyFixtures.loadExperiment("""
                data: {path: iris.csv}
                seeds: 1000
                grid:
                  learning_rate: {from: 0.001, to: 1, steps: 1000}
                  steepness: {from: 0.001, to: 1, steps: 1000}
                  epochs: {from: 1, to: 1000}
                """);
        assertThat(experiment.getRunCount()).isEqualTo(1_000_000_000_000L);
        Run last = experiment.runs(999_999_999_999L, 1_000_000_000_000L).get(0);
        assertThat(last.seed()).isEqualTo(1000);
        assertThat(last.configuration().values())
                .containsEntry("learning_rate", 1.0)
                .containsEntry("steepness", 1.0)
                .containsEntry("epochs", 1000);
    }

    @Test
    void indexesRunsByConfigurationThenSeedThenFold() {
        Experiment experiment = StudyFixtures.loadExperiment(
                "data: {path: iris.csv}\nseeds: [9, 4]\nevaluation: {folds: 3}\ngrid: {hidden: [4, 8]}");
        List<Run> runs = experiment.runs(0, experiment.getRunCount());
        assertThat(runs).hasSize(12);
        assertThat(runs.get(10)).isEqualTo(new Run(experiment.grid().get(1), 9, 2));
        assertThat(experiment.getRun(10)).isEqualTo(runs.get(10));
        assertThat(experiment.getSeedRuns(1, 1)).isEqualTo(runs.subList(9, 12));
        assertThat(experiment.getConfigurationIndex(10)).isEqualTo(1);
        assertThat(experiment.getFirstRunIndex(1)).isEqualTo(6);
        assertThat(experiment.getRunOffset(10)).isEqualTo(4);
        assertThat(experiment.getRunOffset(1, 2)).isEqualTo(4);
        assertThat(experiment.findRunIndex(1, 9, 2)).isEqualTo(10);
        assertThat(experiment.findRunIndex(1, 5, 2)).isEqualTo(-1);
    }

    @Test
    void derivesConfigIdFromDataSplitAndParametersOnly() {
        String id = computeFirstConfigId("data: {path: iris.csv}\ngrid: {hidden: 8}");
        assertThat(computeFirstConfigId("data: {path: ./iris.csv, name: flowers}\nevaluation: {metric: mcc}\nseeds: 3"))
                .isEqualTo(id);
        assertThat(computeFirstConfigId("data: {path: iris.csv}\nevaluation: {holdout: 0.4}"))
                .isNotEqualTo(id);
        assertThat(computeFirstConfigId("data: {path: iris.csv, ignore: [sepal_width]}"))
                .isNotEqualTo(id);
        assertThat(computeFirstConfigId("data: {path: iris.csv}\ngrid: {epochs: 201}"))
                .isNotEqualTo(id);
    }

    private static String computeFirstConfigId(String study) {
        Experiment experiment = StudyFixtures.loadExperiment(study);
        return experiment.computeConfigId(experiment.grid().get(0));
    }

    @Test
    void resolvesStudyWithoutDataToGeneratedSource() {
        assertThat(StudyFixtures.loadExperiment("grid: {model: agent}").dataSource())
                .isEqualTo(new DataSource.Generated());
        assertThat(loadIrisExperiment("{hidden: 2}").dataSource()).isInstanceOf(DataSource.Tabular.class);
    }

    @Test
    void declaresOneColumnTypePerSharedKey() {
        for (Parameter<?> column : ModelFamilies.getParameters()) {
            ModelFamilies.getAll().stream()
                    .flatMap(family -> family.getParameters().stream())
                    .filter(parameter -> parameter.getName().equals(column.getName()))
                    .forEach(
                            parameter -> assertThat((Object) parameter.getType().columnType())
                                    .as(column.getName())
                                    .isEqualTo(column.getType().columnType()));
        }
    }
}
