package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.SampleData;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.model.StopReason;

class MlpStudiesTest {
    private static double computeMeanScore(String study, Metric metric) {
        return StudyFixtures.computeMean(StudyFixtures.trainAllRuns(StudyFixtures.loadExperiment(study)), metric);
    }

    @ParameterizedTest
    @CsvFileSource(resources = "same-size-scores.csv")
    void scoresCloseToScikitLearnNetworkOfSameSize(
            String file, int unitCount, String metricKey, double scikitLearnScore) {
        assumeTrue(Files.exists(SampleData.getPath(file)), "../shared/data is missing");
        String study = "{data: {path: " + file + "}, seeds: 100, grid: {hidden: " + unitCount + "}}";
        boolean isRegression = metricKey.equals("r2");

        assertThat(computeMeanScore(study, isRegression ? Metric.R2 : Metric.ACCURACY))
                .isGreaterThan(scikitLearnScore - (isRegression ? 0.03 : 0.01));
    }

    @ParameterizedTest
    @ValueSource(strings = {"traingdx, learning_rate: 0.5", "trainrp", "trainscg", "trainlm", "adam"})
    void learnsWithPosteriorMetaplasticity(String trainer) {
        String study = "{data: {path: wine.csv}, seeds: 8, grid: {epochs: 40, metaplasticity: posterior, trainer: ";
        assertThat(computeMeanScore(study + trainer + "}}", Metric.ACCURACY)).isGreaterThan(0.9);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sgd, learning_rate: 0.1", "trainrp"})
    void stopsAtGoalOnlyIfFinalWeightsMeetIt(String trainer) {
        List<RunResult> results = StudyFixtures.trainAllRuns(StudyFixtures.loadExperiment(
                "{data: {path: wine.csv}, grid: {goal: 0.005, trainer: " + trainer + "}}"));
        assertThat(results)
                .allMatch(result -> result.stopReason() == StopReason.GOAL && result.epochsRun() < 200)
                .allMatch(result -> result.metrics().get(Metric.TRAIN_MSE) <= 0.005);
    }

    @Test
    void restoresWeightsOfBestEpochAfterEarlyStopping() {
        String study = "{data: {path: diabetes.csv}, seeds: 1, grid: {trainer: trainrp, validation: 0.2, patience: ";
        RunResult stopped = StudyFixtures.trainAllRuns(StudyFixtures.loadExperiment(study + "4}}"))
                .getFirst();
        assertThat(stopped.stopReason()).isEqualTo(StopReason.VALIDATION);
        int bestEpoch = stopped.epochsRun() - 4;
        double error = stopped.metrics().get(Metric.MSE);
        assertThat(computeMeanScore(study + "999, epochs: " + bestEpoch + "}}", Metric.MSE))
                .isEqualTo(error);
        assertThat(computeMeanScore(study + "999, epochs: " + (bestEpoch - 1) + "}}", Metric.MSE))
                .isNotEqualTo(error);
    }
}
