package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** YARN on Hadoop's mini cluster, with the study, the data and the results on HDFS. */
class YarnE2E {
    private static WorkspaceFixture workspace;
    private static HdfsFixture hdfs;
    private static MiniYARNCluster yarn;
    private static Path hadoopConf;
    private static Path stagingDirectory;
    private static ResultTables expected;

    @BeforeAll
    static void startCluster(@TempDir Path directory) throws Exception {
        workspace = WorkspaceFixture.create(directory);
        Path study = workspace.writeStudy("s.yaml", WorkspaceFixture.VARIED_STUDY);
        expected = workspace.run(study, "local");
        stagingDirectory = Files.createDirectory(directory.resolve("staging"));
        hdfs = new HdfsFixture(workspace);
        hdfs.put(study);
        yarn = new MiniYARNCluster("plastigrid", 1, 1, 1);
        yarn.init(createYarnConfiguration(hdfs));
        yarn.start();
        yarn.waitForNodeManagersToConnect(60_000);
        hadoopConf = Files.createDirectory(directory.resolve("hadoop-conf"));
        try (OutputStream out = Files.newOutputStream(hadoopConf.resolve("yarn-site.xml"))) {
            yarn.getConfig().writeXml(out);
        }
        Files.copy(hadoopConf.resolve("yarn-site.xml"), hadoopConf.resolve("core-site.xml"));
    }

    @AfterAll
    static void stopCluster() throws IOException {
        yarn.close();
        hdfs.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"4.2", "4.3"})
    void installedSparkGivesTheLocalBits(String version) throws Exception {
        SparkHome spark = SparkHome.ofVersion(version);

        submit(
                        spark,
                        "/" + version,
                        List.of("--conf", "spark.yarn.jars=local:" + spark.home() + "/jars/*"),
                        createEnvironmentOptions("JAVA_HOME", System.getProperty("java.home")))
                .assertSuccess();

        assertHasLocalBits("/" + version, version);
    }

    /** The installed Spark is too old, and the containers inherit no JAVA_HOME. */
    @ParameterizedTest
    @ValueSource(strings = {"cluster", "client"})
    void shippedRuntimeRunsEveryContainerAndGivesTheLocalBits(String deployMode) throws Exception {
        String outputDirectory = "/shipped-" + deployMode;
        Map<Long, String> containerCommands = new HashMap<>();

        try (ChildProcess child =
                submit(SparkHome.ofVersion("4.1"), outputDirectory, "--ship-runtime", "--deploy-mode", deployMode)) {
            child.waitUntil(() -> {
                ProcessHandle.current()
                        .descendants()
                        .filter(process ->
                                process.info().commandLine().orElse("").contains("app.container.log.dir"))
                        .forEach(process -> process.info()
                                .command()
                                .filter(command -> command.endsWith("/java"))
                                .ifPresent(command -> containerCommands.put(process.pid(), command)));
                // The application master and two executors.
                return containerCommands.size() >= 3;
            });
            child.assertSuccess();
        }

        assertThat(containerCommands.values()).allMatch(command -> command.endsWith("/runtime.tar/jdk/bin/java"));
        assertHasLocalBits(outputDirectory, "4.3");
        assertThat(stagingDirectory).isEmptyDirectory();
    }

    private static ChildProcess submit(SparkHome spark, String outputDirectory, Object... options) throws IOException {
        return spark.start(
                workspace,
                Map.of("HADOOP_CONF_DIR", hadoopConf.toString(), "TMPDIR", stagingDirectory.toString()),
                WorkspaceFixture.ROOT.resolve("submit-scripts/yarn.sh"),
                List.of(options),
                List.of("--num-executors", "2", "--executor-cores", "1"),
                List.of("--executor-memory", "1g", "--driver-memory", "1g"),
                List.of("--conf", WorkspaceFixture.STRICT_KRYO),
                createEnvironmentOptions("SPARK_LOCAL_IP", "127.0.0.1"),
                createEnvironmentOptions("SPARK_LOCAL_HOSTNAME", "127.0.0.1"),
                List.of("run", "hdfs:///studies/s.yaml", "--out", "hdfs://" + outputDirectory));
    }

    private static void assertHasLocalBits(String outputDirectory, String sparkVersion) throws Exception {
        ResultTables tables = hdfs.fetch(outputDirectory);
        tables.assertSameAs(expected);
        tables.assertWrittenBySpark(sparkVersion);
    }

    private static List<String> createEnvironmentOptions(String name, String value) {
        return List.of(
                "--conf", "spark.yarn.appMasterEnv." + name + "=" + value,
                "--conf", "spark.executorEnv." + name + "=" + value);
    }

    private static Configuration createYarnConfiguration(HdfsFixture hdfs) {
        Configuration settings = new YarnConfiguration();
        settings.set("fs.defaultFS", hdfs.toUri(""));
        for (String service : List.of("resourcemanager", "nodemanager")) {
            settings.set("yarn." + service + ".hostname", "127.0.0.1");
            settings.set("yarn." + service + ".bind-host", "127.0.0.1");
        }
        settings.set("yarn.scheduler.capacity.root.queues", "default");
        settings.setInt("yarn.scheduler.capacity.root.default.capacity", 100);
        settings.setInt("yarn.minicluster.yarn.nodemanager.resource.memory-mb", 8192);
        settings.setBoolean("yarn.nodemanager.disk-health-checker.enable", false);
        settings.set("yarn.nodemanager.env-whitelist", "PATH,LANG");
        return settings;
    }
}
