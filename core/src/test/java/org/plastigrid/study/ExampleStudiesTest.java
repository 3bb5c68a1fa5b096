package org.plastigrid.study;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.plastigrid.data.SampleData;
import org.plastigrid.input.Source;

class ExampleStudiesTest {
    private static final Path PUBLIC_DATA =
            SampleData.ROOT.resolveSibling("shared").resolve("data");
    private static final Pattern DATA_FILE = Pattern.compile("\\.\\./data-samples/(external/)?([\\w./-]+)");

    /** Configuration and run counts, worked by hand from each study file; the comments give the configurations. */
    private static final Map<String, Counts> EXPECTED_COUNTS = Map.ofEntries(
            // 3 scenarios x 4 rates x 3 obstacle counts
            entry("agent.yaml", new Counts(36, 36 * 30)),
            // 2 topologies x 2 neighbourhoods x 2 modes
            entry("digits-map.yaml", new Counts(8, 8 * 5)),
            // 3 kinds of features
            entry("gunpoint.yaml", new Counts(3, 3 * 50)),
            // 3 prototype counts x 4 fine rules x 2 weightings
            entry("ionosphere-lvq.yaml", new Counts(24, 24 * 50)),
            // 2 edges x 2 scale counts
            entry("knots-gabor.yaml", new Counts(4, 4 * 50)),
            // 3 data sets x (2 rules x 4 rates + hebb, which has no rate)
            entry("perceptron-logic.yaml", new Counts(27, 27 * 100)),
            // 2 angle counts x 2 selections + raw, with 4 folds
            entry("textures.yaml", new Counts(5, 5 * 10 * 4)),
            // 3 weightings x 3 rates; times 2 selections for the knots, and times 3 data sets for the next two
            entry("thesis-australian.yaml", new Counts(9, 9 * 50)),
            entry("thesis-knots.yaml", new Counts(18, 18 * 50)),
            entry("thesis-selection.yaml", new Counts(27, 27 * 100)),
            entry("thesis-uci.yaml", new Counts(27, 27 * 100)),
            // (none + gaussian with 2 values of meta_a + posterior) x 5 rates
            entry("thesis-wbcd.yaml", new Counts(20, 20 * 100)),
            // (6^2 + 6^3 choices of hidden functions) x 6 output functions
            entry("transfer-functions.yaml", new Counts(1512, 1512 * 10)),
            entry("transfer-functions-biodegradation.yaml", new Counts(1512, 1512 * 10)),
            entry("transfer-functions-fish-toxicity.yaml", new Counts(1512, 1512 * 10)),
            // (3 + 3 + 9 choices of hidden functions) x (none + gaussian with 2 values of meta_b)
            entry("wbcd-metaplasticity.yaml", new Counts(45, 45 * 100)),
            // 2 mlp + 2 rbf + 2 competitive + 4 lvq + 2 som
            entry("wine-families.yaml", new Counts(12, 12 * 30)));

    private record Counts(long configurationCount, long runCount) {}

    static List<String> listStudyFiles() throws IOException {
        try (Stream<Path> files = Files.list(SampleData.ROOT.resolve("conf"))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".yaml"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("listStudyFiles")
    void resolvesToExpectedCounts(String name, @TempDir Path directory) throws IOException {
        String text = Files.readString(SampleData.ROOT.resolve("conf").resolve(name));
        if (text.contains("data-samples/external/")) {
            assertThat(text).contains("download:");
            assumeTrue(Files.isDirectory(PUBLIC_DATA), "../shared/data is not there");
        }
        String resolvedText = DATA_FILE
                .matcher(text)
                .replaceAll(path -> Matcher.quoteReplacement(
                        (path.group(1) == null ? SampleData.getPath(path.group(2)) : findPublicFile(path.group(2)))
                                .toString()));
        Plan plan = Plan.load(Source.of(Files.writeString(directory.resolve(name), resolvedText)));
        assertThat(new Counts(plan.getConfigurationCount(), plan.getRunCount())).isEqualTo(EXPECTED_COUNTS.get(name));
        assertThat(plan.experiments())
                .allMatch(experiment -> new CostEstimator(experiment, 8).estimateTrainingSeconds() > 0);
    }

    private static Path findPublicFile(String name) {
        return Stream.of("", "thesis", "qsar", "signals", "kohonen")
                .map(subdirectory -> PUBLIC_DATA.resolve(subdirectory).resolve(name))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> new AssertionError(name + " is not among the public data"));
    }
}
