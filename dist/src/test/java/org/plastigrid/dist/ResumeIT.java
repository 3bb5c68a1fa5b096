package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumeIT {
    private WorkspaceFixture workspace;

    @BeforeEach
    void createWorkspace(@TempDir Path directory) throws Exception {
        workspace = WorkspaceFixture.create(directory);
    }

    @Test
    void extensionTrainsOnlyNewRunsAndMatchesFreshStudy() throws Exception {
        String small = "data: {path: iris.csv}\nseeds: 3\ngrid: {hidden: 3, epochs: 5}";
        String large = "data: {path: iris.csv}\nseeds: 5\ngrid: {hidden: [3, 3-3], epochs: 5}";
        String timings = "select seed, train_seconds from RUNS where hidden = '3' and seed <= 3 order by seed";
        List<Map<String, Object>> before =
                workspace.run(workspace.writeStudy("s.yaml", small), "out").query(timings);
        Path firstFile = workspace.listRunFiles("out").get(0);
        byte[] originalBytes = Files.readAllBytes(firstFile);
        Files.write(
                workspace.directory().resolve("out/runs/part-half.parquet"),
                Arrays.copyOf(originalBytes, originalBytes.length / 2));

        ChildProcess extended = workspace
                .start("run", workspace.writeStudy("s.yaml", large), "--out", "out")
                .assertSuccess();

        assertThat(extended.readStderr()).contains("3 stored, 7 to train", "part-half.parquet is corrupt");
        assertThat(workspace.openTables("out").query(timings)).isEqualTo(before);
        workspace.openTables("out").assertSameAs(workspace.run(workspace.writeStudy("s.yaml", large), "fresh"));

        // An interrupted extension leaves the first file without the new columns, since it is rewritten last.
        Files.write(firstFile, originalBytes);
        assertThat(workspace
                        .openTables("out")
                        .query("select * from RUNS where config_id in (select config_id from SUMMARY)"))
                .hasSize(10);
    }

    @Test
    void retainsRunsOfChangedDataButExcludesThemFromSummary() throws Exception {
        Path study = workspace.writeStudy("s.yaml", "data: {path: iris.csv}\nseeds: 3\ngrid: {hidden: 3, epochs: 5}");
        Object oldId = workspace.run(study, "out").readSummary().get(0).get("config_id");
        Path data = workspace.directory().resolve("iris.csv");
        Files.writeString(data, Files.readString(data).replaceFirst("5\\.1", "5.2"));

        ResultTables tables = workspace.run(study, "out");

        assertThat(tables.countDistinctRuns()).isEqualTo(6);
        assertThat(tables.queryNumber("select count(distinct data_id) from RUNS"))
                .isEqualTo(2);
        assertThat(tables.readSummary()).singleElement().satisfies(row -> {
            assertThat(row.get("config_id")).isNotEqualTo(oldId);
            assertThat(row.get("runs")).isEqualTo(3L);
        });
    }

    @Test
    void trainsIdenticalDatasetsOnceAndReportsWithoutSourceFiles() throws Exception {
        Path study = workspace.writeStudy("s.yaml", """
                data: [{path: iris.csv, name: a}, {path: iris.csv, name: b, evaluation: {metric: mse}}]
                seeds: 3
                grid: {hidden: 3, epochs: [1, 5]}
                """);
        ResultTables tables = workspace.run(study, "out");
        List<Map<String, Object>> summary = tables.readSummary();
        Files.delete(study);
        Files.delete(workspace.directory().resolve("iris.csv"));
        Files.delete(workspace.directory().resolve("out/summary/summary.parquet"));
        Files.move(workspace.directory().resolve("out"), workspace.directory().resolve("moved"));

        workspace.start("report", "moved").assertSuccess();

        assertThat(workspace.openTables("moved").countDistinctRuns()).isEqualTo(6);
        assertThat(summary)
                .extracting(row -> row.get("dataset") + " " + row.get("rank") + " " + row.get("runs"))
                .containsExactly("a 1 3", "a 2 3", "b 1 3", "b 2 3");
        assertThat(workspace.openTables("moved").readSummary()).isEqualTo(summary);
    }

    @Test
    void locksDirectoryAgainstSecondRunUntilDriverIsKilled() throws Exception {
        Path study = workspace.writeStudy("s.yaml", WorkspaceFixture.createLongStudy(4_000_000));
        try (ChildProcess first = workspace.start("run", study, "--out", "out", "--master", "local[1]")) {
            first.waitUntil(() -> !workspace.listRunFiles("out").isEmpty());

            assertThat(workspace
                            .start("run", study, "--out", "out")
                            .assertExitStatus(2)
                            .readStderr())
                    .contains("another run is using");
            assertThat(workspace.start("status", "out").assertSuccess().readStdout())
                    .contains("4,000,000", "Left to train");
            assertThat(workspace.start("report", "out").assertSuccess().readStderr())
                    .contains("unfinished");
            assertThat(workspace.openTables("out").readSummary())
                    .extracting(row -> row.get("rank"))
                    .containsExactly(1L, null, null, null);
        }
        long stored = workspace.openTables("out").countDistinctRuns();

        try (ChildProcess second = workspace.start("run", study, "--out", "out")) {
            second.waitUntil(() -> second.readStderr().contains("to train"));
            assertThat(second.readStderr()).contains(String.format(Locale.ROOT, ": %,d stored", stored));
        }
    }
}
