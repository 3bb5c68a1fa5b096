package org.plastigrid.preprocess.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.Column;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.SampleData;
import org.plastigrid.data.read.GrayscaleImage;
import org.plastigrid.input.InputException;

class ImageDirectoryTest {
    @TempDir
    Path directory;

    private Path writeFile(String path, byte[] bytes) throws IOException {
        Files.createDirectories(directory.resolve(path).getParent());
        return Files.write(directory.resolve(path), bytes);
    }

    private static byte[] readFormatSample(String name) throws IOException {
        return Files.readAllBytes(
                FeatureReferenceValues.DIRECTORY.resolve("forms").resolve(name));
    }

    private static byte[] encodeRandomImage(int width, int height, String format) throws IOException {
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, width, height, new Random(1).ints(width * height).toArray(), 0, width);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ImageIO.write(image, format, out);
        return out.toByteArray();
    }

    private static List<GrayscaleImage> getImages(Dataset dataset) {
        return ((Column.Images) dataset.getInputs().columns().getFirst()).images();
    }

    private void writeTwoClasses(String root) throws IOException {
        writeFile(root + "/oak/a.png", readFormatSample("grey.png"));
        writeFile(root + "/oak/deeper/B.JPG", readFormatSample("rgb.jpg"));
        writeFile(root + "/pine/a.tif", readFormatSample("lzw.tif"));
    }

    @Test
    void decodesSameGrayLevelsFromEveryFormat() {
        List<GrayscaleImage> images =
                getImages(SampleData.loadDataset(FeatureReferenceValues.DIRECTORY.resolve("forms"), ""));
        double[] ramp =
                IntStream.range(0, 64).mapToDouble(index -> 4 * index / 255.0).toArray();
        assertThat(images)
                .hasSize(13)
                .allSatisfy(image -> assertThat(image.resampleLevels(8, 8))
                        .as(image.file())
                        .containsExactly(ramp, within(image.file().endsWith("jpg") ? 1.5 / 255 : 1e-9)));
    }

    /** The stored images are 3 x 2; Pillow's exif_transpose gave the expected levels. */
    @Test
    void appliesExifOrientation() {
        assertThat(getImages(SampleData.loadDataset(FeatureReferenceValues.DIRECTORY.resolve("turned"), "")))
                .hasSize(8)
                .allSatisfy(image -> {
                    assertThat(image.width()).isEqualTo(image.file().charAt(0) > '4' ? 2 : 3);
                    assertThat(image.resampleLevels(image.width(), image.height()))
                            .as(image.file())
                            .containsExactly(
                                    FeatureReferenceValues.getValues("turned." + image.file()), within(1.5 / 255));
                });
    }

    @Test
    void readsSubdirectoriesAsClassesAndIgnoresUnrelatedFiles() throws IOException {
        writeTwoClasses("clean");
        writeTwoClasses("used");
        for (String unrelatedFile : List.of(
                "oak/Thumbs.db", ".DS_Store", "oak/._a.png", "__MACOSX/oak/a.png", ".cache/a.png", "pine/notes.txt")) {
            writeFile("used/" + unrelatedFile, new byte[] {1, 2, 3});
        }
        Dataset dataset = SampleData.loadDataset(directory.resolve("used"), "");

        assertThat(dataset.getMetadata().classCounts()).isEqualTo(Map.of("oak", 2, "pine", 1));
        assertThat(dataset.getFingerprint())
                .isEqualTo(
                        SampleData.loadDataset(directory.resolve("clean"), "").getFingerprint());
        assertThat(dataset.getMetadata().notes()).anyMatch(note -> note.contains("pine/notes.txt"));
    }

    @Test
    void appendsTestDirectoryAfterTrainingRows() throws IOException {
        writeTwoClasses("main");
        writeFile("other/pine/z.bmp", readFormatSample("rgb.bmp"));
        assertThat(SampleData.loadDataset(directory.resolve("main"), "test: other")
                        .getTargets())
                .containsExactly(0, 0, 1, 1);
    }

    @Test
    void storesPixelsAtBoundedSize() throws IOException {
        writeTwoClasses("set");
        writeFile("set/pine/large.png", encodeRandomImage(700, 30, "png"));
        Dataset dataset = SampleData.loadDataset(directory.resolve("set"), "");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        dataset.writeTo(out);
        List<GrayscaleImage> stored = getImages(Dataset.readFrom(new ByteArrayInputStream(out.toByteArray())));

        assertThat(stored.get(3).width()).isEqualTo(256);
        assertThat(stored.get(3).height()).isEqualTo(30);
        assertThat(stored).usingRecursiveComparison().ignoringFields("file").isEqualTo(getImages(dataset));
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpg", "tif", "bmp"})
    void rejectsTruncatedFileAndNamesIt(String format) throws IOException {
        writeTwoClasses("set");
        byte[] encoded = encodeRandomImage(60, 60, format);
        writeFile("set/pine/cut." + format, Arrays.copyOf(encoded, encoded.length * 2 / 3));
        assertRejected("cut." + format, "cannot be read as an image");
    }

    @ParameterizedTest
    @CsvSource({"empty.png, cannot be read as an image", "photo.heic, save it as PNG"})
    void rejectsUndecodableFileAndNamesIt(String name, String expectedMessage) throws IOException {
        writeTwoClasses("set");
        writeFile("set/oak/" + name, new byte[0]);
        assertRejected(name, expectedMessage);
    }

    @Test
    void rejectsOversizedImageFromItsHeader() throws IOException {
        writeTwoClasses("set");
        byte[] png = readFormatSample("grey.png");
        ByteBuffer.wrap(png).putInt(16, 20_000).putInt(20, 30_000);
        writeFile("set/oak/huge.png", png);
        assertRejected("huge.png", "20000 x 30000 pixels");
    }

    private void assertRejected(String name, String expectedMessage) {
        assertThatThrownBy(() -> SampleData.loadDataset(directory.resolve("set"), ""))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(name, expectedMessage);
    }
}
