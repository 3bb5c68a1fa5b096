package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** A master and two workers on loopback, with the study, the data and the results on HDFS. */
@ParameterizedClass(name = "Spark {0}")
@ValueSource(strings = {"4.2", "4.3"})
class StandaloneClusterE2E {
    private static final int RUN_COUNT = 6_000;
    private static final String LONG_STUDY = WorkspaceFixture.createLongStudy(RUN_COUNT);
    private static final List<ChildProcess> DAEMONS = new ArrayList<>();
    private static final List<String> SUBMIT_OPTIONS = List.of(
            "--executor-memory", "1g",
            "--driver-memory", "1g",
            "--conf", "spark.ui.enabled=false",
            "--conf", WorkspaceFixture.STRICT_KRYO);

    @TempDir
    static Path directory;

    @Parameter
    String version;

    private static WorkspaceFixture workspace;
    private static SparkHome spark;
    private static HdfsFixture hdfs;
    private static String master;
    private static String study;
    private static ResultTables expected;
    private static ResultTables expectedVaried;

    @BeforeAll
    static void runLocally() throws Exception {
        WorkspaceFixture local = WorkspaceFixture.create(Files.createDirectory(directory.resolve("local")));
        expected = local.run(local.writeStudy("s.yaml", LONG_STUDY), "long");
        expectedVaried = local.run(local.writeStudy("varied.yaml", WorkspaceFixture.VARIED_STUDY), "varied");
    }

    @BeforeParameterizedClassInvocation
    static void startCluster(String version) throws Exception {
        Path versionDirectory = Files.createDirectory(directory.resolve(version));
        workspace = WorkspaceFixture.create(versionDirectory);
        spark = SparkHome.ofVersion(version);
        hdfs = new HdfsFixture(workspace);
        ChildProcess masterDaemon = startDaemon("127.0.0.1", "master.Master");
        masterDaemon.waitUntil(() -> masterDaemon.readStderr().contains("I have been elected leader"));
        Matcher address = Pattern.compile("spark://127.0.0.1:\\d+").matcher(masterDaemon.readStderr());
        assertThat(address.find()).isTrue();
        master = address.group();
        // Spark speculates only on another host, so each worker has its own loopback address.
        for (String host : List.of("127.0.0.2", "127.0.0.3")) {
            ChildProcess worker = startDaemon(
                    host, "worker.Worker", "-c", "1", "-m", "2g", "-d", versionDirectory.resolve(host), master);
            worker.waitUntil(() -> worker.readStderr().contains("Successfully registered"));
        }
        study = hdfs.put(workspace.writeStudy("s.yaml", LONG_STUDY));
    }

    private static ChildProcess startDaemon(String host, String role, Object... arguments) throws IOException {
        ChildProcess daemon = spark.start(
                workspace,
                Map.of(
                        "SPARK_LOCAL_IP", host,
                        "SPARK_LOCAL_HOSTNAME", host,
                        "SPARK_MASTER_OPTS", "-Dspark.master.rest.enabled=false"),
                spark.resolveScript("spark-class"),
                List.of("org.apache.spark.deploy." + role, "--host", host, "--port", "0", "--webui-port", "0"),
                List.of(arguments));
        DAEMONS.add(daemon);
        return daemon;
    }

    @AfterParameterizedClassInvocation(injectArguments = false)
    static void stopCluster() {
        DAEMONS.forEach(ChildProcess::close);
        DAEMONS.clear();
        hdfs.close();
    }

    private static ChildProcess submit(String file, String outputDirectory, Object... options) throws IOException {
        return spark.start(
                workspace,
                Map.of("SPARK_MASTER", master),
                WorkspaceFixture.ROOT.resolve("submit-scripts/standalone.sh"),
                SUBMIT_OPTIONS,
                List.of(options),
                List.of("run", file, "--out", outputDirectory));
    }

