package org.plastigrid.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.plastigrid.spark.FaultyFileSystem.Bucket;
import org.plastigrid.spark.FaultyFileSystem.Interceptor;
import org.plastigrid.spark.FaultyFileSystem.Overwrite;
import org.plastigrid.spark.StoreFixtures;
import org.plastigrid.spark.cli.CommandsTest.CommandResult;
import org.plastigrid.spark.io.ParquetTableReader;
import org.plastigrid.spark.io.TableColumn;
import org.plastigrid.spark.store.ExclusiveWriter;
import org.plastigrid.spark.store.ResultDirectory;
import org.plastigrid.spark.store.RunBatch;
import org.plastigrid.spark.store.RunIndex;
import org.plastigrid.spark.store.RunWriter;
import org.plastigrid.study.Plan;

/** A result directory on an object store whose operations fail, each in turn: once, and from there on as in a crash. */
class StorageFailureTest {
    /** A study with a batch for each file that it adds to {@code runs/}. */
    private record Stage(Plan plan, List<RunBatch> batches) {}

    @FunctionalInterface
    private interface Action {
        void run() throws Exception;
    }

    @TempDir
    static Path directory;

    /** Runs 0 and 1. */
    private static Stage initial;

    /** Adds runs 2 and 3, whose second layer needs the column {@code activation_2}. */
    private static Stage extended;

    private Bucket bucket = new Bucket(Overwrite.RENAME);

    @BeforeAll
    static void trainRuns() throws IOException {
        Plan small = StoreFixtures.loadIrisPlan(directory, 2, "{hidden: 2, epochs: 1}");
        Plan large = StoreFixtures.loadIrisPlan(directory, 2, "{hidden: [2, 2-2], epochs: 1}");
        initial =
                new Stage(small, List.of(StoreFixtures.trainBatch(small, 0, 1), StoreFixtures.trainBatch(small, 1, 2)));
        extended = new Stage(large, List.of(StoreFixtures.trainBatch(large, 2, 4)));
    }

    /** The storage calls of {@code run}. */
    private void storeMissingRuns(Stage stage) throws Exception {
        ResultDirectory resultDirectory = ResultDirectory.openForTraining(bucket.locate("out"));
        try (ExclusiveWriter exclusiveWriter = resultDirectory.lockForTraining()) {
            assertThat(resultDirectory.backUpCorruptManifest(exclusiveWriter)).isEmpty();
            RunIndex runIndex = resultDirectory.registerPlan(exclusiveWriter, stage.plan());
            assertThat(runIndex.getUnreadableFileNames()).isEmpty();
            RunWriter writer = resultDirectory.createRunWriter(exclusiveWriter, stage.plan(), runIndex);
            for (RunBatch batch : stage.batches()) {
                long index = batch.runIndexes()[0];
                if (runIndex.getStoredRuns(0).findNextAbsent(index) == index) {
                    writer.append(List.of(batch));
                }
            }
        }
    }

    /** The storage calls of an analysis. */
    private void publishAnalysis(String version) throws Exception {
        try (ExclusiveWriter exclusiveWriter =
                ResultDirectory.openExisting(bucket.locate("out")).lockForAnalysis()) {
            exclusiveWriter.publishTable(
                    "summary",
                    List.of(TableColumn.<String>ofString("version", row -> row)),
                    List.of(version).iterator());
            exclusiveWriter.publish("report.html", out -> out.write(version.getBytes(StandardCharsets.UTF_8)));
        }
    }

    private CommandResult execute(String command, Object... options) {
        List<Object> arguments =
                new ArrayList<>(List.of(command, bucket.locate("out").getLocation()));
        arguments.addAll(List.of(options));
        bucket.getHadoopSettings().forEach((key, value) -> arguments.add("--conf=spark.hadoop." + key + "=" + value));
        return CommandsTest.execute(arguments.toArray());
    }

