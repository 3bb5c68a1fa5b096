package org.plastigrid.spark.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.plastigrid.spark.SimulatedStudy;
import org.plastigrid.spark.report.Report;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.study.ModelFamilies;
import org.plastigrid.study.Run;
import org.plastigrid.study.RunResult;

class ReplaySchedulerTest {
    private static final String IRIS = "data: {path: 'SAMPLES/iris.csv'}\nseeds: 2\n";

    @TempDir
    Path directory;

    /** A study for each section that reads replay data, with the section's title and a chart that needs the data. */
    static Stream<Arguments> listSectionsWithReplays() {
        return Stream.of(
                Arguments.of(IRIS + "grid: {epochs: 3}", "The leaders up close", "Learning curve"),
                Arguments.of(IRIS + "grid: {epochs: 3}", "The leaders up close", "ROC curve"),
                Arguments.of(IRIS + "grid: {epochs: 3, pca: 2}", "Inputs", "Variance held by the principal components"),
                Arguments.of(IRIS + "grid: {epochs: 3, select: sfs}", "Inputs", "How often each input was chosen"),
                Arguments.of(IRIS + "grid: {model: som, map: 3x2}", "Maps and prototypes", "U-matrix"),
                Arguments.of(IRIS + "grid: {model: lvq}", "Maps and prototypes", "Sammon projection"),
                Arguments.of("seeds: 2\ngrid: {model: agent, epochs: 3}", "The agent", "After learning"));
    }

    @ParameterizedTest
    @MethodSource("listSectionsWithReplays")
    void defaultBudgetProvidesEverySectionsData(String text, String section, String chart) throws IOException {
        Report report = simulateStudy(text, 3).createReport(RunResult.ARITHMETIC_VERSION, OptionalDouble.empty());

        assertThat(listTexts(report, section)).contains(chart).noneMatch(note -> note.contains("--replay-seconds"));
    }

    /** The stored runs have 0 epochs, for which the cost model estimates 0 seconds. */
    @ParameterizedTest
    @MethodSource("listSectionsWithReplays")
    void zeroBudgetReplaysNothingAndAddsNote(String text, String section, String chart) throws IOException {
        SimulatedStudy study = simulateStudy(text, 0);

        assertReplaysNothing(study.createScheduler(RunResult.ARITHMETIC_VERSION, OptionalDouble.of(0)));
        assertThat(listTexts(study.createReportWithoutReplays(), section))
                .doesNotContain(chart)
                .anyMatch(note -> note.contains("--replay-seconds"));
    }

    @ParameterizedTest
    @MethodSource("listSectionsWithReplays")
    void otherArithmeticVersionReplaysNothing(String text, String section, String chart) throws IOException {
        SimulatedStudy study = simulateStudy(text, 3);
        int otherVersion = RunResult.ARITHMETIC_VERSION + 1;

        Report report = study.createReport(otherVersion, OptionalDouble.of(600));

        assertReplaysNothing(study.createScheduler(otherVersion, OptionalDouble.of(600)));
        assertThat(listTexts(report, section))
                .doesNotContain(chart)
                .noneMatch(note -> note.contains("--replay-seconds"));
        assertThat(listTexts(report, "The leaders up close"))
                .singleElement()
                .asString()
                .contains("another arithmetic version");
    }

    @Test
    void zeroBudgetRetainsAgentChartThatNeedsNoReplay() throws IOException {
        SimulatedStudy study = simulateStudy("seeds: 2\ngrid: {model: agent, learning_rate: [0.1, 0.3]}", 3);

        assertThat(listTexts(study.createReportWithoutReplays(), "The agent")).contains("Learning time: vertical");
    }

    @Test
    void requestsMapInPreferenceToBetterRankedCodebook() throws IOException {
        SimulatedStudy study = SimulatedStudy.of(
                directory,
                IRIS + "grid: {model: [rbf, lvq, som]}",
                3,
                run -> 0.1
                        * List.of("som", "lvq", "rbf")
                                .indexOf(run.configuration().get(ModelFamilies.MODEL)));

        assertThat(Report.listReplayRequests(study.analysis().summaries().getFirst()))
                .containsExactly(new ReplayRequest.Model(2));
    }

    @Test
    void exportsEverySeedAndFoldOfBestConfiguration() throws IOException {
        SimulatedStudy study = simulateStudy(IRIS + "evaluation: {folds: 3}\ngrid: {epochs: 3}", 3);
        List<Run> runs = new ArrayList<>();

        int runCount = study.createScheduler(RunResult.ARITHMETIC_VERSION, OptionalDouble.empty())
                .forEachBestPrediction(0, (run, _) -> runs.add(run));

        assertThat(runCount).isEqualTo(6);
        assertThat(runs).isEqualTo(study.plan().experiments().getFirst().runs(0, 6));
    }

    private SimulatedStudy simulateStudy(String text, int epochCount) throws IOException {
        return SimulatedStudy.of(directory, text, epochCount, run -> 0.1 * run.seed());
    }

    private static void assertReplaysNothing(ReplayScheduler scheduler) {
        ReplayResults results = scheduler.replay(Report::listReplayRequests).getFirst();
        assertThat(results.curveReplays()).isEmpty();
        assertThat(results.testPredictions()).isEmpty();
        assertThat(results.models()).isEmpty();
        assertThat(results.preprocessing()).isEmpty();
        List<Run> exportedRuns = new ArrayList<>();
        assertThat(scheduler.forEachBestPrediction(0, (run, _) -> exportedRuns.add(run)))
                .isZero();
        assertThat(exportedRuns).isEmpty();
    }

    /** Returns the titles of a section's charts and the texts of its notes. */
    private static List<String> listTexts(Report report, String sectionTitle) {
        return report.tabs().getFirst().sections().stream()
                .filter(section -> section.title().equals(sectionTitle))
                .flatMap(section -> listTexts(section.elements()))
                .toList();
    }

    private static Stream<String> listTexts(List<ReportElement> elements) {
        return elements.stream().flatMap(element -> switch (element) {
            case ReportElement.Figure figure -> Stream.of(figure.title());
            case ReportElement.Note note -> Stream.of(note.text());
            case ReportElement.ViewSelector selector ->
                selector.views().stream().flatMap(view -> listTexts(view.elements()));
            default -> Stream.empty();
        });
    }
}
