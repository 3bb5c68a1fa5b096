package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Code that was written for an earlier release, against the shipped jar. The expected values are that release's. */
@ParameterizedClass
@MethodSource("listReleases")
class ReleasedIT {
    @Parameter
    Path release;

    @TempDir
    Path directory;

    static List<Path> listReleases() throws IOException {
        try (Stream<Path> paths = Files.list(WorkspaceFixture.ROOT.resolve("spark-jobs/src/test/resources/released"))) {
            return paths.filter(Files::isDirectory).sorted().toList();
        }
    }

    @Test
    void userProgramCompilesAndPrintsTheStoredOutput() throws Exception {
        Path source = release.resolve("program");

        ChildProcess process = new ChildProcess(
                        directory,
                        Map.of(),
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        List.of("--add-modules=jdk.incubator.vector", "-cp", WorkspaceFixture.JAR),
                        List.of(Files.copy(source.resolve("UserProgram.java"), createSourcePath()), source))
                .assertSuccess();

        assertThat(process.readStdout()).isEqualTo(Files.readString(source.resolve("output.txt")));
    }

    /** The source launcher requires the directory to match the package. */
    private Path createSourcePath() throws IOException {
        return Files.createDirectory(directory.resolve("example")).resolve("UserProgram.java");
    }

    @Test
    void compiledTransferFunctionExtendsItsStoredStudy() throws Exception {
        Path study = release.resolve("own-function");
        new ChildProcess(directory, Map.of(), "cp", "-r", study.resolve("results"), "results").assertSuccess();
        ResultTables tables = new ResultTables(directory.resolve("results"));
        List<Map<String, Object>> storedRuns = tables.query("select config_id, seed, rmse, train_seconds from RUNS");

        new ChildProcess(
                        directory,
                        Map.of("PLASTIGRID_CLASSPATH", study.resolve("bent.jar").toString()),
                        WorkspaceFixture.LAUNCHER,
                        List.of("run", study.resolve("extended.yaml"), "--out", "results"))
                .assertSuccess();

        assertThat(tables.query("select config_id, seed, rmse, train_seconds from RUNS"))
                .containsAll(storedRuns);
        String columns = "select config_id, runs, rmse_mean, rmse_variance from ";
        assertThat(tables.query(columns + "SUMMARY"))
                .isEqualTo(tables.query(columns + "'" + study.resolve("expected/extended-summary.csv") + "'"));
    }
}
