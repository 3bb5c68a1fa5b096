package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.data.SampleData;
import org.plastigrid.data.Split;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.evaluation.Predictions;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.input.InputException;

class DuplicateRowsTest {
    @TempDir
    Path directory;

    private String writeTable(List<double[]> rows) throws IOException {
        return "data: {path: '" + GeneratedTables.write(directory.resolve("data.csv"), rows) + "'}\n";
    }

    private static List<double[]> repeatRows(List<double[]> rows, int count) {
        return Collections.nCopies(count, rows).stream().flatMap(List::stream).collect(Collectors.toList());
    }

    private static List<double[]> drawRandomLabels(int rowCount) {
        GeneratedTables tables = new GeneratedTables(1);
        return GeneratedTables.tabulate(
                rowCount, () -> tables.drawNormals(20), _ -> tables.drawNormals(1)[0] > 0 ? 1 : 0);
    }

    private static Set<Integer> getOriginals(int[] rows, int distinctCount) {
        return Arrays.stream(rows).mapToObj(row -> row % distinctCount).collect(Collectors.toSet());
    }

    @Test
    void scoresChanceOnRepeatedRowsWithRandomLabels() throws IOException {
        String study = writeTable(repeatRows(drawRandomLabels(100), 4))
                + "grid: {hidden: 16, trainer: trainscg, epochs: 50}\n";

        // The standard error of an accuracy over 100 independent rows is 0.05.
        assertThat(StudyFixtures.computeMean(
                        StudyFixtures.trainAllRuns(StudyFixtures.loadExperiment(study)), Metric.ACCURACY))
                .isCloseTo(0.5, within(0.12));
        assertThat(StudyFixtures.computeMean(
                        StudyFixtures.trainAllRuns(
                                StudyFixtures.loadExperiment(study + "evaluation: {duplicates: independent}")),
                        Metric.ACCURACY))
                .isGreaterThan(0.9);
    }

