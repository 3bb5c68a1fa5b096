package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.model.StopReason;

class StoppingCriteriaTest {
    // Wisconsin's accuracy under other trainers is 0.97: see default-scores.csv.
    @ParameterizedTest
    @ValueSource(strings = {"traingda", "traingdx"})
    void excludesRejectedStepsFromFailureCount(String trainer) {
        String study =
                "data: {path: wbcd.csv}\nseeds: 30\ngrid: {learning_rate: 10, validation: 0.15, trainer: " + trainer;
        List<RunResult> results = StudyFixtures.trainAllRuns(StudyFixtures.loadExperiment(study + "}"));
        Experiment counting = StudyFixtures.loadExperiment(study + ", rejected_steps: count}");

        assertThat(StudyFixtures.computeMean(results, Metric.ACCURACY)).isGreaterThan(0.96);
        assertThat(results).anyMatch(result -> result.stopReason() == StopReason.VALIDATION);
        assertThat(StudyFixtures.trainAllRuns(counting)).anyMatch(result -> result.epochsRun() == 7);
        assertThat(StudyFixtures.getFirstConfigId(counting))
                .isEqualTo(StudyFixtures.getFirstConfigId(StudyFixtures.resolveWithFirstDefaults(study + "}")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"trainer: sgd, validation: 0.15", "trainer: trainlm, validation: 0.15", "trainer: traingdx"})
    void preservesConfigIdsWhereRejectedStepsDoesNotApply(String grid) {
        String study = "data: {path: wbcd.csv}\ngrid: {" + grid + "}";

        assertThat(StudyFixtures.getFirstConfigId(StudyFixtures.loadExperiment(study)))
                .isEqualTo(StudyFixtures.getFirstConfigId(StudyFixtures.resolveWithFirstDefaults(study)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"zscore", "minmax"})
    void interpretsGoalOnZeroToOneScale(String scaling) {
        String study = "data: {path: diabetes.csv}\nevaluation: {on_training_rows: true}\nseeds: 1\n"
                + "grid: {trainer: traingd, learning_rate: 0.05, target_scaling: " + scaling;
        // The targets run from 25 to 346.
        double goal = 0.04 * 321 * 321;

        RunResult stopped = StudyFixtures.trainAllRuns(
                        StudyFixtures.loadExperiment(study + ", goal: 0.04, epochs: 2000}"))
                .getFirst();
        RunResult previous = StudyFixtures.trainAllRuns(
                        StudyFixtures.loadExperiment(study + ", epochs: " + (stopped.epochsRun() - 1) + "}"))
                .getFirst();

        assertThat(stopped.stopReason()).isEqualTo(StopReason.GOAL);
        assertThat(goal)
                .isBetween(
                        stopped.metrics().get(Metric.TRAIN_MSE),
                        previous.metrics().get(Metric.TRAIN_MSE));
    }
}
