package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** After any interruption, rerunning the same command produces the tables of an uninterrupted study. */
class CrashRecoveryE2E {
    private static final int RUN_COUNT = 6_000;
    private static final int KILL_COUNT = Integer.getInteger("e2e.kills", 12);

    private static WorkspaceFixture workspace;
    private static Path study;
    private static ResultTables expected;
    private static long uninterruptedMillis;

    @BeforeAll
    static void runUninterrupted(@TempDir Path directory) throws Exception {
        workspace = WorkspaceFixture.create(directory);
        study = workspace.writeStudy("s.yaml", WorkspaceFixture.createLongStudy(RUN_COUNT));
        long start = System.nanoTime();
        expected = workspace.run(study, "uninterrupted");
        uninterruptedMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    }

    /** If the study completes before the kill, its tables are compared, and the kills continue in a new directory. */
    @Test
    void resumesAfterRepeatedRandomKills() throws Exception {
        Random random = new Random(Long.getLong("e2e.seed", 1));
        int directoryIndex = 0;
        long stored = 0;
        long totalMillis = uninterruptedMillis;
        int midStudyKillCount = 0;
        for (int kills = 0; kills < KILL_COUNT; ) {
            String outputDirectory = "killed-" + directoryIndex;
            long expectedMillis = totalMillis - totalMillis * stored / RUN_COUNT / 2;
            long start = System.nanoTime();
            try (ChildProcess process = workspace.start("run", study, "--out", outputDirectory)) {
                if (process.getProcess().waitFor(random.nextLong(expectedMillis), TimeUnit.MILLISECONDS)) {
                    process.assertSuccess();
                    // The machine may have been busy when the first one was timed.
                    totalMillis = stored == 0 ? TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) : totalMillis;
                    workspace.openTables(outputDirectory).assertSameAs(expected);
                    directoryIndex++;
                    stored = 0;
                    continue;
                }
            }
            kills++;
            long storedCount = workspace.listRunFiles(outputDirectory).isEmpty()
                    ? 0
                    : workspace.openTables(outputDirectory).countDistinctRuns();
            assertThat(storedCount).isGreaterThanOrEqualTo(stored);
            stored = storedCount;
            midStudyKillCount += stored > 0 && stored < RUN_COUNT ? 1 : 0;
        }

        workspace.run(study, "killed-" + directoryIndex).assertSameAs(expected);
        assertThat(midStudyKillCount).isPositive();
    }

    @Test
    void resumesAfterSigint() throws Exception {
        // A process started in the background of a script inherits SIG_IGN for SIGINT.
        List<Object> command = List.of("env", "--default-signal=INT", WorkspaceFixture.LAUNCHER, "run", study);
        try (ChildProcess process = new ChildProcess(
                workspace.directory(), Map.of(), command, "--out", "stopped", "--master", "local[1]")) {
            process.waitUntil(() -> !workspace.listRunFiles("stopped").isEmpty());
            Thread.sleep(1_500);
            ChildProcess.sendSignal(process.getProcess().toHandle(), "INT");

            assertThat(process.assertExitStatus(130).readStderr())
                    .contains("Stopped.")
                    .doesNotContain("Exception", "ERROR", "WARN");
        }
        assertThat(workspace.openTables("stopped").countDistinctRuns()).isLessThan(RUN_COUNT);

        workspace.run(study, "stopped").assertSameAs(expected);
    }

    /** Uses a small tmpfs in a private mount namespace, and copies its files out before it is unmounted. */
    @Test
    void resumesAfterDiskFull() throws Exception {
        String script = "mkdir disk && mount -t tmpfs -o size=200k tmpfs disk && \"$@\" --out disk/full;"
                + " status=$?; cp -r disk/full full; exit $status";

        ChildProcess process = new ChildProcess(
                workspace.directory(),
                Map.of(),
                "unshare",
                "-Urm",
                "sh",
                "-c",
                script,
                "sh",
                WorkspaceFixture.LAUNCHER,
                "run",
                study);

        assertThat(process.assertExitStatus(1).readStderr())
                .contains("cannot write disk/full/runs/", "No space left on device")
                .doesNotContain("\tat ");
        workspace.run(study, "full").assertSameAs(expected);
    }
}
