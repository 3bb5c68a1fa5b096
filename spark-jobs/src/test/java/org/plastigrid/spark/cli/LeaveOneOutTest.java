package org.plastigrid.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.plastigrid.spark.cli.ReleasedFiles.executeSuccessfully;
import static org.plastigrid.spark.cli.ReleasedFiles.parseCsv;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeaveOneOutTest {
    @TempDir
    Path directory;

    /** The expected score is computed from the exported predictions: the mean, over two seeds, of the two recalls' mean. */
    @Test
    void ranksAndComparesByThePooledMetric() throws IOException {
        Random random = new Random(1);
        StringBuilder table = new StringBuilder("x,y\n");
        for (int row = 0; row < 40; row++) {
            table.append(random.nextGaussian() + (row < 8 ? 1.5 : 0)).append(row < 8 ? ",rare\n" : ",common\n");
        }
        Files.writeString(directory.resolve("data.csv"), table);
        Path study = Files.writeString(directory.resolve("study.yaml"), """
                data: {path: data.csv}
                evaluation: {folds: 40, metric: balanced_accuracy}
                seeds: 2
                grid: {hidden: 2, epochs: 20, learning_rate: 0.1, class_weight: [none, balanced]}
                """);
        Path results = directory.resolve("results");

        executeSuccessfully("run", study, "--out", results);
        List<Map<String, String>> summary = parseCsv(
                executeSuccessfully("report", results, "--export", "csv").out());

        List<Map<String, String>> predictions = parseCsv(Files.readString(results.resolve("export/predictions.csv")));
        double expected = predictions.stream()
                        .filter(row -> row.get("actual").equals(row.get("prediction")))
                        .mapToDouble(row -> row.get("actual").equals("rare") ? 1 / 8.0 : 1 / 32.0)
                        .sum()
                / 4;
        double best = Double.parseDouble(summary.getFirst().get("balanced_accuracy_mean"));
        double other = Double.parseDouble(summary.getLast().get("balanced_accuracy_mean"));
        assertThat(predictions).hasSize(80);
        assertThat(best).isCloseTo(expected, within(1e-12)).isGreaterThan(other);
        Map<String, String> comparison = parseCsv(Files.readString(results.resolve("export/comparisons.csv")))
                .getFirst();
        assertThat(Double.parseDouble(comparison.get("difference"))).isCloseTo(other - best, within(1e-12));
        assertThat(executeSuccessfully("train", results, "--model", directory.resolve("model.json"))
                        .out())
                .startsWith("config_id: " + summary.getFirst().get("config_id"));
    }
}
