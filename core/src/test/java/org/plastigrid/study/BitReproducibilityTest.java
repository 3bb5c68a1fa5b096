package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.plastigrid.input.Sha256;
import org.plastigrid.kernel.CpuFeatures;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.model.Model;
import org.plastigrid.model.Trainer;
import org.plastigrid.model.TrainingResult;
import org.plastigrid.training.PreprocessingCache;

/**
 * Each line of golden-bits.txt has a study's first config_id, a hash of its results, and the study. Each line of
 * golden-weights.txt has the SHA-256 of the weights of one run of those studies. Both files are this code's own output:
 * they detect a change, not an error. For an intended change, raise {@link RunResult#ARITHMETIC_VERSION} and store what
 * {@link #main} prints; a config_id must never change.
 */
class BitReproducibilityTest {
    /** The keys of the metrics that golden-bits.txt hashes, in order. A new metric is not added here. */
    private static final List<String> HASHED_METRIC_KEYS = List.of(
            "accuracy",
            "balanced_accuracy",
            "sensitivity",
            "specificity",
            "f1",
            "mcc",
            "auc",
            "mse",
            "rmse",
            "mae",
            "r2",
            "train_accuracy",
            "train_mse",
            "quantization_error",
            "topographic_error",
            "goal_reached",
            "untrained_goal_reached",
            "collisions",
            "corrections",
            "steps_to_learn",
            "mean_multiplier",
            "effective_rows");

    private static final String WEIGHTS_LINE_PREFIX = "config_id=";

    @ParameterizedTest
    @MethodSource("listLaneCounts")
    void matchesGoldenFilesAtEveryVectorWidth(int laneCount, boolean isWarm) throws Exception {
        List<String> output =
                ChildJvm.runMain(BitReproducibilityTest.class, isWarm, "-XX:MaxVectorSize=" + laneCount * Float.BYTES);
        assertThat(output.getFirst()).isEqualTo(laneCount + " lanes");
        assertMatchesGoldenFiles(output.subList(1, output.size()));
    }

    static Stream<Arguments> listLaneCounts() {
        Stream<Integer> laneCounts = Stream.iterate(4, count -> count <= CpuFeatures.LANE_COUNT, count -> 2 * count);
        return Stream.concat(Stream.of(Arguments.of(4, false)), laneCounts.map(count -> Arguments.of(count, true)));
    }

    /** With no heap to spare, a trainer packs each row when it needs it. */
    @Test
    void matchesGoldenFilesWithEmptyMemoryBudget() throws IOException {
        assertMatchesGoldenFiles(computeGoldenLines(new MemoryBudget(0, 1)));
    }

    private static void assertMatchesGoldenFiles(List<String> lines) throws IOException {
        List<String> actualWeights = lines.stream()
                .filter(line -> line.startsWith(WEIGHTS_LINE_PREFIX))
                .toList();
        List<String> expectedWeights = readLines("golden-weights.txt");
        assertThat(actualWeights).hasSameSizeAs(expectedWeights);
        // Line by line, so that a failure names only the first run that differs.
        for (int index = 0; index < expectedWeights.size(); index++) {
            assertThat(actualWeights.get(index)).isEqualTo(expectedWeights.get(index));
        }
        assertThat(lines)
                .filteredOn(line -> !line.startsWith(WEIGHTS_LINE_PREFIX))
                .containsExactlyElementsOf(readLines("golden-bits.txt"));
    }

    private static List<String> readLines(String resource) throws IOException {
        try (InputStream in = BitReproducibilityTest.class.getResourceAsStream(resource)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
        }
    }

    /** Prints the lane count, then the current lines of golden-bits.txt, then those of golden-weights.txt. */
    public static void main(String[] arguments) throws IOException {
        System.out.println(CpuFeatures.LANE_COUNT + " lanes");
        computeGoldenLines(MemoryBudget.ofCurrentJvm()).forEach(System.out::println);
    }

    private static List<String> computeGoldenLines(MemoryBudget budget) throws IOException {
        List<String> resultLines = new ArrayList<>();
        List<String> weightLines = new ArrayList<>();
        for (String line : readLines("golden-bits.txt")) {
            String study = line.split(" ", 3)[2];
            Experiment experiment = StudyFixtures.loadExperiment(
                    // The regression is hashed under target_scaling minmax, the default of release 0.1.0.
                    study.contains("diabetes.csv")
                            ? study.replace("grid: {", "grid: {target_scaling: minmax, ")
                            : study);
            List<String> weightHashes = new ArrayList<>();
            List<RunResult> results = createRecordingRunner(experiment, budget, weightHashes)
                    .run(experiment.runs(0, experiment.getRunCount()));
            String bits = results.stream()
                    .map(BitReproducibilityTest::formatHashedBits)
                    .collect(Collectors.joining());
            resultLines.add("%s %08x %s".formatted(StudyFixtures.getFirstConfigId(experiment), bits.hashCode(), study));
            for (int index = 0; index < results.size(); index++) {
                Run run = results.get(index).run();
                weightLines.add(WEIGHTS_LINE_PREFIX + experiment.computeConfigId(run.configuration()) + " seed="
                        + run.seed() + " fold=" + run.fold() + " " + weightHashes.get(index));
            }
        }
        return Stream.concat(resultLines.stream(), weightLines.stream()).toList();
    }

    /** Returns a runner that appends the hash of each trained model to {@code weightHashes}. */
    private static Runner createRecordingRunner(Experiment experiment, MemoryBudget budget, List<String> weightHashes) {
        return new Runner(
                new PreprocessingCache(experiment.protocol()), budget, Runner.getDefaultCacheBytes(budget), family -> {
                    Trainer trainer = family.newTrainer(budget);
                    return requests -> {
                        List<TrainingResult> results = trainer.train(requests);
                        results.forEach(result -> weightHashes.add(hashWeights(result.model())));
                        return results;
                    };
                });
    }

    private static String formatHashedBits(RunResult result) {
        Map<String, Double> valuesByKey = new HashMap<>();
        result.metrics().forEach((metric, value) -> valuesByKey.put(metric.getKey(), value));
        StringBuilder text = new StringBuilder(result.stopReason().getKey().toUpperCase(Locale.ROOT) + " "
                + result.epochsRun() + " " + result.confusionJson());
        for (String key : HASHED_METRIC_KEYS) {
            if (valuesByKey.containsKey(key)) {
                text.append(" " + key.toUpperCase(Locale.ROOT) + "=" + Double.toHexString(valuesByKey.get(key)));
            }
        }
        return text.toString();
    }

    /** Hashes the name, the dimensions and the big-endian floats of each array, in order of name. */
    private static String hashWeights(Model model) {
        MessageDigest digest = Sha256.createDigest();
        new TreeMap<>(model.getArrays()).forEach((name, array) -> {
            digest.update((name + " " + array.rows() + "x" + array.columns()).getBytes(StandardCharsets.UTF_8));
            int valueCount = array.rows() * array.columns();
            ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * valueCount);
            bytes.asFloatBuffer().put(array.values(), 0, valueCount);
            digest.update(bytes);
        });
        return HexFormat.of().formatHex(digest.digest());
    }
}
