package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the scripts check before they start anything. The JDKs are stubs. */
class ScriptsIT {
    private static final Path SCRIPTS = WorkspaceFixture.ROOT.resolve("submit-scripts");

    @TempDir
    Path directory;

    private Path writeFile(String path, String text) throws IOException {
        Path file = directory.resolve(path);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    @ParameterizedTest
    @CsvSource({
        "plastigrid, 1.8.0_402-b06",
        "plastigrid, 17.0.15+6-Debian-1deb12u1",
        "plastigrid, 24+36",
        "standalone.sh, 21.0.7+6-LTS",
        "yarn.sh, 11.0.27+6",
        "kubernetes.sh, 21.0.7+6-LTS"
    })
    void rejectsOlderJdkInOneLine(String script, String version) throws Exception {
        Path java = writeFile("jdk/bin/java", "#!/bin/sh\necho 'openjdk full version \"" + version + "\"' >&2\n");
        Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));

        ChildProcess process = new ChildProcess(
                        directory, Map.of("JAVA_HOME", directory + "/jdk"), SCRIPTS.resolve(script), "run", "s.yaml")
                .assertExitStatus(1);

        assertThat(process.readStderr())
                .isEqualTo(
                        "plastigrid: JDK 25 or later is required, but %s is version %s; set JAVA_HOME to a newer JDK\n",
                        java, version);
    }

    @ParameterizedTest
    @CsvSource({"21.0.7, libjava.so, is version 21.0.7", "25.0.3, libjava.dylib, is not a JDK for Linux"})
    void yarnRejectsAShippedJdkThatCannotRunTheJob(String version, String library, String cause) throws Exception {
        writeFile("jdk/release", "JAVA_VERSION=\"" + version + "\"\n");
        writeFile("jdk/lib/" + library, "");

        ChildProcess process = new ChildProcess(
                        directory,
                        Map.of("PLASTIGRID_SHIPPED_JDK", "jdk"),
                        SCRIPTS.resolve("yarn.sh"),
                        "--ship-runtime",
                        "run",
                        "s.yaml")
                .assertExitStatus(1);

        assertThat(process.readStderr()).hasLineCount(1).contains(cause, "set PLASTIGRID_SHIPPED_JDK");
    }
}
