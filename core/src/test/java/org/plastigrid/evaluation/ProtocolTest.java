package org.plastigrid.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.data.SampleData;
import org.plastigrid.data.Split;
import org.plastigrid.input.InputException;

class ProtocolTest {
    private static final Path WBCD = SampleData.getPath("wbcd.csv");

    @TempDir
    Path directory;

    private static long countPositives(Protocol protocol, int[] rows) {
        return Arrays.stream(rows)
                .filter(row -> protocol.getDataset().getTargets()[row] == 1)
                .count();
    }

    private static int[] sortUnion(int[] some, int[] others) {
        return IntStream.concat(Arrays.stream(some), Arrays.stream(others))
                .sorted()
                .toArray();
    }

    @Test
    void stratifiesHoldoutAndSamplesRowsUniformly() {
        Protocol protocol = SampleData.createProtocol(WBCD, "", "holdout: 0.4");
        int[] tested = new int[699];
        for (int seed = 1; seed <= 1000; seed++) {
            Split split = protocol.split(new RandomStreams(seed, 1));
            // 0.4 x 699 = 279.6, and 280 x 241 / 699 = 96.5.
            assertThat(split.test()).hasSize(280);
            assertThat(countPositives(protocol, split.test())).isEqualTo(97);
            assertThat(sortUnion(split.training(), split.test()))
                    .isEqualTo(IntStream.range(0, 699).toArray());
            Arrays.stream(split.test()).forEach(row -> tested[row]++);
        }
        // Binomial with mean 400 and deviation 15.5.
        assertThat(Arrays.stream(tested).boxed()).allMatch(count -> count > 330 && count < 470);
        assertThat(protocol.isResampled()).isTrue();
        assertThat(protocol.getTestToTrainRatio()).isEqualTo(280.0 / 419);
    }

    @ParameterizedTest
    @CsvSource({"'folds: 5', 1", "'folds: 5, group: id', 4"})
    void testsEachRowOnceInBalancedFolds(String evaluation, int tolerance) {
        Protocol protocol = SampleData.createProtocol(WBCD, "", evaluation);
        int[] tested = {};
        for (int fold = 1; fold <= 5; fold++) {
            int[] test = protocol.split(new RandomStreams(7, fold)).test();
            assertThat((double) test.length).isCloseTo(699 / 5.0, within((double) tolerance));
            assertThat((double) countPositives(protocol, test)).isCloseTo(241 / 5.0, within((double) tolerance));
            tested = sortUnion(tested, test);
        }
        assertThat(tested).isEqualTo(IntStream.range(0, 699).toArray());
    }

    @Test
    void assignsEachGroupToOneSide() {
        Protocol protocol = SampleData.createProtocol(SampleData.getPath("diabetes.csv"), "", "group: age");
        int[] groups = protocol.getDataset().getGroups();
        for (int seed = 1; seed <= 20; seed++) {
            RandomStreams randomStreams = new RandomStreams(seed, 1);
            Split outer = protocol.split(randomStreams);
            Split inner =
                    protocol.getSplitter().holdOut(outer.training(), 0.2, randomStreams.createStream("validation"));
            List<Integer> sides = Stream.of(outer.test(), inner.test(), inner.training())
                    .flatMap(rows -> Arrays.stream(rows)
                            .map(row -> groups[row])
                            .distinct()
                            .boxed())
                    .toList();

            assertThat(sides).hasSize(58).doesNotHaveDuplicates();
            assertThat(outer.test().length / 442.0).isCloseTo(0.3, within(0.05));
        }
    }

    @Test
    void stratifiesRegressionByDecile() throws IOException {
        Path file = Files.write(
                directory.resolve("t.csv"),
                IntStream.range(0, 100)
                        .mapToObj(i -> i % 7 + "," + i * 37 % 100)
                        .toList());
        Protocol protocol = SampleData.createProtocol(file, "", "");

        assertThat(Arrays.stream(protocol.split(new RandomStreams(3, 1)).test())
                        .map(row -> (int) protocol.getDataset().getTargets()[row] / 10)
                        .sorted())
                .containsExactlyElementsOf(
                        IntStream.range(0, 30).mapToObj(i -> i / 3).toList());
        assertThat(protocol.metric()).isEqualTo(Metric.RMSE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"split_seed: 5", "on_training_rows: true"})
    void shufflesRowsBySeedUnderFixedSplit(String evaluation) {
        Protocol protocol = SampleData.createProtocol(WBCD, "", evaluation);
        Split first = protocol.split(new RandomStreams(1, 1));
        Split second = protocol.split(new RandomStreams(2, 1));

        assertThat(second.test()).isEqualTo(first.test());
        assertThat(second.training()).isNotEqualTo(first.training()).containsExactlyInAnyOrder(first.training());
        assertThat(protocol.isResampled()).isFalse();
    }

    @Test
    void hashesSplitButNotRankingMetric() {
        Function<String, String> canonical =
                keys -> SampleData.createProtocol(WBCD, "", keys).toCanonicalString();

        assertThat(canonical.apply("holdout: 0.30, metric: auc")).isEqualTo(canonical.apply(""));
        assertThat(Stream.of("", "holdout: 0.4", "folds: 3", "folds: 3, split_seed: 1", "on_training_rows: true")
                        .map(canonical))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            holdout: 0.3, folds: 5                 | keep one
            on_training_rows: true, folds: 5       | keep one
            on_training_rows: true, split_seed: 1  | no split to pin
            holdout: 30                            | below 1
            folds: 49                              | has 48 rows, too few for 49 folds; lower folds to 48
            folds: 500                             | 178 rows
            metric: rmse                           | does not apply
            group: cultivar                        | names the target
            fold: 5                                | did you mean "folds"
            """)
    void rejectsInvalidEvaluationWithLineNumber(String evaluation, String expectedMessage) {
        assertThatThrownBy(() -> SampleData.createProtocol(SampleData.getPath("wine.csv"), "", evaluation))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("study.yaml:2: ", expectedMessage);
    }

    @Test
    void acceptsLeaveOneOutWithFoldsThatLackAClass() {
        assertThat(SampleData.createProtocol(SampleData.getPath("wine.csv"), "", "folds: 178")
                        .split(new RandomStreams(1, 178))
                        .test())
                .hasSize(1);
    }
}