    /** Calls {@code check} on each distinct state that a failure of one of the operations of {@code action} leaves. */
    private void failEachOperation(Action action, Action check) throws Exception {
        Map<String, byte[]> before = new TreeMap<>(bucket.getObjects());
        AtomicInteger operationCount = new AtomicInteger();
        bucket.setInterceptor((_, _) -> operationCount.incrementAndGet());
        action.run();
        Set<String> states = new HashSet<>();
        for (int index = 0; index < 2 * operationCount.get(); index++) {
            bucket.getObjects().clear();
            bucket.getObjects().putAll(before);
            injectFailure(index / 2, index % 2 == 1);
            try {
                action.run();
            } catch (IOException e) {
                assertThat(e).message().doesNotContain("Exception");
            }
            bucket.setInterceptor(Interceptor.NONE);
            // Simulates the expiry of a crashed driver's lease.
            bucket.getObjects().keySet().removeIf(key -> key.contains("/lock/"));
            String state = describeState(before);
            if (states.add(state)) {
                try {
                    check.run();
                } catch (AssertionError | Exception e) {
                    throw new AssertionError("after a failure of operation " + index / 2 + ", with\n" + state, e);
                }
            }
        }
        assertThat(states).hasSizeGreaterThan(2);
    }

    private void injectFailure(int failingIndex, boolean isCrash) {
        AtomicInteger counter = new AtomicInteger();
        bucket.setInterceptor((operation, key) -> {
            int index = counter.getAndIncrement();
            if (index == failingIndex || (isCrash && index > failingIndex)) {
                throw new IOException("injected failure of " + operation + " " + key);
            }
        });
    }

    /** The keys without their random parts, and whether each object is unchanged. */
    private String describeState(Map<String, byte[]> before) {
        return bucket.getObjects().entrySet().stream()
                .map(object -> object.getKey().replaceAll("[0-9a-f-]{8,}\\.(staged|tmp)|-[0-9a-f]{8}\\.parquet", "*")
                        + (object.getValue() == before.get(object.getKey()) ? "" : " (new)"))
                .sorted()
                .collect(Collectors.joining("\n"));
    }

    private List<Set<String>> readRunSchemas() throws IOException {
        List<Set<String>> schemas = new ArrayList<>();
        for (String name : bucket.locate("out/runs").listNames()) {
            try (ParquetTableReader file = new ParquetTableReader(bucket.locate("out/runs/" + name))) {
                schemas.add(file.getColumnTypes().keySet());
            }
        }
        return schemas;
    }

    private void assertNextRunCompletes(Stage stage) throws Exception {
        storeMissingRuns(stage);
        RunIndex runIndex = ResultDirectory.openExisting(bucket.locate("out")).readRunIndex(stage.plan());
        assertThat(runIndex.getStoredRunCount()).isEqualTo(stage.plan().getRunCount());
        assertThat(runIndex.getFiles().rowCount()).isEqualTo(stage.plan().getRunCount());
        assertThat(Set.copyOf(readRunSchemas())).hasSize(1);
        assertThat(bucket.getObjects().keySet()).noneMatch(key -> key.contains("/training/staging/"));
    }

    private void assertReadersFindInitialRuns() throws IOException {
        ResultDirectory resultDirectory = ResultDirectory.openExisting(bucket.locate("out"));
        Plan plan = resultDirectory.readPlan();
        List<Long> indexes = new ArrayList<>();
        resultDirectory.readRunIndex(plan).getFiles().forEachRun(plan, run -> indexes.add(run.runIndex()));
        assertThat(indexes).contains(0L, 1L).doesNotHaveDuplicates();
    }

    @Test
    void firstRunIsResumableAfterAnyFailure() throws Exception {
        failEachOperation(() -> storeMissingRuns(initial), () -> assertNextRunCompletes(initial));
    }

