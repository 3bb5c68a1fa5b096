package org.plastigrid.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plastigrid.spark.cli.CommandsTest.execute;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.input.Source;
import org.plastigrid.spark.StoreFixtures;
import org.plastigrid.spark.cli.CommandsTest.CommandResult;
import org.plastigrid.study.Plan;
import org.plastigrid.study.RunResult;

/** train, predict and export, on runs that were stored without Spark. */
class ModelCommandsTest {
    @TempDir
    static Path tempDirectory;

    private static Path out;
    private static String configId;
    private static RunResult stored;

    @BeforeAll
    static void storeRuns() throws Exception {
        String study =
                "data: {path: iris.csv}\nevaluation: {folds: 3}\nseeds: 2\ngrid: {hidden: 4, epochs: 9, learning_rate: [0.1, 0.2]}";
        Plan plan = Plan.load(Source.of(StoreFixtures.writeStudy(tempDirectory, study)));
        out = tempDirectory.resolve("out");
        StoreFixtures.storeRuns(out, plan, StoreFixtures.trainBatch(plan, 0, 12));
        stored = StoreFixtures.trainRuns(plan, 0, 12).get(10);
        configId = plan.experiments().getFirst().computeConfigId(stored.run().configuration());
    }

    @Test
    void replayPrintsStoredMetricsAndWritesCurveAndPredictions() throws Exception {
        Path curve = tempDirectory.resolve("curve.csv");
        Path rows = tempDirectory.resolve("rows.csv");
        Path model = tempDirectory.resolve("replayed.json");

        CommandResult replay = execute(
                "train",
                out,
                "--config",
                configId.substring(0, 6),
                "--seed",
                2,
                "--fold",
                2,
                "--curve",
                curve,
                "--predictions",
                rows,
                "--model",
                model);

        assertThat(replay.err()).contains("exactly the stored metrics");
        stored.metrics()
                .forEach((metric, value) ->
                        assertThat(replay.out()).contains("\n" + metric.getKey() + ": " + value + "\n"));
        assertThat(Files.readAllLines(curve))
                .hasSize(10)
                .last()
                .isEqualTo("9," + stored.metrics().get(Metric.TRAIN_MSE) + ",,"
                        + stored.metrics().get(Metric.MSE));
        List<String[]> testRows = Files.readAllLines(rows).stream()
                .filter(line -> line.startsWith("test,"))
                .map(line -> line.split(",", 4))
                .toList();
        assertThat(testRows.stream().filter(row -> row[3].startsWith(row[2])).count() / 50.0)
                .isEqualTo(stored.metrics().get(Metric.ACCURACY));
        List<String> predicted = execute("predict", model, tempDirectory.resolve("iris.csv"))
                .out()
                .lines()
                .toList();
        assertThat(testRows)
                .hasSize(50)
                .allSatisfy(row ->
                        assertThat(predicted.get(Integer.parseInt(row[1]))).isEqualTo(row[3]));
    }

    @Test
    void predictAppliesReadOptionsFromSet() throws Exception {
        Path model = tempDirectory.resolve("all.json");
        assertThat(execute("train", out, "--config", configId, "--model", model).err())
                .contains("all 150 rows");
        Path plain = Files.writeString(tempDirectory.resolve("plain.csv"), "5.1,,1.4,0.2\n6.5,3,5.8,2.2\n");
        Path other = Files.writeString(tempDirectory.resolve("other.csv"), "5,1|-9|1,4|0,2\n6,5|3|5,8|2,2\n");

        assertThat(execute(
                                "predict",
                                model,
                                other,
                                "--set",
                                "delimiter=|",
                                "--set",
                                "decimal=,",
                                "--set",
                                "missing_values=[-9]")
                        .out())
                .startsWith("prediction,score_setosa,score_versicolor,score_virginica\nsetosa,")
                .contains("\nvirginica,")
                .isEqualTo(execute("predict", model, plain).out());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            train @out                                        | add --model FILE
            train @out --curve @c                             | name it with --seed
            train @out --model @out                           | this is a directory
            train @out --model @m --config xyz                | no stored run
            train @out --model @m --dataset iriss             | did you mean "iris"
            train @out --config ID --seed 3                   | 2 seeds from 1
            train @out --config ID --seed 1 --fold 4          | 3 folds from 1
            train @out --seed 1 --model @m --curve @m         | named twice
            predict @m @iris.csv                              | no such model file
            predict @iris.csv @iris.csv                       | not a complete Plastigrid model file
            predict @m @iris.csv --set delimeter=tab          | did you mean "delimiter"
            predict @m @iris.csv --set header=maybe           | data.header takes true or false
            predict @m @iris.csv --set missing_values=[a      | --set
            export @iris.csv --onnx @iris.csv                 | named twice
            report @out --replay-seconds -1                   | a number from 0
            """)
    void rejectsInvalidCallWithOneMessage(String commandLine, String expectedMessage) {
        execute(Stream.of(commandLine.split(" "))
                        .map(argument -> argument.startsWith("@")
                                ? tempDirectory.resolve(argument.substring(1))
                                : argument.replace("ID", configId))
                        .toArray())
                .assertRejected(expectedMessage);
        assertThat(tempDirectory.resolve("m")).doesNotExist();
    }
}
