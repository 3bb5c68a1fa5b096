package org.plastigrid.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Replay;
import org.plastigrid.study.RunResult;
import org.plastigrid.study.StudyFixtures;

/** Each model with each target, preprocessing and evaluation either trains, saves and predicts, or is rejected by the plan. */
class OptionCombinationsTest {
    /** A name, then the keys for data, evaluation and grid. */
    private static final List<String> OPTIONS = List.of(
            "plain|||",
            "classes|target: three, ignore: [two, amount]||",
            "regression|target: amount, ignore: [two, three]||",
            "unlabelled|target: none, ignore: [two, three]||",
            "complete|target: two, ignore: [three, amount], drop_incomplete: true||",
            "test|target: two, ignore: [three, amount], test: table.csv|duplicates: independent|",
            "external|target: two, ignore: [three, amount], test: table.csv|folds: 2, duplicates: independent|",
            "folds||folds: 3|",
            "fit||on_training_rows: true|",
            "pinned||split_seed: 4|",
            "group||group: weight|",
            "scaling|||scaling: [minmax, symmetric, max]",
            "drop|||missing: drop",
            "clip|||clip: 1.5",
            "weights|||class_weight: balanced",
            "shuffled|||shuffle_target: true",
            "validation|||validation: 0.2",
            "pca|||pca: 2",
            "variance|||pca_variance: 0.8",
            "select|||select: sfs, select_max: 2",
            "gaussian|||metaplasticity: gaussian",
            "density|||metaplasticity: density",
            "posterior|||metaplasticity: posterior");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mlp, epochs: 3            | unlabelled
            rbf, epochs: 3            | unlabelled
            perceptron, epochs: 3     | unlabelled validation posterior
            competitive, steps: 200   | validation posterior
            som, map: 3x2, steps: 200 | validation posterior
            lvq, steps: 200           | regression unlabelled validation posterior
            """)
    void predictsOrIsRejectedByPlan(String model, String expectedRejections, @TempDir Path directory)
            throws IOException {
        Path table = ModelFixtures.writeTable(directory, 0);
        List<String> rejections = new ArrayList<>();
        for (String option : OPTIONS) {
            String[] fields = option.split("\\|", -1);
            String data = fields[1].isEmpty() ? "target: two, ignore: [three, amount]" : fields[1];
            Path study = Files.writeString(
                    directory.resolve("study.yaml"),
                    "data: {path: table.csv, %s}\nevaluation: {%s}\nseeds: 2\ngrid: {model: %s, %s}"
                            .formatted(data, fields[2], model, fields[3]));
            Plan plan;
            try {
                plan = Plan.load(Source.of(study));
            } catch (InputException e) {
                assertThat(e).hasMessageContaining("study.yaml:");
                rejections.add(fields[0]);
                continue;
            }
            trainReplaySaveAndPredict(plan, table, option);
        }
        assertThat(String.join(" ", rejections)).isEqualTo(expectedRejections);
    }

    private static void trainReplaySaveAndPredict(Plan plan, Path table, String option) throws IOException {
        Experiment experiment = plan.experiments().getFirst();
        List<RunResult> results = StudyFixtures.trainAllRuns(experiment);
        assertThat(results)
                .as(option)
                .allMatch(result ->
                        result.metrics().containsKey(experiment.protocol().metric()));
        RunResult lastResult = results.getLast();
        assertThat(StudyFixtures.formatBits(Replay.withCurve(experiment.protocol(), lastResult.run())
                        .getResult()))
                .as(option)
                .isEqualTo(StudyFixtures.formatBits(lastResult));
        SavedModel model = SavedModel.of(
                plan,
                experiment,
                Replay.trainOnAllRows(experiment.protocol(), lastResult.run().configuration(), 1),
                true);
        SavedModel reloaded = ModelFixtures.saveAndReload(model, table.getParent());
        assertThat(ModelFixtures.predictLines(reloaded, table))
                .as(option)
                .hasSize(91)
                .isEqualTo(ModelFixtures.predictLines(model, table));
    }
}
