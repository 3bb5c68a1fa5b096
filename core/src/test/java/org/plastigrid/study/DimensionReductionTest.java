package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.data.SampleData;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.input.InputException;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.preprocess.PcaProjection;
import org.plastigrid.preprocess.features.FeatureParameters;

class DimensionReductionTest {
    private static final Path PUBLIC_DATA = SampleData.ROOT.resolve("../shared/data");

    @TempDir
    Path directory;

    private static double computeMeanAccuracy(Experiment experiment) {
        return StudyFixtures.trainAllRuns(experiment).stream()
                .mapToDouble(run -> run.metrics().get(Metric.ACCURACY))
                .average()
                .orElseThrow();
    }

    /** Writes 23 normal inputs. If {@code hasSignal}, the class is the sign of x4 + x11 - x19; otherwise it is random. */
    private String writeTable(int rowCount, boolean hasSignal, Set<Integer> perturbedRows) throws IOException {
        Random random = new Random(7);
        StringBuilder text = new StringBuilder(
                IntStream.range(0, 23).mapToObj(column -> "x" + column + ",").collect(Collectors.joining())
                        + "class\n");
        for (int row = 0; row < rowCount; row++) {
            double[] values = IntStream.range(0, 23)
                    .mapToDouble(column -> random.nextGaussian())
                    .toArray();
            for (double value : values) {
                text.append(perturbedRows.contains(row) ? 50 - value : value).append(',');
            }
            text.append(hasSignal ? values[4] + values[11] > values[19] : random.nextBoolean())
                    .append('\n');
        }
        return "data: {path: '" + Files.writeString(directory.resolve("table.csv"), text) + "'}\n";
    }

    @Test
    void selectsThreeInformativeInputsAmongTwentyNoiseInputs() throws IOException {
        Experiment experiment = StudyFixtures.loadExperiment(
                writeTable(400, true, Set.of()) + "seeds: 5\ngrid: {select: sfs, select_max: 6, epochs: 30}");
        for (Run run : experiment.runs(0, 5)) {
            List<String> selectedNames =
                    Replay.of(experiment.protocol(), run).getPreprocessing().getInputNames();
            assertThat(selectedNames.subList(0, 3)).containsExactlyInAnyOrder("x4", "x11", "x19");
            // The best of twenty noise inputs is occasionally selected by chance.
            assertThat(selectedNames).hasSizeLessThanOrEqualTo(4);
        }
        assertThat(computeMeanAccuracy(experiment)).isGreaterThan(0.95);
    }

    @Test
    void scoresAtChanceAfterSelectingFromNoise() throws IOException {
        // With 400 rows, an accuracy of 0.5 has a standard error of 0.025.
        Experiment experiment = StudyFixtures.loadExperiment(writeTable(400, false, Set.of())
                + "evaluation: {folds: 5}\nseeds: 2\ngrid: {select: sfs, select_max: 6, epochs: 30}");
        assertThat(computeMeanAccuracy(experiment)).isCloseTo(0.5, within(0.06));
    }

    @Test
    void excludesTestRowsFromPcaAndSelection() throws IOException {
        String grid = "seeds: 1\ngrid: {pca: 6, select: sfs, select_max: 3, epochs: 2}";
        Experiment original = StudyFixtures.loadExperiment(writeTable(100, true, Set.of()) + grid);
        Set<Integer> testRows = Arrays.stream(
                        original.protocol().split(new RandomStreams(1, 1)).test())
                .boxed()
                .collect(Collectors.toSet());
        Experiment perturbed = StudyFixtures.loadExperiment(writeTable(100, true, testRows) + grid);
        Run run = original.runs(0, 1).get(0);

        assertThat(perturbed.getDataset().getFingerprint())
                .isNotEqualTo(original.getDataset().getFingerprint());
        assertThat(Replay.of(perturbed.protocol(), run).getPreprocessing())
                .usingRecursiveComparison()
                .isEqualTo(Replay.of(original.protocol(), run).getPreprocessing());
    }

