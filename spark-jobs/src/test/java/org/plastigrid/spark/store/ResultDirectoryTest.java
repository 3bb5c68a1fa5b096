package org.plastigrid.spark.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.plastigrid.spark.StoreFixtures.loadIrisPlan;
import static org.plastigrid.spark.StoreFixtures.storeRuns;
import static org.plastigrid.spark.StoreFixtures.toStoragePath;
import static org.plastigrid.spark.StoreFixtures.trainBatch;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;
import org.plastigrid.spark.StoreFixtures;
import org.plastigrid.spark.io.ParquetTableReader;
import org.plastigrid.spark.io.TableColumn;
import org.plastigrid.study.Plan;
import org.plastigrid.study.RunResult;

class ResultDirectoryTest {
    private static final String TWO_RATES = "{hidden: 2, epochs: 2, learning_rate: [0.1, 0.2]}";

    @TempDir
    Path tempDirectory;

    private Path outputDirectory;
    private Plan plan;

    @BeforeEach
    void loadSixRunPlan() throws IOException {
        outputDirectory = tempDirectory.resolve("out");
        plan = loadIrisPlan(tempDirectory, 3, TWO_RATES);
    }

    private static List<StoredRun> readRuns(ResultDirectory directory, Plan plan) throws IOException {
        List<StoredRun> runs = new ArrayList<>();
        directory.readRunIndex(plan).getFiles().forEachRun(plan, runs::add);
        return runs;
    }

    private Path getFirstRunFile() throws IOException {
        return outputDirectory
                .resolve("runs")
                .resolve(toStoragePath(outputDirectory.resolve("runs"))
                        .listNames()
                        .getFirst());
    }

    @Test
    void storesResultsThroughSymbolicLink() throws Exception {
        Files.createSymbolicLink(outputDirectory, Files.createDirectory(tempDirectory.resolve("target")));

        assertThat(readRuns(storeRuns(outputDirectory, plan, trainBatch(plan, 0, 6)), plan))
                .hasSize(6);
        assertThat(tempDirectory.resolve("target/manifest.json")).exists();
    }

    @Test
    void roundTripsRunsIncludingDiverged() throws Exception {
        plan = loadIrisPlan(
                tempDirectory,
                2,
                "{hidden: 2, activation: purelin, output: purelin, epochs: 5, learning_rate: [0.01, 1e9]}");
        List<RunResult> results = StoreFixtures.trainRuns(plan, 0, 4);

        ResultDirectory directory = storeRuns(outputDirectory, plan, RunBatch.of(0, new long[] {0, 1, 2, 3}, results));

        assertThat(readRuns(directory, plan)).extracting(StoredRun::result).containsExactlyElementsOf(results);
        assertThat(directory.readRunIndex(plan).getDivergedRunCount(0)).isEqualTo(2);
    }

    @Test
    void reindexesStoredRunsWhenGridGrows() throws Exception {
        ResultDirectory directory = storeRuns(outputDirectory, plan, trainBatch(plan, 0, 6));
        Plan larger = loadIrisPlan(tempDirectory, 4, "{hidden: 2, epochs: 2, learning_rate: [0.05, 0.1, 0.2]}");

        assertThat(readRuns(directory, larger))
                .extracting(StoredRun::runIndex)
                .containsExactly(4L, 5L, 6L, 8L, 9L, 10L);
    }

    @Test
    void retainsUnplannedRuns() throws Exception {
        storeRuns(outputDirectory, plan, trainBatch(plan, 0, 6));
        Plan smaller = loadIrisPlan(tempDirectory, 2, "{hidden: 2, epochs: 2, learning_rate: 0.2}");

        ResultDirectory directory = storeRuns(outputDirectory, smaller);

        assertThat(directory.readRunIndex(smaller).getStoredRunCount()).isEqualTo(2);
        assertThat(directory.readRunIndex(smaller).getUnplannedRunCount()).isEqualTo(4);
        assertThat(directory.readRunIndex(plan).getStoredRunCount()).isEqualTo(6);
    }

    @Test
    void matchesNoRunAfterDataChange() throws Exception {
        ResultDirectory directory = storeRuns(outputDirectory, plan, trainBatch(plan, 0, 6));
        Path data = tempDirectory.resolve("iris.csv");
        Files.writeString(data, Files.readString(data).replaceFirst("5\\.1", "5.2"));

        assertThat(directory
                        .readRunIndex(loadIrisPlan(tempDirectory, 3, TWO_RATES))
                        .getStoredRunCount())
                .isZero();
    }

    @Test
    void addsNewColumnToEveryFileWithoutChangingRuns() throws Exception {
        ResultDirectory directory = storeRuns(outputDirectory, plan, trainBatch(plan, 0, 3), trainBatch(plan, 3, 6));
        List<StoredRun> before = readRuns(directory, plan);
        Plan deeper = loadIrisPlan(tempDirectory, 3, "{hidden: 2-2, epochs: 2}");

        storeRuns(outputDirectory, deeper, trainBatch(deeper, 0, 3));

        assertThat(directory.readRunIndex(deeper).getColumnsByFile().values().stream()
                        .map(columns -> List.copyOf(columns.keySet()))
                        .distinct())
                .singleElement()
                .satisfies(names -> assertThat(names).contains("activation_2"));
        assertThat(readRuns(directory, plan)).isEqualTo(before);
    }

