package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.SampleData;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;

class StudyParsingTest {
    @TempDir
    Path directory;

    private static List<Object> getHiddenValues(Experiment experiment) {
        return LongStream.range(0, experiment.grid().size())
                .mapToObj(index -> experiment.grid().get(index).values().get("hidden"))
                .toList();
    }

    @Test
    void readsSpacesAndNestedListsAsLayers() {
        assertThat(getHiddenValues(StudyFixtures.loadCase("hidden-space-separated", "")))
                .containsExactly("10-5");
        assertThat(getHiddenValues(StudyFixtures.loadCase("hidden-nested-lists", "")))
                .containsExactlyInAnyOrder("8-4", "8");
        assertThat(getHiddenValues(
                        StudyFixtures.loadExperiment("data: {path: iris.csv}\ngrid: {hidden: [8 - 4, 3  2]}")))
                .containsExactly("8-4", "3-2");
    }

    @Test
    void resolvesAStoredStudyAsItWasTrained() {
        assertThat(getHiddenValues(
                        StudyFixtures.resolveWithFirstDefaults("data: {path: iris.csv}\ngrid: {hidden: [10 5]}")))
                .containsExactly("105");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "epochs: 1 0",
                "epochs: 1_0",
                "learning_rate: 0. 1",
                "hidden: [[]]",
                "hidden: a uto",
                "epochs: [[1, 2]]",
                "activation: tan sig",
                "model: som, map: 1 0x5",
                "hidden: '8,4'"
            })
    void rejectsValuesWithStraySeparators(String grid) {
        assertThatThrownBy(() -> StudyFixtures.loadPlan("data: {path: iris.csv}\ngrid: {" + grid + "}"))
                .isInstanceOf(InputException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "~"})
    void readsNullAsAnAbsentKey(String text) {
        String keys = List.of(
                        "name",
                        "test",
                        "target",
                        "task",
                        "positive",
                        "ignore",
                        "delimiter",
                        "sheet",
                        "missing_values",
                        "evaluation")
                .stream()
                .map(key -> key + ": " + text + " ")
                .collect(Collectors.joining(", "));

        Experiment experiment = StudyFixtures.loadExperiment(
                "data: {path: iris.csv, " + keys + "}\nevaluation: {group: " + text + " }\nseeds: " + text);

        assertThat(experiment.getDataset().getName()).isEqualTo("iris");
        assertThat(StudyFixtures.getFirstConfigId(experiment))
                .isEqualTo(StudyFixtures.getFirstConfigId(StudyFixtures.loadExperiment("data: {path: iris.csv}")));
        assertThat(StudyFixtures.loadExperiment("data: {path: iris.csv, name: '" + text + "'}")
                        .getDataset()
                        .getName())
                .isEqualTo(text);
    }

    @Test
    void reportsNoBreakSpace() {
        assertThatThrownBy(() -> StudyFixtures.loadCase("study-no-break-space", ""))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("study.yaml:3", "character 10 is a no-break space", "ordinary space");
    }

    @Test
    void acceptsANoBreakSpaceInsideAValueOrAComment() throws IOException {
        Path file = Files.writeString(
                directory.resolve("study.yaml"),
                "# note:\u00a0x\ndata:\n  path: '" + SampleData.getPath("iris.csv") + "'\n  name: 5\u00a0mg\n");

        assertThat(Plan.load(Source.of(file))
                        .experiments()
                        .getFirst()
                        .getDataset()
                        .getName())
                .isEqualTo("5\u00a0mg");
    }

    @Test
    void rejectsAFoldWithoutACompleteTrainingRow() throws IOException {
        GeneratedTables tables = new GeneratedTables(1);
        List<double[]> rows = GeneratedTables.tabulate(200, () -> tables.drawNormals(3), x -> x[2] > 0 ? 1 : 0);
        for (int row = 0; row < 200; row++) {
            rows.get(row)[0] = row % 5;
            rows.get(row)[1] = row % 5 == 0 ? rows.get(row)[1] : Double.NaN;
        }
        String study = "data: {path: '" + GeneratedTables.write(directory.resolve("data.csv"), rows) + "'}\nseeds: 2\n"
                + "grid: {missing: [impute, drop], epochs: 1}\nevaluation: {folds: 5";

        assertThatThrownBy(() -> StudyFixtures.loadPlan(study + ", group: x1}"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("keeps 40 of the 200 rows", "no training rows");
        assertThat(StudyFixtures.trainAllRuns(StudyFixtures.loadExperiment(study + "}")))
                .hasSize(20);
    }
}
