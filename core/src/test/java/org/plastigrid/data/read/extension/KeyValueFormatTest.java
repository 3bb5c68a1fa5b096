package org.plastigrid.data.read.extension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.SampleData;
import org.plastigrid.input.InputException;

/** A format that consists of one class and one service line has the features of the built-in text formats. */
class KeyValueFormatTest {
    private static final String PAIRS = "!keys a b c\na=1 b=2.5 c=p\nc=q b=4 a=3\na=5 c=p\nb=-1 a=0 c=q\n";
    private static final String CSV = "a,b,c\n1,2.5,p\n3,4,q\n5,,p\n0,-1,q\n";

    @TempDir
    Path directory;

    private Path writeFile(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text);
    }

    private String loadFingerprint(Path file, String keys) {
        return SampleData.loadDataset(file, keys).getFingerprint();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "format: key_value"})
    void isDetectedOrSelectedByName(String keys) throws IOException {
        assertThat(loadFingerprint(writeFile("pairs", PAIRS), keys))
                .isEqualTo(loadFingerprint(writeFile("t.csv", CSV), ""));
    }

    @Test
    void isReadFromGzipInsideZipArchive() throws IOException {
        Path archive = directory.resolve("t.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            zip.putNextEntry(new ZipEntry("pairs.gz"));
            try (OutputStream gzip = new GZIPOutputStream(zip)) {
                gzip.write(PAIRS.getBytes(StandardCharsets.UTF_8));
            }
        }

        assertThat(loadFingerprint(archive, "")).isEqualTo(loadFingerprint(writeFile("t.csv", CSV), ""));
    }

    @Test
    void servesAsTestFileOfCsv() throws IOException {
        Path training = writeFile("t.csv", "b,a,c\n7,8,p\n9,6,q\n2,2,p\n");
        writeFile("test.csv", CSV);
        writeFile("pairs", PAIRS);

        assertThat(loadFingerprint(training, "test: pairs")).isEqualTo(loadFingerprint(training, "test: test.csv"));
    }

    @Test
    void reportsErrorsWithLineAndIsSuggestedByName() throws IOException {
        Path file = writeFile("pairs", PAIRS + "d=1\n");

        assertThatThrownBy(() -> SampleData.loadDataset(file, ""))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("pairs:6: \"d=1\"");
        assertThatThrownBy(() -> SampleData.loadDataset(file, "format: keyvalue"))
                .hasMessageContaining("did you mean \"key_value\"");
    }
}