    @Test
    void storesRunsOfEqualDatasetsOnce() throws Exception {
        Plan duplicateDataPlan = Plan.load(Source.of(StoreFixtures.writeStudy(
                tempDirectory,
                "data: [{path: iris.csv, name: a}, {path: iris.csv, name: b}]\nseeds: 3\ngrid: " + TWO_RATES)));

        RunIndex runIndex = storeRuns(outputDirectory, duplicateDataPlan, trainBatch(duplicateDataPlan, 0, 6))
                .readRunIndex(duplicateDataPlan);

        assertThat(runIndex.getStoredRuns(1).getSize()).isEqualTo(6);
        assertThat(runIndex.getFiles().rowCount()).isEqualTo(6);
    }

    @Test
    void reopensMovedDirectoryWithoutStudyOrData() throws Exception {
        storeRuns(outputDirectory, plan, trainBatch(plan, 0, 4));
        Files.delete(tempDirectory.resolve("iris.csv"));
        Files.delete(tempDirectory.resolve("study.yaml"));

        ResultDirectory moved = ResultDirectory.openExisting(
                toStoragePath(Files.move(outputDirectory, tempDirectory.resolve("moved"))));

        assertThat(moved.readPlan().getRunCount()).isEqualTo(6);
        assertThat(moved.readRunIndex(moved.readPlan()).getStoredRunCount()).isEqualTo(4);
    }

    @Test
    void rejectsTruncatedFile() throws Exception {
        ResultDirectory directory = storeRuns(outputDirectory, plan, trainBatch(plan, 0, 2), trainBatch(plan, 2, 6));
        Path file = getFirstRunFile();
        byte[] validBytes = Files.readAllBytes(file);

        for (int length : new int[] {0, 4, validBytes.length / 2, validBytes.length - 1}) {
            Files.write(file, Arrays.copyOf(validBytes, length));
            assertThat(directory.readRunIndex(plan).getStoredRunCount()).isEqualTo(4);
            assertThat(directory.readRunIndex(plan).getUnreadableFileNames())
                    .containsExactly(file.getFileName().toString());
        }
    }

    @Test
    void rejectsFileWithChecksumMismatch() throws Exception {
        RunBatch batch = trainBatch(plan, 0, 1);
        batch.trainSeconds()[0] = Double.longBitsToDouble(0x4142434445464748L);
        ResultDirectory directory = storeRuns(outputDirectory, plan, batch);
        byte[] bytes = Files.readAllBytes(getFirstRunFile());
        bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("HGFEDCBA")] ^= 1;
        Files.write(getFirstRunFile(), bytes);

        assertThat(directory.readRunIndex(plan).getUnreadableFileNames()).hasSize(1);
    }

    @Test
    void rejectsRunsOfOtherArithmeticVersionDespiteManifest() throws Exception {
        ResultDirectory directory = storeRuns(outputDirectory, plan, trainBatch(plan, 0, 2));
        try (ExclusiveWriter writer = directory.lockForTraining();
                ParquetTableReader file = new ParquetTableReader(toStoragePath(getFirstRunFile()))) {
            List<TableColumn<ParquetTableReader.Row>> columns = new ArrayList<>();
            file.getColumnTypes()
                    .forEach((name, type) -> columns.add(new TableColumn<>(
                            name, type, row -> name.equals("arithmetic_version") ? 0 : row.find(name))));
            writer.publishTable("runs", columns, file.readRows(name -> true));

            assertThatThrownBy(() -> directory.registerPlan(writer, plan)).hasMessageContaining("arithmetic version 0");
        }
    }

    @Test
    void deletesStagedFileAfterFailedWrite() throws Exception {
        ResultDirectory directory = storeRuns(outputDirectory, plan);
        try (ExclusiveWriter writer = directory.lockForTraining()) {
            assertThatThrownBy(() -> writer.publish("runs/part.parquet", stream -> {
                        stream.write(new byte[100_000]);
                        throw new IOException("No space left on device");
                    }))
                    .hasMessageContainingAll("runs/part.parquet", "No space left");
        }

        assertThat(outputDirectory.resolve("runs")).doesNotExist();
        assertThat(outputDirectory.resolve("_plastigrid/training/staging")).isEmptyDirectory();
    }

    @Test
    void allowsOneTrainingLockBesideAnalysisLock() throws Exception {
        ResultDirectory directory = storeRuns(outputDirectory, plan);
        ExclusiveWriter first = directory.lockForTraining();

        assertThatThrownBy(directory::lockForTraining).isInstanceOf(InputException.class);
        directory.lockForAnalysis().close();
        first.close();
        directory.lockForTraining().close();
    }

    @Test
    void rejectsPublicationAfterDirectoryIsRecreated() throws Exception {
        try (ExclusiveWriter staleWriter = storeRuns(outputDirectory, plan).lockForTraining()) {
            toStoragePath(outputDirectory).delete();
            storeRuns(outputDirectory, plan);

            assertThatThrownBy(() -> staleWriter.publish("runs/late.parquet", stream -> stream.write(1)))
                    .hasMessageContaining("is no longer held");
        }
        assertThat(outputDirectory.resolve("runs")).doesNotExist();
    }

    @Test
    void findsGapsAcrossRunSetPages() {
        RunSet set = new RunSet();
        LongStream.range(5, 200_000).forEach(set::add);
        set.add(1L << 40);

        assertThat(set.getSize()).isEqualTo(199_996);
        assertThat(List.of(
                        set.findNextAbsent(0),
                        set.findNextAbsent(5),
                        set.findNextPresent(0),
                        set.findNextPresent(200_000)))
                .containsExactly(0L, 200_000L, 5L, 1L << 40);
    }
}
