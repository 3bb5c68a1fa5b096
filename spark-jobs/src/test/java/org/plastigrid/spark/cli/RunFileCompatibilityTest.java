package org.plastigrid.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plastigrid.spark.StoreFixtures.toStoragePath;
import static org.plastigrid.spark.cli.CommandsTest.execute;
import static org.plastigrid.spark.cli.ReleasedFiles.executeSuccessfully;
import static org.plastigrid.spark.cli.ReleasedFiles.parseCsv;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.plastigrid.spark.StoreFixtures;
import org.plastigrid.spark.cli.CommandsTest.CommandResult;
import org.plastigrid.spark.io.ParquetTableReader;
import org.plastigrid.spark.io.ParquetTableReader.Row;
import org.plastigrid.spark.io.ParquetTableWriter;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.spark.io.TableColumn;
import org.plastigrid.study.Plan;

/** Files of {@code runs/} as an earlier or a later release would write them, and entries that hold no runs. */
class RunFileCompatibilityTest {
    private static final String GRID = "{hidden: 2, epochs: 1}";

    @TempDir
    Path directory;

    private Path results;
    private Path runFile;

    @BeforeEach
    void storeTwoRuns() throws Exception {
        Plan plan = StoreFixtures.loadIrisPlan(directory, 2, GRID);
        results = directory.resolve("out");
        StoreFixtures.storeRuns(results, plan, StoreFixtures.trainBatch(plan, 0, 2));
        StoragePath runs = toStoragePath(results.resolve("runs"));
        runFile = results.resolve("runs").resolve(runs.listNames().getFirst());
    }

    private void editColumns(Consumer<List<TableColumn<Row>>> edit) throws IOException {
        try (ParquetTableReader reader = new ParquetTableReader(toStoragePath(runFile))) {
            List<TableColumn<Row>> columns = new ArrayList<>();
            reader.getColumnTypes()
                    .forEach((name, type) -> columns.add(new TableColumn<>(name, type, row -> row.find(name))));
            edit.accept(columns);
            toStoragePath(runFile).replace(out -> ParquetTableWriter.write(out, columns, reader.readRows(_ -> true)));
        }
    }

    private static void removeColumn(List<TableColumn<Row>> columns, String name) {
        assertThat(columns.removeIf(column -> column.name().equals(name))).isTrue();
    }

    private CommandResult executeRun() {
        return execute("run", directory.resolve("study.yaml"), "--out", results, "--master", "local[1]");
    }

    @Test
    void doesNotQuarantineFileWithUnknownStopReason() throws IOException {
        editColumns(columns -> columns.replaceAll(column ->
                column.name().equals("stop_reason") ? TableColumn.ofString("stop_reason", _ -> "timeout") : column));
        byte[] content = Files.readAllBytes(runFile);

        for (CommandResult result : List.of(execute("status", results), executeRun())) {
            assertThat(result.status()).isEqualTo(1);
            assertThat(result.err()).contains(runFile.toString(), "unknown stop_reason \"timeout\"", "upgrade");
        }
        assertThat(runFile).hasBinaryContent(content);
        assertThat(results.resolve("_plastigrid/set-aside")).doesNotExist();
    }

    @Test
    void opensReportsAndExtendsFileWithoutMetricColumn() throws IOException {
        editColumns(columns -> removeColumn(columns, "balanced_accuracy"));

        assertThat(execute("status", results, "--json").parseJson().get("done").getAsInt())
                .isEqualTo(2);
        String csv = executeSuccessfully(
                        "report", results, "--export", "csv", "--replay-seconds", 0, "--master", "local[1]")
                .out();
        assertThat(parseCsv(csv).getFirst()).containsEntry("runs", "2").doesNotContainKey("balanced_accuracy_mean");
        assertThat(executeSuccessfully("train", results, "--seed", 1).err()).contains("exactly the stored metrics");

        StoreFixtures.loadIrisPlan(directory, 3, GRID);
        CommandResult extension = executeRun();
        assertThat(extension.status()).as(extension.err()).isZero();
        assertThat(extension.err()).contains(": 2 stored, 1 to train");
        try (ParquetTableReader reader = new ParquetTableReader(toStoragePath(runFile))) {
            assertThat(reader.getColumnTypes()).containsKey("balanced_accuracy");
            assertThat(reader.readRows(_ -> true))
                    .toIterable()
                    .hasSize(2)
                    .allMatch(row -> row.find("balanced_accuracy") == null);
        }
    }

    @Test
    void warnsOfRunsWithoutRankingMetric() throws IOException {
        editColumns(columns -> removeColumn(columns, "accuracy"));
        Path modelFile = directory.resolve("model.json");
        execute("train", results, "--model", modelFile).assertRejected("no run has a value for accuracy");
        StoreFixtures.loadIrisPlan(directory, 3, GRID);
        assertThat(executeRun().out())
                .contains("! The leaderboard's means and tests omit 2 runs without a value for accuracy.");
        assertThat(executeSuccessfully("train", results, "--model", modelFile).err())
                .contains("The ranking omits 2 stored runs without a value for accuracy.");
    }

    @Test
    void ignoresTableWithoutRunColumnsAndSubdirectory() throws IOException {
        editColumns(columns -> removeColumn(columns, "seed"));
        Files.createDirectory(results.resolve("runs/nested.parquet"));

        CommandResult status = execute("status", results, "--json");
        assertThat(status.parseJson().get("done").getAsInt()).isZero();
        assertThat(status.err())
                .contains(runFile.getFileName() + " is corrupt or holds no runs", "nested.parquet is corrupt");
    }
}
