package org.plastigrid.spark.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.spark.SimulatedStudy;
import org.plastigrid.spark.report.view.Finding;
import org.plastigrid.spark.report.view.ReportTab;
import org.plastigrid.spark.report.view.ReportTable;
import org.plastigrid.study.Run;

/**
 * A control scores 0.8 in each of 10 seeds, and a treatment scores 0.8 + effect ± 0.01, with alternating signs. So the
 * differences have mean {@code effect} and variance 0.001/9. With 40% held out, Nadeau and Bengio's corrected standard
 * error is sqrt(0.001/9 × (1/10 + 2/3)) = 0.00923, and with t(0.975, 9) = 2.2622 the half-width is 0.0209.
 */
class FindingsTest {
    private static final String METAPLASTICITY_GRID = "{metaplasticity: [none, gaussian]}";

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            accuracy |  0.1  | does better than plain training: accuracy +0.1000 (95% interval 0.0791 to 0.1209).
            accuracy | -0.1  | does worse than plain training: accuracy -0.1000 (95% interval -0.1209 to -0.0791).
            mse      |  0.1  | does worse than plain training: mse +0.1000 (95% interval 0.0791 to 0.1209).
            mse      | -0.1  | does better than plain training: mse -0.1000 (95% interval -0.1209 to -0.0791).
            accuracy |  0.01 | is not distinguishable from plain training: accuracy +0.0100 (95% interval -0.0109 to 0.0309).
            """)
    void statesDirectionOfMetaplasticityEffect(String metric, double effect, String expected) throws IOException {
        ReportTab tab = createTab(metric, 10, METAPLASTICITY_GRID, createScores("metaplasticity", "gaussian", effect));

        assertThat(getHeadlines(tab)).contains("Gaussian metaplasticity " + expected);
    }

    @ParameterizedTest
    @CsvSource({"0.1, false", "0.01, true"})
    void statesDetectableDifferenceOnlyIfNotSignificant(double effect, boolean isExpected) throws IOException {
        ReportTab tab =
                createTab("accuracy", 10, METAPLASTICITY_GRID, createScores("metaplasticity", "gaussian", effect));

        assertThat(tab.findings().stream()
                        .anyMatch(finding -> finding.detail().contains("could well have been missed")))
                .isEqualTo(isExpected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            accuracy | The best is hidden 8, with accuracy 0.9000 | hidden matters: 8 beats 4 by 0.1000 in accuracy.
            mse      | The best is hidden 4, with mse 0.8000      | hidden matters: 4 beats 8 by 0.1000 in mse.
            """)
    void namesBestConfigurationAndSignificantAxis(String metric, String expectedBest, String expectedEffect)
            throws IOException {
        ReportTab tab = createTab(metric, 10, "{hidden: [4, 8]}", createScores("hidden", "8", 0.1));

        assertThat(getHeadlines(tab).getFirst()).startsWith(expectedBest);
        assertThat(getHeadlines(tab)).endsWith("The other configuration is significantly worse.", expectedEffect);
        assertThat(getLeaderboard(tab).highlight().rowIndexes()).containsExactly(0);
    }

    @Test
    void reportsTieForDifferenceWithinNoise() throws IOException {
        ReportTab tab = createTab("accuracy", 10, "{hidden: [4, 8]}", createScores("hidden", "8", 0.01));

        assertThat(getHeadlines(tab))
                .endsWith(
                        "The other configuration is not distinguishable from it.",
                        "No axis has an effect that is distinguishable from noise.");
        assertThat(getLeaderboard(tab).highlight().rowIndexes()).containsExactlyInAnyOrder(0, 1);
    }

    @Test
    void claimsNoDifferenceFromSingleRuns() throws IOException {
        ReportTab tab = createTab("accuracy", 1, METAPLASTICITY_GRID, createScores("metaplasticity", "gaussian", 0.1));

        assertThat(getHeadlines(tab))
                .contains("With one run each, no difference between configurations can be tested.")
                .anyMatch(headline -> headline.startsWith("Gaussian metaplasticity cannot be tested on one run"))
                .noneMatch(headline -> headline.matches(".*(better|worse|matters).*"));
    }

    @Test
    void warnsOfDivergedRunsAndDoesNotRecommendTheirConfiguration() throws IOException {
        ToDoubleFunction<Run> scores = createScores("hidden", "8", 0.1);

        ReportTab tab = createTab(
                "accuracy",
                10,
                "{hidden: [4, 8]}",
                run -> run.seed() == 1 && scores.applyAsDouble(run) > 0.85 ? Double.NaN : scores.applyAsDouble(run));

        assertThat(getHeadlines(tab).getFirst()).startsWith("The best is hidden 4,");
        assertThat(tab.findings())
                .filteredOn(Finding::isWarning)
                .extracting(Finding::headline)
                .containsExactly("1 of 20 runs diverged, in 1 configuration.");
    }

    private static ToDoubleFunction<Run> createScores(String key, String treatmentValue, double effect) {
        return run -> treatmentValue.equals(run.configuration().values().get(key))
                ? 0.8 + effect + (run.seed() % 2 == 0 ? 0.01 : -0.01)
                : 0.8;
    }

    private ReportTab createTab(String metric, int seedCount, String grid, ToDoubleFunction<Run> scores)
            throws IOException {
        String study = "{data: {path: 'SAMPLES/iris.csv'}, evaluation: {holdout: 0.4, metric: %s}, seeds: %d, grid: %s}"
                .formatted(metric, seedCount, grid);
        return SimulatedStudy.of(directory, study, 1, scores)
                .createReportWithoutReplays()
                .tabs()
                .getFirst();
    }

    private static List<String> getHeadlines(ReportTab tab) {
        return tab.findings().stream().map(Finding::headline).toList();
    }

    private static ReportTable getLeaderboard(ReportTab tab) {
        return (ReportTable) tab.sections().getFirst().elements().getFirst();
    }
}
