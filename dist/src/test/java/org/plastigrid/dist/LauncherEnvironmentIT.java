package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The launcher under the user's JVM options and locale. The reference is what the JVM prints of its own settings. */
class LauncherEnvironmentIT {
    @TempDir
    Path directory;

    /** With --dry-run among its options, the JVM exits before it calls the main method. */
    @ParameterizedTest
    @CsvSource({
        "PLASTIGRID_JAVA_OPTS, -XX:ActiveProcessorCount=1, -XX:+UseG1GC",
        "PLASTIGRID_JAVA_OPTS, -XX:+UseParallelGC, -XX:+UseParallelGC",
        "PLASTIGRID_JAVA_OPTS, @options.txt, -XX:+UseSerialGC",
        "JAVA_TOOL_OPTIONS, -XX:+UseSerialGC, -XX:+UseSerialGC",
        "JDK_JAVA_OPTIONS, -XX:+UseZGC, -XX:+UseZGC",
        "_JAVA_OPTIONS, -XX:+UseSerialGC, -XX:+UseSerialGC",
        "JAVA_TOOL_OPTIONS, -XX:MaxRAMPercentage=75, -XX:MaxRAMPercentage=75",
        "JDK_JAVA_OPTIONS, -XX:-UseTransparentHugePages, -XX:-UseTransparentHugePages",
        "JAVA_TOOL_OPTIONS, -Xlog:gc, Using G1",
        "LC_ALL, C, sun.jnu.encoding = UTF-8",
        "LC_ALL, xx_YY.UTF-8, sun.jnu.encoding = UTF-8"
    })
    void appliesUserJvmSetting(String variable, String value, String expected) throws Exception {
        Files.writeString(directory.resolve("options.txt"), "-XX:+UseSerialGC\n");

        assertThat(printJvmSettings(variable + "=" + value, "")).contains(expected);
    }

    @ParameterizedTest
    @CsvSource({"640m", "640MB", "640"})
    void driverMemoryOverridesTheEnvironment(String size) throws Exception {
        assertThat(printJvmSettings("PLASTIGRID_JAVA_OPTS=-Xmx1g", "--conf=spark.driver.memory=" + size))
                .contains("-XX:MaxHeapSize=" + (640 << 20));
    }

    @ParameterizedTest
    @CsvSource({"standalone.sh", "yarn.sh", "kubernetes.sh"})
    void sparkSubmitStartsInAUtf8Locale(String script) throws Exception {
        Path stub = Files.createDirectories(directory.resolve("bin")).resolve("spark-submit");
        Files.writeString(stub, "#!/bin/sh\nlocale charmap\n");
        Files.setPosixFilePermissions(stub, PosixFilePermissions.fromString("rwx------"));
        Map<String, String> environment = Map.of(
                "LC_ALL", "C", "SPARK_HOME", directory.toString(), "SPARK_MASTER", "local", "SPARK_IMAGE", "image");

        ChildProcess process = new ChildProcess(
                directory, environment, WorkspaceFixture.LAUNCHER.resolveSibling(script), "run", "s.yaml");

        assertThat(process.assertSuccess().readStdout()).isEqualTo("UTF-8\n");
    }

    private String printJvmSettings(String assignment, String argument) throws Exception {
        String script = "export \"$1\"; PLASTIGRID_JAVA_OPTS=\"$PLASTIGRID_JAVA_OPTS -XX:+PrintCommandLineFlags"
                + " -XshowSettings:properties --dry-run\" \"$0\" \"$2\" 2>&1 | grep -v 'Picked up'";
        ChildProcess process = new ChildProcess(
                directory, Map.of(), "bash", "-c", script, WorkspaceFixture.LAUNCHER, assignment, argument);
        return process.assertSuccess().readStdout();
    }

    /** By hand: 100 confusion matrices of 200 classes take 8 MB, which is twice the limit for one job. */
    @Test
    void runsManyClassesUnderZgcWithNonAsciiPathsInTheCLocale() throws Exception {
        Files.write(
                directory.resolve("classes.csv"),
                IntStream.rangeClosed(0, 800)
                        .mapToObj(row -> row == 0 ? "x,label" : Math.sin(row) + ",c" + row % 200)
                        .toList());
        Files.writeString(directory.resolve("s.yaml"), "data: {path: é.csv}\nseeds: 100\ngrid: {hidden: 2, epochs: 1}");
        // The shell makes the names, because this JVM's own locale may be unable to.
        String script = """
                name=$'\\xc3\\xa9'
                mv classes.csv "$name.csv" && mv s.yaml "$name.yaml" &&
                    "$0" run "$name.yaml" --out "$name" --conf spark.driver.maxResultSize=4m && mv "$name" out
                """;
        Map<String, String> environment = Map.of("LC_ALL", "C", "PLASTIGRID_JAVA_OPTS", "-XX:+UseZGC -Xmx512m");

        new ChildProcess(directory, environment, "bash", "-c", script, WorkspaceFixture.LAUNCHER).assertSuccess();

        assertThat(new ResultTables(directory.resolve("out")).queryNumber("select count(confusion) from RUNS"))
                .isEqualTo(100);
    }
}
