package org.plastigrid.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.data.SampleData;
import org.plastigrid.input.InputException;

class FeatureModelsTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            textures | features: gabor, image_size: 24, pca: 6, select: sfs, select_max: 3
            textures | image_size: 8, pca_variance: 0.9, model: lvq
            wine.csv | features: spectrum, model: perceptron
            wine.csv | features: gabor, gabor_edge: zero, model: rbf
            """)
    void modelFilePreservesFeaturesPcaAndSelection(String data, String keys) throws IOException {
        SavedModel saved = ModelFixtures.trainStudy("data: {path: " + data + "}\ngrid: {" + keys + "}");
        assertThat(ModelFixtures.predictLines(ModelFixtures.saveAndReload(saved, directory), SampleData.getPath(data)))
                .hasSizeGreaterThan(48)
                .isEqualTo(ModelFixtures.predictLines(saved, SampleData.getPath(data)));
        assertThatThrownBy(() -> Onnx.of(saved))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("cannot be exported as ONNX");
    }

    @Test
    void printsFileNameOfEachPredictedImage() throws IOException {
        SavedModel saved = ModelFixtures.saveAndReload(
                ModelFixtures.trainStudy("data: {path: textures}\ngrid: {features: gabor, image_size: 48}"), directory);
        Path imageDirectory = Files.createDirectory(directory.resolve("new"));
        Files.copy(SampleData.getPath("textures/gravel/03.png"), imageDirectory.resolve("a.png"));
        Files.copy(SampleData.getPath("textures/brick/07.png"), imageDirectory.resolve("b.png"));
        List<String> lines = ModelFixtures.predictLines(saved, imageDirectory);

        assertThat(lines.getFirst()).isEqualTo("prediction,score_brick,score_grass,score_gravel,file");
        assertThat(lines.stream().skip(1).map(line -> line.replaceFirst(",.*,", " ")))
                .containsExactly("gravel a.png", "brick b.png");
        assertThat(ModelFixtures.predictLines(saved, imageDirectory.resolve("b.png"))
                        .get(1))
                .isEqualTo(lines.get(2));
    }

    @Test
    void rejectsDataOfAnotherInputKind() {
        SavedModel imageModel = ModelFixtures.trainStudy("data: {path: textures}\ngrid: {image_size: 4, epochs: 1}");
        SavedModel tableModel = ModelFixtures.trainStudy("data: {path: iris.csv}\ngrid: {epochs: 1}");
        assertThatThrownBy(() -> ModelFixtures.predictLines(imageModel, SampleData.getPath("iris.csv")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("image");
        assertThatThrownBy(() -> ModelFixtures.predictLines(tableModel, SampleData.getPath("textures")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("holds images");
    }
}
