package org.plastigrid.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.data.Schema;
import org.plastigrid.input.Source;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Runner;

class StudyTemplateTest {
    private static final Path ROOT = Path.of(System.getProperty("plastigrid.root"));

    @TempDir
    Path directory;

    /** Saves the template in another directory than its data, and loads it. */
    private Experiment loadTemplate(Path data, Map<String, String> keys) throws IOException {
        Path study = Files.createDirectories(directory.resolve("elsewhere")).resolve("study.yaml");
        return Plan.load(Source.of(Files.writeString(study, StudyTemplate.render(Source.of(data), keys))))
                .experiments()
                .getFirst();
    }

    private static String getTargetName(Experiment experiment) {
        return experiment
                .getDataset()
                .getSchema()
                .getFields(Schema.Role.TARGET)
                .getFirst()
                .name();
    }

    @ParameterizedTest
    @CsvSource({"wbcd.csv, class", "diabetes.csv, progression"})
    void trainsUneditedTemplate(String sample, String target) throws IOException {
        Experiment experiment = loadTemplate(ROOT.resolve("data-samples").resolve(sample), Map.of());

        assertThat(getTargetName(experiment)).isEqualTo(target);
        assertThat(new Runner(experiment.protocol())
                        .run(experiment.runs(0, 1))
                        .getFirst()
                        .metrics())
                .containsKey(experiment.protocol().metric());
    }

    @ParameterizedTest
    @CsvSource({
        "thesis/wine.data, column_1",
        "qsar/biodeg.csv, column_42",
        "signals/GunPoint_TRAIN.txt, column_1",
        "kohonen/ex1.dat, label",
        "formats/heart_scale, label",
        "formats/wdbc-kaggle-data.csv, diagnosis"
    })
    void guessesTargetOfPublishedFile(String file, String target) throws IOException {
        Path data = ROOT.resolveSibling("shared").resolve("data").resolve(file);
        assumeTrue(Files.exists(data), "needs the public file ../shared/data/" + file);
        assertThat(getTargetName(loadTemplate(data, Map.of()))).isEqualTo(target);
    }

    @ParameterizedTest
    @CsvSource({"-999, missing_values, -999", "error, non_numeric, missing"})
    void namesOptionThatResolvesLoadError(String cell, String key, String value) throws IOException {
        Path data = Files.writeString(
                directory.resolve("data.csv"), "x,class\n" + ("1.5,a\n2.5,b\n" + cell + ",b\n").repeat(3));

        assertThatThrownBy(() -> loadTemplate(data, Map.of())).hasMessageContainingAll(key, "--set KEY=VALUE");
        assertThat(loadTemplate(data, Map.of(key, value))
                        .getDataset()
                        .getMetadata()
                        .missingCellCount())
                .isEqualTo(3);
    }

    @Test
    void escapesTextFromDataFile() throws IOException {
        Path data = Files.writeString(
                directory.resolve("it's #1: [a].csv"),
                "a,\"kind: \"\"x\"\" #\"\n" + "1,\"p\nseeds: 0\"\n2,\u001b[0m*q\n".repeat(3));

        assertThat(getTargetName(loadTemplate(data, Map.of()))).isEqualTo("kind: \"x\" #");
        assertThat(loadTemplate(data, Map.of("target", "1")).getDataset().getClasses())
                .containsExactly("1", "2");
    }
}