    @Test
    void extensionLosesNothingAfterAnyFailure() throws Exception {
        storeMissingRuns(initial);

        failEachOperation(() -> storeMissingRuns(extended), () -> {
            assertReadersFindInitialRuns();
            // DuckDB's condition for reading several files without union_by_name; ResumeIT checks it against DuckDB.
            List<Set<String>> schemas = readRunSchemas();
            assertThat(schemas).allSatisfy(schema -> assertThat(schema).containsAll(schemas.getFirst()));
            assertNextRunCompletes(extended);
        });
    }

    @ParameterizedTest
    @EnumSource
    void analysisLeavesOldOrNewFilesAfterAnyFailure(Overwrite overwrite) throws Exception {
        bucket = new Bucket(overwrite);
        storeMissingRuns(initial);
        publishAnalysis("old");

        failEachOperation(() -> publishAnalysis("new"), () -> {
            assertReadersFindInitialRuns();
            if (overwrite != Overwrite.ABORTABLE_UPLOAD) {
                ResultDirectory.openExisting(bucket.locate("out"))
                        .lockForAnalysis()
                        .close();
            }
            try (ParquetTableReader summary = new ParquetTableReader(bucket.locate("out/summary/summary.parquet"))) {
                assertThat(summary.readRows(_ -> true).next().find("version")).isIn("old", "new");
            }
            assertThat(bucket.getObjects().get("/out/report.html")).asString().isIn("old", "new");
        });
    }

    @ParameterizedTest
    @EnumSource
    void outputFileKeepsOldOrNewContentAfterAnyFailure(Overwrite overwrite) throws Exception {
        bucket = new Bucket(overwrite);
        bucket.getObjects().putAll(Map.of("/models/model.json", new byte[] {1}, "/models/other", new byte[0]));

        failEachOperation(() -> bucket.locate("models/model.json").replace(out -> out.write(new byte[] {2, 2})), () -> {
            String key = "/models/model.json";
            if (overwrite != Overwrite.ABORTABLE_UPLOAD && !bucket.getObjects().containsKey(key)) {
                assertThat(bucket.getObjects()
                                .ceilingEntry("/models/plastigrid-")
                                .getValue())
                        .containsExactly(2, 2);
            } else {
                assertThat(bucket.getObjects().get(key)).isIn(new byte[] {1}, new byte[] {2, 2});
            }
        });
    }

    @Test
    void singleFailedCopyIsRetried() throws Exception {
        storeMissingRuns(initial);
        Set<String> failedKeys = new HashSet<>();
        bucket.setInterceptor((operation, key) -> {
            if (operation.equals("copy") && failedKeys.add(key)) {
                throw new IOException("injected failure");
            }
        });

        assertNextRunCompletes(extended);

        assertThat(failedKeys).hasSize(4).contains("/out/manifest.json");
    }

    private void crashExtensionAtCopyOf(String keyPrefix) {
        bucket.setInterceptor((operation, key) -> {
            if (operation.equals("copy") && key.startsWith(keyPrefix)) {
                throw new IOException("injected failure");
            }
        });
        assertThatThrownBy(() -> storeMissingRuns(extended)).hasMessageContaining("injected");
        bucket.setInterceptor(Interceptor.READ_ONLY);
        assertThat(bucket.getObjects().keySet()).noneMatch(key -> key.startsWith(keyPrefix));
    }

    @Test
    void commandsOpenDirectoryWhoseManifestIsOnlyStaged() throws Exception {
        storeMissingRuns(initial);
        crashExtensionAtCopyOf("/out/manifest.json");

        assertThat(execute("status").out()).containsPattern("iris +4 +2 +0 +2\n");
        assertThat(execute("train", "--seed", 2).err()).contains("exactly the stored metrics");
    }

