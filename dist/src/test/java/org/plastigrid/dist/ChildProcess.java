package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A process that a test has started. Closing it kills it and its descendants. */
final class ChildProcess implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    private final Process process;
    private final Path stdoutFile;
    private final Path stderrFile;

    /** Lists among the {@code arguments} are flattened. */
    ChildProcess(Path directory, Map<String, String> environment, Object... arguments) throws IOException {
        stdoutFile = Files.createTempFile(directory, "process", ".out");
        stderrFile = Files.createTempFile(directory, "process", ".err");
        ProcessBuilder builder = new ProcessBuilder(flatten(List.of(arguments)).toList())
                .directory(directory.toFile())
                .redirectOutput(stdoutFile.toFile())
                .redirectError(stderrFile.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        builder.environment().put("SPARK_LOCAL_HOSTNAME", "127.0.0.1");
        builder.environment()
                .put("SPARK_LOCAL_DIRS", directory.resolve("scratch").toString());
        builder.environment().putAll(environment);
        process = builder.start();
        process.getOutputStream().close();
    }

    private static Stream<String> flatten(List<?> arguments) {
        return arguments.stream()
                .flatMap(argument -> argument instanceof List<?> list ? flatten(list) : Stream.of("" + argument));
    }

    Process getProcess() {
        return process;
    }

    String readStdout() {
        return read(stdoutFile);
    }

    /** Without the JVM's notice of options that it took from the environment. */
    String readStderr() {
        return read(stderrFile).replaceAll("(?m)^(NOTE: )?Picked up \\w*JAVA\\w*_OPTIONS: .*\\n", "");
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    ChildProcess assertExitStatus(int status) throws InterruptedException {
        if (!process.waitFor(TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
            close();
        }
        assertThat(process.exitValue()).as(() -> readStdout() + readStderr()).isEqualTo(status);
        return this;
    }

    ChildProcess assertSuccess() throws InterruptedException {
        return assertExitStatus(0);
    }

    /** Fails if the process exits or the timeout expires first. */
    void waitUntil(Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        while (!condition.call()) {
            assertThat(process.isAlive() && System.nanoTime() < deadline)
                    .as(() -> "still running, and in time:\n" + readStdout() + readStderr())
                    .isTrue();
            Thread.sleep(50);
        }
    }

    /** {@code name} is a signal name, such as {@code INT} or {@code STOP}. */
    static void sendSignal(ProcessHandle process, String name) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    @Override
    public void close() {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }
}
