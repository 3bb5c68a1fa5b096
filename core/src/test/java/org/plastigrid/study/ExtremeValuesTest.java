package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.Column;
import org.plastigrid.data.Table;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.preprocess.DataProfiler;
import org.plastigrid.preprocess.NumberEncoding;

class ExtremeValuesTest {
    @TempDir
    Path directory;

    private String writeTable(List<double[]> rows) throws IOException {
        return "data: {path: '" + GeneratedTables.write(directory.resolve("data.csv"), rows) + "'}\n";
    }

    /** The sign of the first input gives the class, with a margin. */
    private static List<double[]> drawSeparableRows() {
        GeneratedTables tables = new GeneratedTables(3);
        List<double[]> rows = GeneratedTables.tabulate(200, () -> tables.drawNormals(3), x -> x[0] > 0 ? 1 : 0);
        rows.forEach(row -> row[0] += Math.signum(row[0]) / 2);
        return rows;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "scaling: zscore",
                "scaling: minmax, learning_rate: 0.1",
                "clip: 3",
                "pca: 3",
                "model: lvq",
                "model: perceptron"
            })
    void separatesClassesDespiteOneExtremeCell(String grid) throws IOException {
        List<double[]> rows = drawSeparableRows();
        rows.get(17)[0] = 99_999;
        String study = writeTable(rows) + "grid: {" + grid;

        assertThat(StudyFixtures.computeMean(
                        StudyFixtures.trainAllRuns(StudyFixtures.loadExperiment(study + "}")), Metric.ACCURACY))
                .isGreaterThan(0.95);
    }

    @Test
    void reproducesFirstDefaultsWithKeep() throws IOException {
        List<double[]> rows = drawSeparableRows();
        rows.get(17)[0] = 99_999;
        String data = writeTable(rows);
        Experiment unclipped = StudyFixtures.loadExperiment(data + "grid: {extreme_values: keep}");

        assertThat(StudyFixtures.computeMean(StudyFixtures.trainAllRuns(unclipped), Metric.ACCURACY))
                .isLessThan(0.8);
        assertThat(StudyFixtures.getFirstConfigId(unclipped))
                .isEqualTo(StudyFixtures.getFirstConfigId(StudyFixtures.resolveWithFirstDefaults(data)))
                .isNotEqualTo(StudyFixtures.getFirstConfigId(StudyFixtures.loadExperiment(data)));
    }

    @Test
    void givesTheFoldWithTheExtremeDescriptorAnErrorLikeTheOthers() {
        List<RunResult> results = StudyFixtures.trainAllRuns(StudyFixtures.loadCase("extreme-descriptor", ""));

        // The target has a standard deviation above 1, and noise of about 0.25.
        assertThat(results).allMatch(result -> result.metrics().get(Metric.RMSE) < 0.7);
    }

    @Test
    void scalesAColumnByItsOtherCells() throws IOException {
        List<double[]> rows = drawSeparableRows().subList(0, 41);
        IntStream.range(0, 41).forEach(row -> rows.get(row)[0] = row == 40 ? -1e9 : row % 2 == 0 ? 1 : 5);
        Experiment experiment = StudyFixtures.loadExperiment(writeTable(rows) + "grid: {epochs: 1}");

        NumberEncoding encoding = (NumberEncoding)
                Replay.trainOnAllRows(experiment.protocol(), experiment.grid().get(0), 1)
                        .getPreprocessing()
                        .encodings()
                        .getFirst();

        // Twenty cells of 1 and twenty of 5 have mean 3, median 3 and standard deviation 2.
        assertThat(encoding).isEqualTo(new NumberEncoding("x1", 3, 1, 5, 3, 0.5));
    }

    @Test
    void clipsAnExtremeCellOfNewDataButExtrapolatesOtherwise() throws IOException {
        Experiment experiment = StudyFixtures.loadExperiment(writeTable(drawSeparableRows()) + "grid: {epochs: 1}");
        Replay replay =
                Replay.trainOnAllRows(experiment.protocol(), experiment.grid().get(0), 1);
        double[] values = {10, 20, 2.4e37};
        Table table = new Table(
                3,
                List.of(
                        new Column.Numeric("x1", values),
                        new Column.Numeric("x2", values),
                        new Column.Numeric("x3", values)));

        float[] inputs = replay.getPreprocessing().transform(table).values();

        assertThat(inputs[4]).isCloseTo(2 * inputs[1], within(0.5f));
        // The central 90% of a normal column is 3.3 standard deviations wide, and the fence is 20 widths beyond it.
        assertThat(inputs[7]).isCloseTo(1.6f + 20 * 3.3f, within(10f));
    }

    @ParameterizedTest
    @CsvSource({"0, 0, false", "1, 1, false", "1, 16, false", "1, 99999, true", "0, 99999, false"})
    void derivesFencesOfSparseColumnFromNonModalCells(double common, double rare, boolean extreme) {
        double[] values = new double[1000];
        Arrays.fill(values, 0, 5, common);
        values[500] = rare;

        assertThat(DataProfiler.findExtremeColumns(new Table(1000, List.of(new Column.Numeric("count", values)))))
                .hasSize(extreme ? 1 : 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"wbcd", "iris", "wine", "digits"})
    void keepsTheIdsOfTablesWithoutAnExtremeCell(String table) {
        String study = "data: {path: " + table + ".csv}\ngrid: {hidden: 8}";

        assertThat(StudyFixtures.getFirstConfigId(StudyFixtures.loadExperiment(study)))
                .isEqualTo(StudyFixtures.getFirstConfigId(StudyFixtures.resolveWithFirstDefaults(study)));
    }
}
