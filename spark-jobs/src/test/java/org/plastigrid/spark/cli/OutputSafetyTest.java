package org.plastigrid.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.plastigrid.spark.cli.CommandsTest.execute;
import static org.plastigrid.spark.cli.ReleasedFiles.executeSuccessfully;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.input.Source;
import org.plastigrid.spark.StoreFixtures;
import org.plastigrid.study.Plan;

/** No output overwrites an input or a stored result, and no failed write passes unreported. */
class OutputSafetyTest {
    @TempDir
    static Path directory;

    @BeforeAll
    static void storeStudy() throws Exception {
        Files.writeString(
                directory.resolve("test.csv"),
                Files.readString(StoreFixtures.ROOT.resolve("data-samples/iris.csv"))
                        .replaceAll("(\\.\\d),", "$15,"));
        Path study = StoreFixtures.writeStudy(
                directory, "data: {path: iris.csv, test: test.csv}\nseeds: 1\ngrid: {hidden: 2, epochs: 1}");
        Plan plan = Plan.load(Source.of(study));
        StoreFixtures.storeRuns(directory.resolve("out"), plan, StoreFixtures.trainBatch(plan, 0, 1));
        StoreFixtures.storeRuns(directory.resolve("other"), plan);
        executeSuccessfully("train", directory.resolve("out"), "--model", directory.resolve("model.json"));
        Files.createSymbolicLink(directory.resolve("data-link"), Path.of("iris.csv"));
        Files.createSymbolicLink(directory.resolve("model-link"), Path.of("model.json"));
        Files.createSymbolicLink(directory.resolve("runs-link"), Path.of("out/runs"));
        Files.createSymbolicLink(directory.resolve("dangling-link"), Path.of("out/report.html"));
        Files.createLink(directory.resolve("hard-link"), directory.resolve("iris.csv"));
    }

    /** {@code @name} is an absolute path in the directory, and {@code ~name} the same relative to the working one. */
    private static String[] parseArguments(String commandLine) {
        Path relative = Path.of("").toAbsolutePath().relativize(directory);
        return Stream.of(commandLine.split(" "))
                .map(argument -> argument.replace("@", directory + "/").replace("~", relative + "/"))
                .toArray(String[]::new);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            train @out --seed 1 --predictions @iris.csv             | the study's data.path
            train @out --seed 1 --curve @test.csv                   | the study's data.test
            train @out --model @study.yaml                          | the study file
            train @out --model ~iris.csv                            | the study's data.path
            train ~out --model file:@iris.csv                       | the study's data.path
            train @out --model @data-link                           | the study's data.path
            train @out --model @hard-link                           | the study's data.path
            train @out --model @runs-link/../manifest.json          | result directory's manifest.json
            train @out --model @runs-link/model.json                | inside the result directory's runs
            train @out --model @dangling-link                       | result directory's report.html
            train @out --model @out/summary/summary.parquet         | inside the result directory's summary
            train @out --model @out/_plastigrid/data/x.bin          | inside the result directory's _plastigrid
            train @out --model @other/manifest.json                 | part of a study's stored results
            train @out --seed 1 --model @model.json --curve @model-link | named twice
            train @out --model @iris.csv/model.json                 | not writable
            export @model.json --onnx @model-link                   | this is the model file
            export @model-link --cod ~model.json                    | this is the model file
            export @model.json --onnx @out/manifest.json            | part of a study's stored results
            run @study.yaml --out @runs-link/nested                 | part of a study's stored results
            """)
    void rejectsProtectedOutputPath(String commandLine, String expectedMessage) {
        execute((Object[]) parseArguments(commandLine)).assertRejected(expectedMessage);

        assertThat(directory.resolve("iris.csv"))
                .hasSameBinaryContentAs(StoreFixtures.ROOT.resolve("data-samples/iris.csv"));
    }

    @Test
    void rejectsRunWhoseResultsWouldReplaceItsData() throws Exception {
        Path data = Files.createDirectories(directory.resolve("other/export")).resolve("summary.csv");
        Files.copy(directory.resolve("iris.csv"), data);
        Path study = Files.writeString(directory.resolve("nested.yaml"), "data: {path: other/export/summary.csv}");

        execute("run", study, "--out", directory.resolve("other")).assertRejected("writes export", "data.path");
    }

    @Test
    void rejectsOutputInsideDataDirectory() throws Exception {
        ProtectedPaths paths = new ProtectedPaths(path -> StoreFixtures.toStoragePath(Path.of(path)));
        paths.addStudy(directory + "/images.yaml", "data: [{path: iris.csv}, {path: images}]");

        assertThatThrownBy(() -> paths.checkResultDirectory(
                        "--out", StoreFixtures.toStoragePath(directory.resolve("images/results"))))
                .hasMessageContaining("inside the study's data.path");
    }

    @Test
    void protectsDataOfManifestWithOnlyRelativeStudyPath(@TempDir Path project) throws Exception {
        Plan plan = StoreFixtures.loadIrisPlan(project, 1, "{hidden: 2, epochs: 1}");
        Path results = project.resolve("results/study");
        StoreFixtures.storeRuns(results, plan, StoreFixtures.trainBatch(plan, 0, 1));
        Path manifest = results.resolve("manifest.json");
        Files.writeString(
                manifest,
                Files.readString(manifest)
                        .replaceFirst(".*\"absolute_file\".*\n", "")
                        .replace(project + "/", ""));

        execute("train", results, "--model", project.resolve("iris.csv")).assertRejected("the study's data.path");
    }

    @Test
    void writesModelBesideStoredResults() {
        executeSuccessfully((Object[]) parseArguments("train @out --model @out/model.json"));

        assertThat(directory.resolve("out/model.json")).hasSameTextualContentAs(directory.resolve("model.json"));
    }

    @Test
    void failedWriteKeepsEarlierFile(@TempDir Path models) throws Exception {
        Path file = Files.writeString(models.resolve("model.json"), "earlier");

        assertThatThrownBy(() -> StoreFixtures.toStoragePath(file).replace(out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("No space left on device");
                }))
                .hasMessage("No space left on device");

        assertThat(file).hasContent("earlier");
        assertThat(StoreFixtures.toStoragePath(models).listNames()).containsExactly("model.json");
    }

    @Test
    void replacesTargetOfLinkByRenameAndKeepsPermissions(@TempDir Path models) throws Exception {
        Path file = Files.writeString(models.resolve("model.json"), "earlier");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(models.resolve("latest.json"), file);
        Path earlierInode = Files.createLink(models.resolve("earlier.json"), file);

        executeSuccessfully("train", directory.resolve("out"), "--model", link);

        assertThat(link).isSymbolicLink();
        assertThat(file).hasSameTextualContentAs(directory.resolve("model.json"));
        assertThat(earlierInode).hasContent("earlier");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "init @iris.csv",
                "plan @study.yaml",
                "status @out --json",
                "train @out --seed 1",
                "predict @model.json @iris.csv",
                "export @model.json --onnx @model.onnx",
                "report @out --export latex --replay-seconds 0 --master local[1]",
                "--version"
            })
    void failsIfStandardOutputCannotBeWritten(String commandLine) {
        PrintStream fullDevice = new PrintStream(new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException("No space left on device");
            }
        });
        StringWriter err = new StringWriter();

        int status = Main.execute(
                new PrintWriter(fullDevice, false, StandardCharsets.UTF_8),
                new PrintWriter(err),
                parseArguments(commandLine));

        assertThat(status).as(err.toString()).isEqualTo(1);
        assertThat(err.toString()).contains("cannot write to standard output");
    }
}
