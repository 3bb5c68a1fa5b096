package org.plastigrid.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plastigrid.spark.cli.ReleasedFiles.assertHasStoredCells;
import static org.plastigrid.spark.cli.ReleasedFiles.executeSuccessfully;
import static org.plastigrid.spark.cli.ReleasedFiles.parseCsv;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Result directories of earlier releases. Every expected value is the output of the release that wrote them. */
@ParameterizedClass(name = "{0}")
@MethodSource("findResultDirectories")
class ReleasedResultsTest {
    @Parameter
    Path stored;

    @TempDir
    Path directory;

    private Path results;
    private Path expected;

    static Stream<Named<Path>> findResultDirectories() throws IOException {
        return ReleasedFiles.findPaths("*/results");
    }

    /** The copy has neither the study file nor the data beside it. */
    @BeforeEach
    void copyResults() throws IOException {
        results = directory.resolve("results");
        expected = stored.resolveSibling("expected");
        PathUtils.copyDirectory(stored, results);
    }

    private JsonObject readStoredStatus() throws IOException {
        return JsonParser.parseString(Files.readString(expected.resolve("status.json")))
                .getAsJsonObject();
    }

    private List<Map<String, String>> readStoredCsv(String name) throws IOException {
        return parseCsv(Files.readString(expected.resolve(name)));
    }

    @Test
    void statusCountsEveryStoredRun() throws IOException {
        assertThat(executeSuccessfully("status", results, "--json").parseJson().asMap())
                .containsAllEntriesOf(readStoredStatus().asMap());
    }

    @Test
    void reportGivesTheStoredTablesAndPredictions() throws IOException {
        executeSuccessfully("report", results, "--export", "csv");

        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(expected, "{summary,comparisons,effects,ranks,predictions*}.csv")) {
            for (Path file : files) {
                assertHasStoredCells(Files.readString(results.resolve("export").resolve(file.getFileName())), file);
            }
        }
        assertThat(results.resolve("report.html"))
                .content()
                .contains(readStoredCsv("summary.csv").getFirst().get("config_id"));
    }

    @Test
    void everyConfigurationReplaysWithItsStoredMetrics() throws IOException {
        assertThat(readStoredCsv("summary.csv"))
                .filteredOn(row -> !row.get("runs").equals("0"))
                .isNotEmpty()
                .allSatisfy(row -> assertThat(
                                executeSuccessfully("train", results, "--config", row.get("config_id"), "--seed", 1)
                                        .err())
                        .contains("exactly the stored metrics"));
    }

    @Test
    void extensionTrainsOnlyTheNewRunsAndGivesTheStoredSummary() throws IOException {
        int storedRunCount = readStoredStatus().get("done").getAsInt();

        String log = executeSuccessfully("run", stored.resolveSibling("extended.yaml"), "--out", results)
                .err();

        assertThat(log).contains(": " + storedRunCount + " stored, ").doesNotContain("corrupt");
        assertThat(executeSuccessfully("status", results, "--json").parseJson().get("outside_study"))
                .isEqualTo(readStoredStatus().get("outside_study"));
        assertHasStoredCells(
                executeSuccessfully("report", results, "--export", "csv", "--replay-seconds", 0)
                        .out(),
                expected.resolve("extended-summary.csv"));
    }
}
