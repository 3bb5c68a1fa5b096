package org.plastigrid.data.read.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.plastigrid.data.read.format.FormatFixtures.assertRejected;
import static org.plastigrid.data.read.format.FormatFixtures.getPath;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.SampleData;
import org.plastigrid.data.read.DataFormats;
import org.plastigrid.data.read.GrayscaleImage;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.input.Source;

class ImageFormatTest {
    @TempDir
    Path directory;

    private static GrayscaleImage readImage(Path file) throws IOException {
        try (RowCursor cursor = DataFormats.open(Source.of(file), ReadOptions.NONE)) {
            cursor.next();
            return cursor.getImage(0);
        }
    }

    private Path copyImages(String... classDirectories) throws IOException {
        for (String name : classDirectories) {
            Files.copy(
                    getPath("palette.tif"),
                    Files.createDirectories(directory.resolve("images/" + name)).resolve("0.tif"));
        }
        return directory.resolve("images");
    }

    /** tifffile wrote the pixels (4 i, 252 - 4 i, 2 i). The tolerance is half a step of the sample format. */
    @ParameterizedTest
    @CsvSource({
        "lzw-predictor.tif, 1e-5",
        "deflate-predictor.tif, 1e-5",
        "float-predictor.tif, 1e-5",
        "rotated.tif, 1e-5",
        "half-float.tif, 2.6e-4",
        "12-bit.tif, 1.3e-4"
    })
    void decodesTiffToBt601Grey(String name, double tolerance) throws IOException {
        double[] expected = IntStream.range(0, 64)
                .mapToDouble(i -> (0.299 * 4 * i + 0.587 * (252 - 4 * i) + 0.114 * 2 * i) / 255)
                .toArray();

        assertThat(readImage(getPath(name)).resampleLevels(8, 8)).containsExactly(expected, within(tolerance));
    }

    /** The hashes are of the JDK's decoding. TwelveMonkeys, which ImageIO prefers on this class path, gives others. */
    @ParameterizedTest
    @CsvSource({"ycbcr.tif, 1541164014", "palette.tif, 1415635854"})
    void ignoresImageIoPluginOrder(String name, int expectedHash) throws IOException {
        assertThat(Arrays.hashCode(readImage(getPath(name)).pixels())).isEqualTo(expectedHash);
    }

    @ParameterizedTest
    @CsvSource({"cmyk.jpg, CMYK JPEG", "cmyk.tif, CMYK TIFF", "lab.tif, Lab TIFF", "signed.tif, signed 8-bit TIFF"})
    void rejectsUnsupportedSamplesByName(String name, String kind) {
        assertRejected(getPath(name), "", name, kind);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lzw-predictor.tif", "deflate-predictor.tif", "half-float.tif", "12-bit.tif"})
    void rejectsTruncatedTiff(String name) throws IOException {
        byte[] bytes = Files.readAllBytes(getPath(name));

        assertRejected(
                Files.write(directory.resolve(name), Arrays.copyOf(bytes, bytes.length - 40)),
                "",
                "cannot be read as an image");
    }

    @ParameterizedTest
    @CsvSource({"train, test", "Training, Validation", "seg_train, seg_test"})
    void rejectsSplitDirectoriesAsClasses(String training, String test) throws IOException {
        Path images = copyImages(training + "/cracked", training + "/sound", test + "/cracked", test + "/sound");

        assertRejected(images, "", "set path to images/" + training + " and test to images/" + test);
        assertThat(SampleData.loadDataset(images, "target: none").getMainRowCount())
                .isEqualTo(4);
        assertThat(SampleData.loadDataset(images.resolve(training), "").getClasses())
                .containsExactly("cracked", "sound");
    }

    @Test
    void readsClassNamedTrain() throws IOException {
        assertThat(SampleData.loadDataset(copyImages("train", "valve"), "").getClasses())
                .containsExactly("train", "valve");
    }
}
