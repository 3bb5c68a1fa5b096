package org.plastigrid.preprocess.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.Column;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.SampleData;
import org.plastigrid.data.Table;
import org.plastigrid.input.InputException;
import org.plastigrid.preprocess.NumberEncoding;
import org.plastigrid.preprocess.PcaProjection;

class FeatureExtractorTest {
    private static final Table TEXTURES =
            SampleData.loadDataset(SampleData.getPath("textures"), "").getInputs();

    private static Table createSignalTable(double[] samples) {
        return new Table(
                1,
                IntStream.range(0, samples.length)
                        .mapToObj(index -> new Column.Numeric("t" + index, new double[] {samples[index]}))
                        .toList());
    }

    private static void assertClose(double[] actual, double[] expected) {
        assertThat(actual).hasSameSizeAs(expected);
        for (int index = 0; index < actual.length; index++) {
            assertThat(actual[index])
                    .as("feature %d", index)
                    .isCloseTo(expected[index], within(2e-5 * expected[index] + 1e-8));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"reflect", "zero"})
    void matchesScikitImageGaborResponses(String edge) {
        boolean reflectsEdges = edge.equals("reflect");
        assertClose(
                new GaborExtractor(4, 6, 0.4, reflectsEdges, 48).extractFeatures(TEXTURES, 0, 1)[0],
                FeatureReferenceValues.getValues("image." + edge));
        assertClose(
                new GaborExtractor(5, 1, 0.4, reflectsEdges, 0)
                        .extractFeatures(createSignalTable(FeatureReferenceValues.getValues("signal")), 0, 1)[0],
                FeatureReferenceValues.getValues("signal." + edge));
    }

    @Test
    void extractsSameFeaturesAloneAndInBatch() {
        GaborExtractor extractor = new GaborExtractor(3, 4, 0.3, true, 21);
        double[][] batchFeatures = extractor.extractFeatures(TEXTURES, 0, TEXTURES.rows());
        for (int row : List.of(0, 17, 47)) {
            assertThat(extractor.extractFeatures(TEXTURES, row, row + 1)[0]).isEqualTo(batchFeatures[row]);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1e-60, 1e90})
    void scalesFeaturesWithSignalAmplitude(double scale) {
        double[] samples = Arrays.stream(FeatureReferenceValues.getValues("signal"))
                .map(sample -> sample * scale)
                .toArray();
        double[] features = new GaborExtractor(5, 1, 0.4, true, 0).extractFeatures(createSignalTable(samples), 0, 1)[0];
        double[] expected = FeatureReferenceValues.getValues("signal.reflect");
        for (int index = 0; index < expected.length; index++) {
            assertThat(features[index]).isCloseTo(expected[index] * scale, within(1e-5 * scale));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 11, 32, 43, 50})
    void matchesNumPySpectrumAtAnyLength(int length) {
        assertClose(
                new SpectrumExtractor()
                        .extractFeatures(
                                createSignalTable(Arrays.copyOf(FeatureReferenceValues.getValues("signal"), length)),
                                0,
                                1)[0],
                FeatureReferenceValues.getValues("spectrum." + length));
    }

    @Test
    void returnsExactZeroForAbsentFrequency() {
        assertThat(new SpectrumExtractor().extractFeatures(createSignalTable(new double[] {3, 1, 3, 1, 3, 1}), 0, 1)[0])
                .containsExactly(new double[] {2, 0, 0, 1}, within(1e-12))
                .contains(0);
    }

    @Test
    void rejectsMissingSampleAndNamesItsColumn() {
        assertThatThrownBy(() ->
                        new SpectrumExtractor().transformTable(createSignalTable(new double[] {1, 2, Double.NaN, 4})))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("\"t2\"");
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 20})
    void matchesPillowGrayLevelsAndResizing(int imageSize) {
        Table image = SampleData.loadDataset(FeatureReferenceValues.DIRECTORY.resolve("colour.png"), "")
                .getInputs();
        assertThat(new PixelExtractor(imageSize).extractFeatures(image, 0, 1)[0])
                .containsExactly(FeatureReferenceValues.getValues("resized." + imageSize), within(1e-5));
    }

    @ParameterizedTest
    @CsvSource({"tall, 1", "wide, 20"})
    void matchesScikitLearnPca(String name, int stride) {
        Table wine = SampleData.loadDataset(SampleData.getPath("wine.csv"), "").getInputs();
        int[] rows =
                IntStream.range(0, wine.rows()).filter(row -> row % stride == 0).toArray();
        Matrix inputs = new Matrix(rows.length, wine.columns().size());
        for (int column = 0; column < inputs.columns(); column++) {
            NumberEncoding.standardiseColumn(
                    wine.columns().get(column).selectRows(rows).asNumbers(), inputs, column);
        }
        PcaProjection fitted = PcaProjection.fit(inputs, 4, 0);
        Matrix projected = fitted.transform(inputs);

        assertThat(fitted.varianceFractions())
                .containsExactly(FeatureReferenceValues.getValues("pca." + name + ".shares"), within(1e-6));
        assertThat(Stream.of(fitted.axes()).flatMapToDouble(Arrays::stream).toArray())
                .containsExactly(FeatureReferenceValues.getValues("pca." + name + ".axes"), within(1e-6));
        assertThat(IntStream.range(0, 4)
                        .mapToDouble(index -> projected.get(0, index))
                        .toArray())
                .containsExactly(FeatureReferenceValues.getValues("pca." + name + ".first_row"), within(1e-5));
        assertThat(Stream.of(0.3, 0.8, 0.95)
                        .mapToDouble(fraction ->
                                PcaProjection.fit(inputs, 0, fraction).getWidth())
                        .toArray())
                .isEqualTo(FeatureReferenceValues.getValues("pca." + name + ".counts"));
    }

    @Test
    void returnsZeroComponentsBeyondDataRank() {
        Matrix collinear = new Matrix(4, 3, new float[] {0, 0, 7, 3, 4, 7, 6, 8, 7, 9, 12, 7});
        assertThat(PcaProjection.fit(collinear, 3, 0).transform(collinear).values())
                .containsExactly(new float[] {-7.5f, 0, 0, -2.5f, 0, 0, 2.5f, 0, 0, 7.5f, 0, 0}, within(1e-6f));
        assertThat(PcaProjection.fit(collinear, 0, 1).getWidth()).isEqualTo(1);
        assertThat(PcaProjection.fit(new Matrix(3, 2), 0, 0.9)
                        .transform(new Matrix(1, 2))
                        .values())
                .containsExactly(0);
    }
}
