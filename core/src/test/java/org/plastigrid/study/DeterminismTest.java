package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.model.StopReason;

class DeterminismTest {
    @Property(tries = 12, seed = "20270104", shrinking = ShrinkingMode.OFF)
    void givesSameBitsAloneAndBatched(@ForAll Random random) {
        for (ModelFamily family : ModelFamilies.getAll()) {
            // The mlp family has the largest parameter space.
            for (int studyIndex = 0;
                    studyIndex < Integer.getInteger("draws", family.getName().equals("mlp") ? 6 : 1);
                    studyIndex++) {
                String study = StudyGenerator.generateStudy(family, random);
                Experiment experiment = StudyFixtures.loadExperiment(study);
                List<RunResult> batchedResults = StudyFixtures.trainAllRuns(experiment);
                Runner runner = new Runner(experiment.protocol());
                for (int sample = 0; sample < 3; sample++) {
                    RunResult batchedResult = batchedResults.get(random.nextInt(batchedResults.size()));
                    RunResult singleResult =
                            runner.run(List.of(batchedResult.run())).get(0);
                    assertThat(StudyFixtures.formatBits(singleResult))
                            .as("%s in%n%s", batchedResult.run(), study)
                            .isEqualTo(StudyFixtures.formatBits(batchedResult));
                }
            }
        }
    }

    @Test
    void matchesPlainTrainingWhenMetaBIsZero() {
        for (String trainer : List.of("sgd", "traingd")) {
            String study = "data: {path: wine.csv}\nseeds: 3\ngrid: {epochs: 5, trainer: " + trainer;
            List<String> plain = trainAndFormatBits(study + "}");
            assertThat(trainAndFormatBits(study + ", metaplasticity: gaussian, meta_b: 0}"))
                    .isEqualTo(plain);
            assertThat(trainAndFormatBits(study + ", metaplasticity: density, meta_b: 0}"))
                    .isEqualTo(plain);
            assertThat(trainAndFormatBits(study + ", metaplasticity: gaussian}"))
                    .doesNotContainAnyElementsOf(plain);
        }
    }

    @Test
    void isolatesDivergedRunsFromTheirBatch() {
        String study = "data: {path: diabetes.csv}\nseeds: 4\ngrid: {activation: purelin, epochs: 5, learning_rate: ";
        List<RunResult> results = StudyFixtures.trainAllRuns(StudyFixtures.loadExperiment(study + "[1000, 0.01]}"));
        assertThat(results.subList(0, 4))
                .allMatch(RunResult::isDiverged)
                .allMatch(run -> run.metrics().isEmpty());
        assertThat(results.subList(4, 8)).allMatch(run -> run.metrics().containsKey(Metric.RMSE));
        assertThat(results.subList(4, 8).stream().map(StudyFixtures::formatBits).toList())
                .isEqualTo(trainAndFormatBits(study + "0.01}"));
    }

    @Test
    void preservesBitsWhenRepackingAfterEarlyStops() {
        for (String trainer : List.of(
                "sgd, learning_rate: 0.1", "adam, learning_rate: 0.003", "traingdx, learning_rate: 1", "trainscg")) {
            Experiment experiment = StudyFixtures.loadExperiment("data: {path: iris.csv}\nseeds: 24\n"
                    + "grid: {hidden: 3, epochs: 120, goal: [0.012, 0.03, 0.1], trainer: " + trainer + "}");
            List<RunResult> batchedResults = StudyFixtures.trainAllRuns(experiment);
            assertThat(batchedResults.stream().map(RunResult::epochsRun).distinct())
                    .hasSizeGreaterThan(10);
            Runner runner = new Runner(experiment.protocol());
            for (int run = 0; run < batchedResults.size(); run += 11) {
                assertThat(StudyFixtures.formatBits(
                                runner.run(List.of(batchedResults.get(run).run()))
                                        .get(0)))
                        .isEqualTo(StudyFixtures.formatBits(batchedResults.get(run)));
            }
        }
    }

    @Test
    void distinguishesResultsByExternalMetrics() {
        Run run = StudyFixtures.loadExperiment("data: {path: iris.csv}").getRun(0);

        assertThat(DoubleStream.of(0.5, Math.nextUp(0.5))
                        .mapToObj(mse ->
                                new RunResult(run, StopReason.EPOCHS, 1, 0, Map.of(), Map.of(Metric.MSE, mse), null))
                        .map(StudyFixtures::formatBits))
                .doesNotHaveDuplicates();
    }

    private static List<String> trainAndFormatBits(String study) {
        return StudyFixtures.trainAllRuns(StudyFixtures.loadExperiment(study)).stream()
                .map(StudyFixtures::formatBits)
                .toList();
    }
}
