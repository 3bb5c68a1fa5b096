package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same jar, and the same bits, under each supported release of Spark. */
class SparkVersionsE2E {
    private static WorkspaceFixture workspace;
    private static Path study;
    private static ResultTables expected;

    @BeforeAll
    static void runOnOneThread(@TempDir Path directory) throws Exception {
        workspace = WorkspaceFixture.create(directory);
        study = workspace.writeStudy("s.yaml", WorkspaceFixture.VARIED_STUDY);
        expected = workspace.run(study, "expected", "--master", "local[1]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"4.2", "4.3"})
    void sparkSubmitMatchesLocalBitsOnTwoExecutors(String release) throws Exception {
        SparkHome spark = SparkHome.ofVersion(release);

        ChildProcess process = spark.start(
                        workspace,
                        Map.of(),
                        spark.resolveScript("spark-submit"),
                        List.of("--master", "local-cluster[2,1,1024]", "--conf", WorkspaceFixture.STRICT_KRYO),
                        List.of(
                                WorkspaceFixture.JAR,
                                "run",
                                study,
                                "--out",
                                "file:" + workspace.directory().resolve(release)))
                .assertSuccess();

        workspace.openTables(release).assertSameAs(expected);
        assertThat(process.readStderr()).doesNotContain(" INFO ");
        workspace.openTables(release).assertWrittenBySpark(release);
    }

    @ParameterizedTest
    @ValueSource(strings = {"standalone.sh", "yarn.sh"})
    void submitScriptRejectsAnOlderSpark(String script) throws Exception {
        ChildProcess process = SparkHome.ofVersion("4.1")
                .start(
                        workspace,
                        Map.of("SPARK_MASTER", "local[1]"),
                        WorkspaceFixture.ROOT.resolve("submit-scripts").resolve(script),
                        List.of("run", study, "--out", "rejected"))
                .assertExitStatus(1);

        assertThat(process.readStderr())
                .hasLineCount(1)
                .contains("is Spark 4.1.", "set SPARK_HOME to Spark 4.2 or later");
    }

    @Test
    void freshCloneBuildsAndRunsReadmeStudy() throws Exception {
        String main = "conf/wbcd-metaplasticity.yaml";
        new ChildProcess(
                        workspace.directory(),
                        Map.of(),
                        "git",
                        "clone",
                        "-q",
                        "file://" + WorkspaceFixture.ROOT,
                        "clone")
                .assertSuccess();

        ChildProcess process = new ChildProcess(
                        workspace.directory(),
                        Map.of(),
                        workspace.directory().resolve("clone/submit-scripts/plastigrid"),
                        List.of("run", "clone/" + main, "--out", "cloned"))
                .assertSuccess();

        assertThat(process.readStderr()).contains("Building").doesNotContain("WARN");
        workspace.openTables("cloned").assertSameAs(workspace.run(WorkspaceFixture.ROOT.resolve(main), "main"));
    }
}
