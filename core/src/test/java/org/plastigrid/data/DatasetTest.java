package org.plastigrid.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.Sha256;

class DatasetTest {
    @TempDir
    Path directory;

    private static byte[] serialise(Dataset dataset) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        dataset.writeTo(bytes);
        return bytes.toByteArray();
    }

    /** Both hashes were printed by the build of commit f3abdd4. The ids of stored agent runs depend on the first. */
    @Test
    void keepsFingerprintAndBytesOfGeneratedDataset() throws IOException {
        Dataset dataset = Dataset.createGenerated("worlds");

        assertThat(dataset.getFingerprint())
                .isEqualTo("2cf23d165f7c753126a91c96f9419ad2a3f033d6c342f44951a574dc2b83a0d7");
        assertThat(Sha256.createDigest().digest(serialise(dataset)))
                .asHexString()
                .isEqualToIgnoringCase("726f0560b3317df5bcb8d0d698c7dcd85573800995fbfa2a7cc85a5a1fd404ba");
    }

    /** The expected options are read off the literal tables, in which a slash ends a line. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,c/1.5,x/2.5,y         |                | {}
            a;c/1,5;x/2,5;y         |                | {delimiter: semicolon, decimal: comma}
            1.5,x/2.5,y/3.5,x       |                | {delimiter: comma, header: false}
            a;c/0117;x/117;y        | categorical: a | {delimiter: semicolon}
            """)
    void restoresDetectedOptionsFromBothFormatVersions(String lines, String keys, String expected) throws IOException {
        Path file = Files.writeString(directory.resolve("t.csv"), lines.replace('/', '\n'));
        Dataset original = SampleData.loadDataset(file, keys == null ? "" : keys);
        Dataset restored = Dataset.readFrom(new ByteArrayInputStream(serialise(original)));

        assertThat(original.getMetadata().detectedOptions())
                .isEqualTo(ReadOptions.from(ConfigNode.parse(expected, "test")));
        assertThat(restored.getMetadata()).isEqualTo(original.getMetadata());
    }

    @Test
    void roundTripsThroughBytes() throws IOException {
        Protocol protocol = SampleData.createProtocol(
                SampleData.getPath("wbcd.csv"), "ignore: id, categorical: mitoses", "holdout: 0.4");
        Dataset original = protocol.getDataset();
        Dataset restored = Dataset.readFrom(new ByteArrayInputStream(serialise(original)));

        assertThat(restored.getMetadata()).isEqualTo(original.getMetadata());
        assertThat(restored.getMetadata().classCounts()).containsExactly(entry("benign", 458), entry("malignant", 241));
        assertThat(restored.getRowNumbers()).isEqualTo(original.getRowNumbers());
        assertThat(DatasetCodec.computeFingerprint(restored)).isEqualTo(original.getFingerprint());
        assertThat(protocol.getShape()).isEqualTo(new DatasetShape(Task.CLASSIFICATION, 2, 1, 8 + 9, 419));
    }
}
