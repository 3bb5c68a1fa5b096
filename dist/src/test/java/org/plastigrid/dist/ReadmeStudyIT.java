package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's study, from the archive, unpacked outside the checkout and started through a symbolic link. */
class ReadmeStudyIT {
    /** From scipy.stats.t.ppf(0.975, 99). */
    private static final double T_99 = 1.9842169515864174;

    private static WorkspaceFixture workspace;
    private static ChildProcess process;
    private static ResultTables tables;

    @BeforeAll
    static void runStudy(@TempDir Path directory) throws Exception {
        workspace = WorkspaceFixture.create(directory);
        String release = "plastigrid-" + System.getProperty("plastigrid.version");
        Path installDirectory = Files.createDirectory(directory.resolve("my programs"));
        new ChildProcess(
                        installDirectory,
                        Map.of(),
                        "tar",
                        "xzf",
                        WorkspaceFixture.ROOT.resolve("dist/target/" + release + ".tar.gz"))
                .assertSuccess();
        Path link = Files.createSymbolicLink(
                directory.resolve("plastigrid"), Path.of("my programs", release, "submit-scripts/plastigrid"));
        process = new ChildProcess(
                        directory,
                        Map.of(),
                        link,
                        "run",
                        installDirectory.resolve(release + "/conf/wbcd-metaplasticity.yaml"))
                .assertSuccess();
        tables = workspace.openTables("results/wbcd-metaplasticity");
    }

    @Test
    void storesEachRunOnceWithBestMeanNear97Percent() throws Exception {
        assertThat(tables.countDistinctRuns()).isEqualTo(4500);
        assertThat(tables.readSummary()).hasSize(45);
        assertThat(tables.queryNumber("select accuracy_mean from SUMMARY where rank = 1"))
                .isBetween(0.96, 0.98);
    }

    @Test
    void printsLeaderboardToStdoutWithoutLogLines() throws Exception {
        Object best = tables.readSummary().get(0).get("config_id");

        assertThat(process.readStdout()).containsPattern("(?m)^ +1 .* " + best + "$");
        assertThat(process.readStderr()).contains("Trained 4,500 runs").doesNotContain("WARN", "INFO", "SLF4J");
    }

    @Test
    void summaryMatchesDuckDb() throws Exception {
        for (String measure : new String[] {"accuracy", "auc", "mcc", "train_mse", "epochs_run"}) {
            assertThat(tables.queryNumber("""
                            select count(*) from SUMMARY join (
                              select config_id, count(*) n, avg(@) mean, var_samp(@) variance, min(@) low, max(@) high
                              from RUNS group by config_id) using (config_id)
                            where runs = n and abs(@_mean - mean) <= 1e-13 * abs(mean) and @_min = low and @_max = high
                              and abs(@_variance - variance) <= 1e-11 * variance
                            """.replace("@", measure)))
                    .as(measure)
                    .isEqualTo(45);
        }
        assertThat(tables.queryNumber("""
                        select count(*) from (
                          select rank, row_number() over (order by accuracy_mean desc, config_id) expected from SUMMARY)
                        where rank = expected
                        """)).isEqualTo(45);
    }

    @Test
    void correctsIntervalForResampling() throws Exception {
        Map<String, Object> best = tables.readSummary().get(0);
        double testRows = tables.queryNumber("select list_sum(flatten(confusion::int[][])) from RUNS limit 1");
        double halfWidth =
                T_99 * Math.sqrt((double) best.get("accuracy_variance") * (0.01 + testRows / (699 - testRows)));

        assertThat((double) best.get("ci_low"))
                .isCloseTo((double) best.get("accuracy_mean") - halfWidth, within(1e-10));
        assertThat((double) best.get("ci_high"))
                .isCloseTo((double) best.get("accuracy_mean") + halfWidth, within(1e-10));
    }

    @Test
    void configurationHasSameRowsAloneAsInGrid() throws Exception {
        Path alone = workspace.writeStudy("alone.yaml", """
                data: {path: wbcd.csv, positive: malignant, ignore: [id]}
                evaluation: {holdout: 0.4}
                seeds: [3, 50, 100]
                grid: {hidden: 8-4, activation_1: poslin, activation_2: tansig, metaplasticity: gaussian, meta_b: 0.25}
                """);

        assertThat(tables.readRuns())
                .containsAll(
                        workspace.run(alone, "alone", "--master", "local[1]").readRuns());
        assertThat(workspace.openTables("alone").countDistinctRuns()).isEqualTo(3);
    }
}
