package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Runs a test's main method in a JVM with other flags. */
public final class ChildJvm {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    private ChildJvm() {}

    /**
     * Returns the lines of standard output, and fails on a timeout or a non-zero exit status.
     *
     * @param isWarm whether C2 compiles each kernel early; otherwise there is no C2, and the Vector API runs as plain Java
     */
    public static List<String> runMain(Class<?> main, boolean isWarm, String... flags)
            throws IOException, InterruptedException {
        return runMain(main, isWarm, TIMEOUT, flags);
    }

    static List<String> runMain(Class<?> main, boolean isWarm, Duration timeout, String... flags)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "-Dplastigrid.root=" + System.getProperty("plastigrid.root"),
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(List.of(flags));
        command.addAll(
                isWarm
                        ? List.of(
                                "-XX:CompileCommand=quiet",
                                "-XX:CompileCommand=CompileThresholdScaling,org.plastigrid.generated.*::run,0.005",
                                "-XX:Tier4BackEdgeThreshold=4000000",
                                // Otherwise a long compile queue would delay the kernels.
                                "-XX:Tier4LoadFeedback=100000")
                        : List.of("-XX:TieredStopAtLevel=1"));
        command.add(main.getName());
        Path outputFile = Files.createTempFile("child", ".out");
        Path errorFile = Files.createTempFile("child", ".err");
        Process child = new ProcessBuilder(command)
                .redirectOutput(outputFile.toFile())
                .redirectError(errorFile.toFile())
                .start();
        try {
            assertThat(child.waitFor(timeout)).as("exited within %s", timeout).isTrue();
            assertThat(child.exitValue()).as(Files.readString(errorFile)).isZero();
            return Files.readAllLines(outputFile);
        } finally {
            child.destroyForcibly();
            Files.delete(outputFile);
            Files.delete(errorFile);
        }
    }
}
