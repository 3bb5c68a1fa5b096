package org.plastigrid.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.plastigrid.data.Matrix;
import org.plastigrid.input.ConfigNode;

class MetricValuesTest {
    static Stream<Named<ConfigNode>> cases() throws IOException {
        try (InputStream in = MetricValuesTest.class.getResourceAsStream("metrics.yaml")) {
            return ConfigNode.parse(new String(in.readAllBytes(), StandardCharsets.UTF_8), "metrics.yaml")
                    .getItems()
                    .stream()
                    .map(item -> Named.of(item.getEntries().get("name").getText(), item));
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void matchesScikitLearnAndOmitsUndefinedMetrics(ConfigNode fixture) {
        Map<String, ConfigNode> entries = fixture.getEntries();
        MetricValues scores;
        if (entries.containsKey("labels")) {
            int[] labels = Arrays.stream(parseNumbers(entries.get("labels")))
                    .mapToInt(label -> (int) label)
                    .toArray();
            double[] values = parseNumbers(entries.get("outputs"));
            Matrix outputs = new Matrix(labels.length, values.length / labels.length);
            for (int i = 0; i < values.length; i++) {
                outputs.values()[i] = (float) values[i];
            }
            scores = MetricValues.ofClasses(
                    outputs, labels, Integer.parseInt(entries.get("positive").getText()));
            assertThat(scores.confusion()).isEqualTo(entries.get("confusion").getText());
            assertThat(ClassOutputs.computeAccuracy(outputs, labels))
                    .isEqualTo(scores.metrics().get(Metric.ACCURACY));
        } else {
            scores = MetricValues.ofValues(parseNumbers(entries.get("predicted")), parseNumbers(entries.get("actual")));
        }
        Map<String, ConfigNode> expected = entries.get("expected").getEntries();
        assertThat(scores.metrics().keySet())
                .map(Metric::getKey)
                .containsExactlyInAnyOrderElementsOf(expected.keySet());
        scores.metrics().forEach((metric, value) -> {
            double expectedValue = parseNumbers(expected.get(metric.getKey()))[0];
            assertThat(value)
                    .as(metric.getKey())
                    .isCloseTo(expectedValue, within(1e-12 * Math.max(1, Math.abs(expectedValue))));
        });
    }

    private static double[] parseNumbers(ConfigNode list) {
        return list.getItems().stream()
                .mapToDouble(item -> Double.parseDouble(item.getText()))
                .toArray();
    }
}