    @Test
    void groupsTheRowsOfTheSmallCase() {
        Protocol protocol = StudyFixtures.loadCase("duplicate-rows", "").protocol();

        assertThat(protocol.describe()).contains("equal rows stay on one side (40 repeated)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"holdout: 0.3", "folds: 5"})
    void keepsEqualRowsOnOneSideOfEverySplit(String evaluation) throws IOException {
        Experiment experiment = StudyFixtures.loadExperiment(
                writeTable(repeatRows(drawRandomLabels(40), 3)) + "evaluation: {" + evaluation + "}");
        Protocol protocol = experiment.protocol();

        for (Run run : experiment.runs(0, experiment.getRunCount())) {
            RandomStreams randomStreams = new RandomStreams(run.seed(), run.fold());
            Split split = protocol.split(randomStreams);
            Split validation =
                    protocol.getSplitter().holdOut(split.training(), 0.2, randomStreams.createStream("validation"));
            assertThat(getOriginals(split.training(), 40)).doesNotContainAnyElementsOf(getOriginals(split.test(), 40));
            assertThat(getOriginals(validation.training(), 40))
                    .doesNotContainAnyElementsOf(getOriginals(validation.test(), 40));
        }
    }

    @Test
    void keepsTheExactSizeAndStrataOfAHoldoutWithSomeDuplicates() throws IOException {
        List<double[]> rows = drawRandomLabels(170);
        rows.addAll(repeatRows(rows.subList(0, 10), 3));
        Protocol protocol = StudyFixtures.loadExperiment(writeTable(rows)).protocol();
        double positiveCount = rows.stream().mapToDouble(row -> row[20]).sum();
        int[] testCounts = new int[rows.size()];

        for (int seed = 1; seed <= 500; seed++) {
            int[] test = protocol.split(new RandomStreams(seed, 1)).test();
            assertThat(test).hasSize(60);
            assertThat(Arrays.stream(test).mapToDouble(row -> rows.get(row)[20]).sum())
                    .isCloseTo(0.3 * positiveCount, within(3.0));
            Arrays.stream(test).forEach(row -> testCounts[row]++);
        }
        // Binomial(500, 0.3) has a standard deviation of 10.
        assertThat(Arrays.stream(testCounts).boxed()).allMatch(count -> Math.abs(count - 150) < 50);
    }

    @Test
    void mergesDeclaredGroupsThatShareAnEqualRow() throws IOException {
        List<double[]> rows = drawRandomLabels(24);
        rows.set(23, rows.getFirst().clone());
        IntStream.range(0, 24).forEach(row -> rows.get(row)[0] = Math.floorDiv(row, 4));

        int[] groups = StudyFixtures.loadExperiment(writeTable(rows) + "evaluation: {group: x1}")
                .protocol()
                .getGroups();

        assertThat(Arrays.stream(groups).distinct()).hasSize(5);
        assertThat(Arrays.copyOfRange(groups, 20, 24)).containsOnly(groups[0]);
    }

    @Test
    void leavesEqualRowsOutTogether() throws IOException {
        List<double[]> rows = drawRandomLabels(20);
        rows.add(rows.getFirst());
        String data = writeTable(rows);

        assertThat(StudyFixtures.loadExperiment(data + "evaluation: {folds: 21}")
                        .protocol()
                        .getFoldCount())
                .isEqualTo(20);
        assertThat(StudyFixtures.loadExperiment(data + "evaluation: {folds: 21, duplicates: independent}")
                        .protocol()
                        .getFoldCount())
                .isEqualTo(21);
    }

    // The counts of repeated rows are those of pandas' DataFrame.duplicated on the inputs.
    @Test
    void groupsOnlyWhereChanceDoesNotExplainTheDuplicates() throws IOException {
        List<String> iris = Files.readAllLines(SampleData.getPath("iris.csv"));
        List<String> tripled = new ArrayList<>(iris);
        tripled.addAll(iris.subList(1, 151));
        List<String> oversampled = new ArrayList<>(iris);
        oversampled.addAll(iris.subList(1, 51));
        tripled.addAll(iris.subList(1, 151));
        Random random = new Random(1);
        List<double[]> passengers = GeneratedTables.tabulate(
                2201,
                () -> new double[] {random.nextInt(4), random.nextInt(2), random.nextInt(2)},
                _ -> random.nextInt(2));

        assertThat(describeSplit(Files.write(directory.resolve("tripled.csv"), tripled)))
                .contains("(301 repeated)");
        assertThat(describeSplit(Files.write(directory.resolve("oversampled.csv"), oversampled)))
                .contains("(51 repeated)");
        assertThat(describeSplit(GeneratedTables.write(directory.resolve("discrete.csv"), passengers)))
                .doesNotContain("repeated");
        assertThat(describeSplit(SampleData.getPath("iris.csv"))).doesNotContain("repeated");
        assertThat(describeSplit(SampleData.getPath("wbcd.csv"))).doesNotContain("repeated");
        assertThat(SampleData.createProtocol(SampleData.getPath("wbcd.csv"), "", "duplicates: group")
                        .describe())
                .contains("(236 repeated)");
        assertThat(describeSplit(SampleData.getPublicFile("qsar/qsar_fish_toxicity.csv")))
                .contains("(133 repeated)");
    }

    private static String describeSplit(Path file) {
        return SampleData.createProtocol(file, "", "").describe();
    }

    @Test
    void changesTheIdsOnlyOfTablesWithGroupedRows() {
        String wine = "data: {path: wine.csv}\n";
        String ionosphere = "data: {path: ionosphere.csv}\n";

        assertThat(StudyFixtures.getFirstConfigId(
                        StudyFixtures.loadExperiment(wine + "evaluation: {duplicates: group}")))
                .isEqualTo(StudyFixtures.getFirstConfigId(StudyFixtures.resolveWithFirstDefaults(wine)));
        assertThat(StudyFixtures.getFirstConfigId(StudyFixtures.resolveWithFirstDefaults(ionosphere)))
                .isEqualTo(StudyFixtures.getFirstConfigId(
                        StudyFixtures.loadExperiment(ionosphere + "evaluation: {duplicates: independent}")))
                .isNotEqualTo(StudyFixtures.getFirstConfigId(StudyFixtures.loadExperiment(ionosphere)));
    }

    @ParameterizedTest
    @CsvSource({"validation: 0, true", "validation: 0.2, false", "select: sfs, false"})
    void keepsTheIdsOfRunsThatDrawNoSplit(String grid, boolean keepsId) {
        String study = "data: {path: ionosphere.csv}\nevaluation: {on_training_rows: true}\ngrid: {" + grid + "}";

        assertThat(StudyFixtures.getFirstConfigId(StudyFixtures.loadExperiment(study))
                        .equals(StudyFixtures.getFirstConfigId(StudyFixtures.resolveWithFirstDefaults(study))))
                .isEqualTo(keepsId);
    }

    @Test
    void rejectsATestFileWhoseRowsAllRepeatTrainingRows() {
        assertThatThrownBy(() -> StudyFixtures.loadCase("test-overlaps-training", ""))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("all 10 rows", "repeat", "evaluation.duplicates");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "holdout: 0.3"})
    void scoresOnlyTheTestRowsThatRepeatNoTrainingRow(String evaluation) throws IOException {
        List<double[]> rows = drawRandomLabels(50);
        Path test = GeneratedTables.write(directory.resolve("test.csv"), rows.subList(36, 50));
        String data = writeTable(rows.subList(0, 40)).replace("}", ", test: '" + test + "'}");
        Experiment experiment =
                StudyFixtures.loadExperiment(data + "evaluation: {" + evaluation + "}\ngrid: {epochs: 1}");

        Replay replay = Replay.of(experiment.protocol(), experiment.runs(0, 1).getFirst());

        Predictions scored =
                replay.getExternalPredictions().or(replay::testPredictions).orElseThrow();
        assertThat(scored.rowNumbers())
                .containsExactly(IntStream.rangeClosed(5, 14).toArray());
        assertThat(experiment.protocol().describe()).contains("not scored (4 of 14)");
    }
}