    @Test
    void fitsPcaOfFinalModelOnAllRows() {
        Experiment experiment = StudyFixtures.loadExperiment("data: {path: wine.csv}\ngrid: {pca: 2, epochs: 1}");
        Run run = experiment.runs(0, 1).get(0);
        Matrix runInputs = Replay.of(experiment.protocol(), run).getExamples().inputs();
        PcaProjection finalProjection =
                (PcaProjection) Replay.trainOnAllRows(experiment.protocol(), run.configuration(), run.seed())
                        .getPreprocessing()
                        .reductions()
                        .get(0);
        assertThat(runInputs.columns()).isEqualTo(2);
        // scikit-learn's explained_variance_ratio_ on all standardised rows of the wine data.
        assertThat(finalProjection.varianceFractions()[0]).isCloseTo(0.361988481, within(1e-6));
    }

    @Test
    void omitsDisabledKeysFromConfigId() {
        Experiment plain = StudyFixtures.loadExperiment("data: {path: iris.csv}\ngrid: {hidden: 3}");
        Configuration off = StudyFixtures.loadExperiment(
                        "data: {path: iris.csv}\ngrid: {hidden: 3, features: Raw, pca: off, select: off}")
                .grid()
                .get(0);
        assertThat(off).isEqualTo(plain.grid().get(0));
        assertThat(off.toCanonicalString()).doesNotContain("features", "pca", "select");
        assertThat(FeatureParameters.KIND.getCell(off)).contains("raw");
    }

    @Test
    void derivesHiddenAutoFromPreprocessedInputCount() {
        // 2I - 1 for 48 Gabor features, and for 5 components.
        Grid grid = StudyFixtures.loadExperiment(
                        "data: {path: textures}\ngrid: {features: gabor, pca: [off, 5], hidden: auto}")
                .grid();
        assertThat(LongStream.range(0, grid.size())
                        .mapToObj(grid::get)
                        .map(configuration -> configuration.values().get("pca") + " "
                                + configuration.values().get("hidden")))
                .hasSize(6)
                .contains("null 95", "5 9");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            textures | features: spectrum | is for signals
            textures | features: gabor, image_size: 16, gabor_scales: 4 | use at most 3
            textures | features: gabor, pca: 40 | use at most 34
            wbcd.csv | features: gabor | categories or missing cells
            wine.csv | features: gabor, gabor_angles: 4 | on images
            wine.csv | image_size: 32 | a directory of images
            wine.csv | pca: 14 | use at most 13
            wine.csv | pca: 3, pca_variance: 0.9 | pca is off
            wine.csv | select_max: 3 | select is sfs
            logic.csv | select: sfs | training rows to validate on
            """)
    void rejectsInvalidInputOptionsWithHint(String data, String keys, String expectedMessage) {
        assertThatThrownBy(() -> StudyFixtures.loadPlan("data: {path: " + data + "}\ngrid: {" + keys + "}"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("study.yaml:2", expectedMessage);
    }

    @Test
    void classifiesWoodKnotsFromGaborFeatures() {
        assumeTrue(Files.exists(PUBLIC_DATA), "../shared/data is absent");
        assertThat(computeMeanAccuracy(StudyFixtures.loadExperiment(
                        "data: {path: '" + PUBLIC_DATA + "/knots'}\ngrid: {features: gabor, hidden: 16}")))
                .isGreaterThan(0.72);
    }

    @Test
    void classifiesGunPointSignalsFromGaborFeatures() {
        assumeTrue(Files.exists(PUBLIC_DATA), "../shared/data is absent");
        String file = "'" + PUBLIC_DATA + "/signals/GunPoint_";
        assertThat(computeMeanAccuracy(StudyFixtures.loadExperiment("data: {path: " + file + "TRAIN.txt', test: " + file
                        + "TEST.txt', target: 1}\ngrid: {features: gabor}")))
                .isGreaterThan(0.9);
    }
}
