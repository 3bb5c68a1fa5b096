package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.input.InputException;
import org.plastigrid.parameter.Parameter;

class TargetScalingTest {
    @TempDir
    Path directory;

    private String writeTable(List<double[]> rows) throws IOException {
        return "data: {path: '" + GeneratedTables.write(directory.resolve("data.csv"), rows) + "'}\n";
    }

    @ParameterizedTest
    @CsvSource({
        "friedman, purelin, zscore",
        "exponential, purelin, log",
        "friedman, logsig,",
        "friedman, '[purelin, logsig]',"
    })
    void selectsDefaultByTargetAndOutputFunction(String table, String output, String expected) throws IOException {
        Experiment experiment = StudyFixtures.loadExperiment(
                writeTable(new GeneratedTables(1).generate(table)) + "grid: {output: " + output + "}");

        assertThat(experiment.grid().get(0).values().get("target_scaling")).isEqualTo(expected);
    }

    @Test
    void addsColumnOnlyWhereKeyApplies() {
        assertThat(StudyFixtures.loadPlan("data: {path: diabetes.csv}").getColumnParameters())
                .map(Parameter::getName)
                .contains("target_scaling");
        assertThat(StudyFixtures.loadPlan("data: {path: iris.csv}").getColumnParameters())
                .map(Parameter::getName)
                .contains("features")
                .doesNotContain("target_scaling", "extreme_values", "rejected_steps");
    }

    @Test
    void reproducesFirstDefaultsIdsWithMinmax() {
        String study = "data: {path: diabetes.csv}\n";

        assertThat(StudyFixtures.getFirstConfigId(StudyFixtures.resolveWithFirstDefaults(study)))
                .isEqualTo(StudyFixtures.getFirstConfigId(
                        StudyFixtures.loadExperiment(study + "grid: {target_scaling: minmax, hidden: 8}")))
                .isNotEqualTo(StudyFixtures.getFirstConfigId(StudyFixtures.loadExperiment(study)));
    }

    @Test
    void standardisesLogarithmsAndCapsThePrediction() throws IOException {
        GeneratedTables tables = new GeneratedTables(1);
        List<double[]> rows = GeneratedTables.tabulate(20, () -> tables.drawNormals(2), _ -> 0);
        IntStream.range(0, 20).forEach(row -> rows.get(row)[2] = Math.exp(row % 2 == 0 ? 1 : 5));
        Experiment experiment =
                StudyFixtures.loadExperiment(writeTable(rows) + "grid: {target_scaling: log, epochs: 1}");

        var scale = Replay.trainOnAllRows(
                        experiment.protocol(), experiment.grid().get(0), 1)
                .getPreprocessing()
                .targetScale();

        // The logarithms have mean 3 and standard deviation 2, so the cap is 5 + 2.
        assertThat(scale.scaleTarget(Math.exp(5))).isCloseTo(1, within(1e-6f));
        assertThat(scale.unscaleOutput(0.5f)).isCloseTo(Math.exp(4), within(1e-9));
        assertThat(scale.unscaleOutput(1e6f)).isCloseTo(Math.exp(7), within(1e-9));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"target_scaling: log | above 0", "target_scaling: zscore, output: logsig | needs output purelin"})
    void rejectsInvalidScaling(String grid, String message) throws IOException {
        String study = writeTable(new GeneratedTables(1).generate("noisy-linear")) + "grid: {" + grid + "}";

        assertThatThrownBy(() -> StudyFixtures.loadPlan(study))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