    private static List<ProcessHandle> findExecutors() {
        return DAEMONS.stream()
                .flatMap(daemon -> daemon.getProcess().descendants())
                .filter(process -> process.info().commandLine().orElse("").contains("CoarseGrainedExecutorBackend"))
                .toList();
    }

    @Test
    void resumesAfterExecutorAndDriverKill() throws Exception {
        String outputDirectory = hdfs.toUri("/killed");
        try (ChildProcess driver = submit(study, outputDirectory)) {
            driver.waitUntil(() -> hdfs.hasRuns(outputDirectory));
            ProcessHandle executor = findExecutors().get(0);
            assertThat(executor.info().commandLine().orElseThrow())
                    .contains("-XX:+AlwaysActAsServerClassMachine", "OOB_CHECK=0");
            executor.destroyForcibly();
            driver.waitUntil(() -> driver.readStderr().contains("Lost executor"));
        }
        assertThat(hdfs.fetch(outputDirectory).countDistinctRuns()).isLessThan(RUN_COUNT);

        submit(study, outputDirectory).assertSuccess();

        ResultTables tables = hdfs.fetch(outputDirectory);
        tables.assertSameAs(expected);
        tables.assertWrittenBySpark(version);
        assertThat(workspace.start("status", outputDirectory).assertSuccess().readStdout())
                .contains("complete");
    }

    @Test
    void speculatesPastStoppedExecutorAndRejectsSecondDriver() throws Exception {
        String outputDirectory = hdfs.toUri("/speculated");
        Path events = Files.createDirectory(workspace.directory().resolve("events"));
        List<String> settings = Stream.of(
                        "speculation=true",
                        "speculation.efficiency.enabled=false",
                        "speculation.quantile=0.5",
                        "eventLog.enabled=true",
                        "eventLog.compress=false",
                        "eventLog.rolling.enabled=false",
                        "eventLog.dir=file:" + events)
                .flatMap(setting -> Stream.of("--conf", "spark." + setting))
                .toList();
        try (ChildProcess driver = submit(study, outputDirectory, settings)) {
            driver.waitUntil(() -> hdfs.hasRuns(outputDirectory));
            List<ProcessHandle> executors = findExecutors();
            for (ProcessHandle executor : executors) {
                ChildProcess.sendSignal(executor, "STOP");
            }
            assertThat(workspace
                            .start("run", study, "--out", outputDirectory)
                            .assertExitStatus(2)
                            .readStderr())
                    .contains("another run is using");
            ChildProcess.sendSignal(executors.get(0), "CONT");
            driver.waitUntil(() -> driver.readStderr().contains("Trained"));
            ChildProcess.sendSignal(executors.get(1), "CONT");
            driver.assertSuccess();
        }

        hdfs.fetch(outputDirectory).assertSameAs(expected);
        try (Stream<Path> logs = Files.list(events)) {
            assertThat(logs.findFirst().orElseThrow()).content().contains("\"Speculative\":true");
        }
    }

    @Test
    void clusterModeDriverWritesToHdfsAndRejectsLocalPath() throws Exception {
        List<String> onWorker =
                List.of("--deploy-mode", "cluster", "--conf", "spark.standalone.submit.waitAppCompletion=true");
        String outputDirectory = hdfs.toUri("/cluster-mode");
        Path varied = workspace.writeStudy("varied.yaml", WorkspaceFixture.VARIED_STUDY);
        Path lost = workspace.directory().resolve("lost");

        submit(hdfs.put(varied), outputDirectory, onWorker).assertSuccess();
        submit(study, "file:" + lost, onWorker).getProcess().waitFor();

        hdfs.fetch(outputDirectory).assertSameAs(expectedVaried);
        assertThat(lost).doesNotExist();
        try (Stream<Path> logs = Files.find(workspace.directory(), 3, (path, _) -> path.endsWith("stderr"))) {
            assertThat(logs.toList())
                    .anySatisfy(log -> assertThat(log).content().contains("the results would be lost"));
        }
    }
}
