package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Executors in separate processes. */
class ExecutorsIT {
    private static final String TWO_PROCESSES = "local-cluster[2,1,1024]";

    @TempDir
    Path directory;

    @Test
    void matchesSingleThreadBitsAndRanksDivergedRunsLast() throws Exception {
        WorkspaceFixture workspace = WorkspaceFixture.create(directory);
        Path study = workspace.writeStudy("s.yaml", WorkspaceFixture.VARIED_STUDY);

        ResultTables distributed =
                workspace.run(study, "distributed", "--master", TWO_PROCESSES, "--conf", WorkspaceFixture.STRICT_KRYO);

        distributed.assertSameAs(
                workspace.run(study, "single", "--master", "local[1]", "--conf", WorkspaceFixture.STRICT_KRYO));
        assertThat(distributed.query("select rank, diverged, ci_low from SUMMARY where learning_rate = 1e9"))
                .hasSize(2)
                .allSatisfy(row -> assertThat(row.values()).containsExactly(6L, 21L, null));
        assertThat(distributed.queryNumber("select count(*) from RUNS where status = 'diverged' and mse is null"))
                .isEqualTo(42);
    }

    @Test
    void loadsTransferFunctionFromUserJar() throws Exception {
        WorkspaceFixture workspace = WorkspaceFixture.create(directory);
        Path services = Files.createDirectories(directory.resolve("classes/META-INF/services"));
        Files.writeString(
                services.resolve("org.plastigrid.function.TransferFunction$Provider"), "CustomFunctionProvider");
        Path source = Files.writeString(directory.resolve("CustomFunctionProvider.java"), """
                import java.util.List;
                import org.plastigrid.function.TransferFunction;

                public class CustomFunctionProvider implements TransferFunction.Provider {
                    public List<TransferFunction> functions() {
                        return List.of(TransferFunction.of("custom", n -> n, (n, a) -> n.times(0).plus(1)));
                    }
                }
                """);
        Path jar = directory.resolve("custom.jar");
        runJdkTool("javac", "-cp", "" + WorkspaceFixture.JAR, "-d", directory + "/classes", "" + source);
        runJdkTool("jar", "cf", "" + jar, "-C", directory + "/classes", ".");
        Path study = workspace.writeStudy(
                "s.yaml", "data: {path: iris.csv}\ngrid: {activation: [custom, purelin], epochs: 5}");

        new ChildProcess(
                        directory,
                        Map.of("PLASTIGRID_CLASSPATH", "custom.jar"),
                        WorkspaceFixture.LAUNCHER,
                        List.of("run", study, "--out", "out", "--master", "local-cluster[1,1,1024]"))
                .assertSuccess();

        assertThat(workspace
                        .openTables("out")
                        .query("select count(*) n from SUMMARY where runs = 10 group by mse_mean"))
                .containsExactly(Map.of("n", 2L));
    }

    private static void runJdkTool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
