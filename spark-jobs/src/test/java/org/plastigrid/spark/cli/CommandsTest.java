package org.plastigrid.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plastigrid.spark.StoreFixtures.loadIrisPlan;
import static org.plastigrid.spark.StoreFixtures.storeRuns;
import static org.plastigrid.spark.StoreFixtures.trainBatch;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.spark.StoreFixtures;
import org.plastigrid.study.Plan;

/** The commands' behaviour before Spark starts. */
class CommandsTest {
    @TempDir
    Path directory;

    record CommandResult(int status, String out, String err) {
        JsonObject parseJson() {
            assertThat(status).as(err).isZero();
            return JsonParser.parseString(out).getAsJsonObject();
        }

        void assertRejected(String... expectedFragments) {
            assertThat(status).as(err).isEqualTo(2);
            assertThat(out).isEmpty();
            assertThat(err).hasLineCount(1).contains(expectedFragments);
        }
    }

    static CommandResult execute(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.execute(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        return new CommandResult(status, out.toString(), err.toString());
    }

    private Path writeValidStudy() throws IOException {
        return StoreFixtures.writeStudy(directory, "data: {path: iris.csv}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {path: iris.csv}               | grid: {hiden: 4}           | study.yaml:2 | did you mean "hidden"
            {path: iris.csv}               | grid: {activation: tansigg}| study.yaml:2 | did you mean "tansig"
            {path: absent.csv}             | seeds: 1                   | study.yaml:1 | absent.csv
            {path: iris.csv, target: specy}| seeds: 1                   | study.yaml:1 | species
            {path: iris.csv}               | evaluation: {folds: 60}    | study.yaml:2 | lower folds to 50
            {path: iris.csv}               | grid: {hidden: []}         | study.yaml:2 | empty
            {path: nowhere://a/b.csv}      | seeds: 1                   | nowhere://a  | class path
            """)
    void rejectsInvalidStudyWithOneMessageBeforeWriting(
            String data, String otherSections, String expectedLocation, String expectedHint) throws IOException {
        Path study = StoreFixtures.writeStudy(directory, "data: " + data + "\n" + otherSections);

        execute("run", study, "--out", directory.resolve("out")).assertRejected(expectedLocation, expectedHint);

        assertThat(directory.resolve("out")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --master | local[0]                              | not a Spark master
            --conf   | fs.defaultFS=x                        | spark.hadoop.fs.defaultFS
            --conf   | spark.submit.deployMode=cluster       | would be lost
            --conf   | spark.kubernetes.submitInDriver=true  | would be lost
            --mastre | local                                 | run --help
            """)
    void rejectsInvalidOptionBeforeWriting(String option, String value, String expectedHint) throws IOException {
        CommandResult result =
                execute("run", writeValidStudy(), "--out", "file:" + directory.resolve("out"), option, value);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(expectedHint);
        assertThat(directory.resolve("out")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            thesis.tex    | text
            manifest.json | {"name": "an app"}
            manifest.json | [1, 2
            """)
    void leavesUnrelatedDirectoryUnchanged(String name, String content) throws IOException {
        Path out = Files.createDirectory(directory.resolve("out"));
        Files.writeString(out.resolve(name), content);

        execute("run", writeValidStudy(), "--out", out).assertRejected(name, "new or empty directory");
        execute("report", out).assertRejected("not a result directory");

        assertThat(StoreFixtures.toStoragePath(out).listNames()).containsExactly(name);
        assertThat(out.resolve(name)).hasContent(content);
    }

    @Test
    void rejectsOutputDirectoryThatCannotBeCreated() throws IOException {
        execute("run", writeValidStudy(), "--out", directory.resolve("iris.csv"))
                .assertRejected("this is a file");
        execute("run", writeValidStudy(), "--out", directory.resolve("iris.csv/out"))
                .assertRejected("cannot write here");
    }

    private Path storeResultsWithEditedManifest(String from, String to) throws Exception {
        Path out = directory.resolve("out");
        Plan plan = loadIrisPlan(directory, 3, "{hidden: 2, epochs: 1}");
        storeRuns(out, plan, trainBatch(plan, 0, 2));
        Path manifest = out.resolve("manifest.json");
        Files.writeString(manifest, Files.readString(manifest).replaceFirst(from, to));
        return out;
    }

    @Test
    void rejectsNewerFormatVersionInEveryCommand() throws Exception {
        Path out = storeResultsWithEditedManifest("\"format_version\": 2", "\"format_version\": 3");

        execute("run", writeValidStudy(), "--out", out).assertRejected("format version 3", "upgrade");
        execute("status", out).assertRejected("format version 3");
        execute("report", out).assertRejected("format version 3");
    }

    @Test
    void opensButDoesNotExtendOtherArithmeticVersion() throws Exception {
        Path out = storeResultsWithEditedManifest("\"arithmetic_version\": \\d+", "\"arithmetic_version\": 0");

        execute("run", writeValidStudy(), "--out", out).assertRejected("arithmetic version 0", "new directory");
        assertThat(execute("status", out).status()).isZero();
    }

    @Test
    void statusCountsPlannedStoredAndMissingRuns() throws Exception {
        Path out = storeResultsWithEditedManifest("", "");

        assertThat(execute("status", out).out()).containsPattern("iris +3 +2 +0 +1\n");
        assertThat(execute("status", out, "--json").parseJson().get("missing").getAsInt())
                .isEqualTo(1);
    }

    @Test
    void planCountsRunsAndDescribesData() {
        Path study = StoreFixtures.ROOT.resolve("conf/wbcd-metaplasticity.yaml");
        JsonObject json = execute("plan", study, "--json").parseJson();
        JsonObject data = json.getAsJsonArray("datasets").get(0).getAsJsonObject();
        data.remove("notes");

        assertThat(json.get("configurations").getAsLong()).isEqualTo(45);
        assertThat(json.get("runs").getAsLong()).isEqualTo(4500);
        assertThat(data).isEqualTo(JsonParser.parseString("""
                {"name": "wbcd", "task": "classification", "rows": 699, "features": 9, "missing_cells": 16,
                 "classes": {"benign": 458, "malignant": 241},
                 "tested_on": "a holdout of 40%, drawn anew for each seed", "extreme_columns": []}
                """));
        assertThat(execute("plan", study).out()).contains("45 configurations, 4,500 runs", "core-hours", "16 missing");
    }

    @Test
    void planCountsBillionRunsAndRejectsIndexOverflow() throws IOException {
        String axis = "{from: 0.001, to: 0.9, steps: 1000}";
        String grid = "\ngrid: {learning_rate: " + axis + ", momentum: " + axis;
        Path billion = StoreFixtures.writeStudy(directory, "data: {path: iris.csv}\nseeds: 1000" + grid + "}");
        assertThat(execute("plan", billion, "--json").parseJson().get("runs").getAsLong())
                .isEqualTo(1_000_000_000L);

        Path tooMany = StoreFixtures.writeStudy(
                directory,
                "data: {path: iris.csv}\nseeds: 2000000000" + grid + ", steepness: " + axis + ", weight_decay: " + axis
                        + "}");
        execute("plan", tooMany).assertRejected("too many to number");
    }

    @Test
    void parsesExportFormatByKeyInAnyCase() {
        execute("report", directory, "--export", "pdf").assertRejected("\"pdf\" is not one of csv, latex, markdown");
        execute("report", directory, "--export", "LaTeX").assertRejected("not a result directory");
    }

    @Test
    void printsUsageWithoutArguments() {
        CommandResult result = execute();

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("run", "plan", "status", "report");
    }
}
