package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.data.Column;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.data.SampleData;
import org.plastigrid.data.Task;
import org.plastigrid.evaluation.Metric;

/** Studies that give only {@code data}. */
class DefaultScoresTest {
    /** The defaults were chosen on the generated tables of seeds 1 to 7. */
    private static final long TABLE_SEED = 8;

    /** The defaults underfit these tables, so they are tested with the setting that docs/methods.md recommends. */
    private static final Set<String> UNDERFITTED = Set.of("rings", "kohkiloyeh");

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvFileSource(resources = "default-scores.csv")
    void scoresWithinFiveHundredthsOfScikitLearnOnTheSameSplits(String table, double scikitLearnScore)
            throws IOException {
        Experiment experiment = createExperiment(table, UNDERFITTED.contains(table) ? "grid: {output: softmax}" : "");
        if (System.getProperty("export") != null) {
            exportTable(experiment, Path.of(System.getProperty("export"), table + ".json"));
        }

        assertThat(computeMeanScore(experiment)).isGreaterThan(scikitLearnScore - 0.05);
    }

    @ParameterizedTest
    @CsvSource({"factors-100x100, 0.6", "exponential, 0.8"})
    void fitsWideAndHeavyTailedRegressions(String table, double minR2) throws IOException {
        assertThat(computeMeanScore(createExperiment(table, ""))).isGreaterThan(minR2);
    }

    private static double computeMeanScore(Experiment experiment) {
        Metric metric = experiment.getDataset().getTask() == Task.REGRESSION ? Metric.R2 : Metric.ACCURACY;
        List<RunResult> results = StudyFixtures.trainAllRuns(experiment);
        assertThat(results).noneMatch(RunResult::isDiverged);
        return StudyFixtures.computeMean(results, metric);
    }

    private Experiment createExperiment(String table, String grid) throws IOException {
        Path file = switch (table) {
            case "diabetes", "wbcd", "iris", "wine", "ionosphere", "digits" -> SampleData.getPath(table + ".csv");
            case "fish-toxicity" -> SampleData.getPublicFile("qsar/qsar_fish_toxicity.csv");
            case "biodegradation" -> SampleData.getPublicFile("qsar/biodeg.csv");
            case "autompg", "labor" -> SampleData.getPublicFile("formats/" + table + ".arff");
            case "australian" -> SampleData.getPublicFile("thesis/australian.dat");
            case "heart" -> SampleData.getPublicFile("formats/heart_scale");
            case "wdbc" -> SampleData.getPublicFile("formats/wdbc-kaggle-data.csv");
            case "kohkiloyeh" -> SampleData.getPublicFile("formats/kohkiloyeh.xlsx");
            case "phonemes" -> SampleData.getPublicFile("kohonen/ex1.dat");
            case "gunpoint" -> SampleData.getPublicFile("signals/GunPoint_TEST.txt");
            default ->
                GeneratedTables.write(directory.resolve("data.csv"), new GeneratedTables(TABLE_SEED).generate(table));
        };
        String target = Map.of("wdbc", "diagnosis", "gunpoint", "1").getOrDefault(table, "null");
        return StudyFixtures.loadExperiment("data: {path: '" + file + "', target: " + target + "}\n" + grid);
    }

    private static void exportTable(Experiment experiment, Path file) throws IOException {
        Dataset dataset = experiment.getDataset();
        List<Column> columns = dataset.getInputs().columns();
        Map<String, Object> table = Map.of(
                "regression", dataset.getTask() == Task.REGRESSION,
                "categorical",
                        columns.stream()
                                .map(Column.Categorical.class::isInstance)
                                .toList(),
                "columns", columns.stream().map(Column::asNumbers).toList(),
                "targets", dataset.getTargets(),
                "testRows",
                        IntStream.rangeClosed(1, experiment.seeds().getCount())
                                .mapToObj(seed -> experiment
                                        .protocol()
                                        .split(new RandomStreams(seed, 1))
                                        .test())
                                .toList());
        Files.writeString(
                file,
                new GsonBuilder().serializeSpecialFloatingPointValues().create().toJson(table));
    }
}