    @Test
    void reportPrintsExportOfReadOnlyDirectoryWithStagedRunFile() throws Exception {
        storeMissingRuns(initial);
        crashExtensionAtCopyOf("/out/runs/part-000001");

        CommandResult export = execute("report", "--export", "csv", "--replay-seconds", 0, "--master", "local[1]");

        assertThat(export.status()).as(export.err()).isZero();
        assertThat(export.err()).contains("is read-only").doesNotContain("Wrote");
        assertThat(ReleasedFiles.parseCsv(export.out()))
                .extracting(row -> row.get("hidden") + ": " + row.get("runs"))
                .containsExactly("2: 2", "2-2: 0");
        execute("report").assertRejected("cannot write here (permission denied)");
    }

    @Test
    void distinguishesReadErrorsFromCorruption() throws Exception {
        storeMissingRuns(initial);
        ResultDirectory resultDirectory = ResultDirectory.openExisting(bucket.locate("out"));

        for (int failureCount : new int[] {1, 2, Integer.MAX_VALUE}) {
            AtomicInteger remaining = new AtomicInteger(failureCount);
            bucket.setInterceptor((operation, key) -> {
                if (operation.equals("read") && key.contains("part-000000") && remaining.getAndDecrement() > 0) {
                    throw new IllegalStateException("connection pool shut down");
                }
            });
            if (failureCount == 1) {
                assertThat(resultDirectory.readRunIndex(initial.plan()).getStoredRunCount())
                        .isEqualTo(2);
            } else {
                assertThatThrownBy(() -> resultDirectory.readRunIndex(initial.plan()))
                        .isInstanceOf(IOException.class)
                        .hasMessageContainingAll("cannot read", "part-000000", "connection pool shut down");
            }
        }
    }

    /** Connectors such as S3A throw unchecked exceptions too. */
    @Test
    void reportsUncheckedFailureOfAnyOperationAsIoException() throws Exception {
        storeMissingRuns(initial);
        Map<String, byte[]> before = new TreeMap<>(bucket.getObjects());
        AtomicInteger operationCount = new AtomicInteger();
        bucket.setInterceptor((_, _) -> operationCount.incrementAndGet());
        storeMissingRuns(extended);
        for (int index = 0; index < operationCount.get(); index++) {
            bucket.getObjects().clear();
            bucket.getObjects().putAll(before);
            AtomicInteger remaining = new AtomicInteger(index);
            bucket.setInterceptor((_, _) -> {
                if (remaining.getAndDecrement() <= 0) {
                    throw new IllegalStateException("connection pool shut down");
                }
            });
            assertThatThrownBy(() -> storeMissingRuns(extended), "operation %d", index)
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("connection pool shut down");
        }
    }

    @Test
    void printsOneLineForUncheckedFailureOfStat() throws Exception {
        storeMissingRuns(initial);
        bucket.setInterceptor((operation, key) -> {
            if (operation.equals("stat") && key.contains("part-000000")) {
                throw new IllegalStateException("connection pool shut down");
            }
        });
        CommandResult result = execute("status");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).hasLineCount(1).contains("cannot read", "part-000000", "connection pool shut down");
    }

    @Test
    void rereadsFileCorruptedInTransit() throws Exception {
        storeMissingRuns(initial);
        Map<String, byte[]> valid = new TreeMap<>(bucket.getObjects());
        Set<String> openedKeys = new HashSet<>();
        bucket.setInterceptor((operation, key) -> {
            if (operation.equals("open")) {
                bucket.getObjects().put(key, openedKeys.add(key) ? new byte[valid.get(key).length] : valid.get(key));
            }
        });

        assertReadersFindInitialRuns();

        assertThat(openedKeys).hasSize(4);
    }

    @Test
    void propagatesOutOfMemoryErrorFromRunFile() throws Exception {
        storeMissingRuns(initial);
        ResultDirectory resultDirectory = ResultDirectory.openExisting(bucket.locate("out"));
        bucket.setInterceptor((operation, _) -> {
            if (operation.equals("read")) {
                throw new OutOfMemoryError("Java heap space");
            }
        });
        assertThatThrownBy(() -> resultDirectory.readRunIndex(initial.plan())).isInstanceOf(OutOfMemoryError.class);
    }
}
