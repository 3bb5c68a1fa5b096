package org.plastigrid.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plastigrid.spark.cli.CommandsTest.execute;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.spark.StoreFixtures;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.spark.store.ExclusiveWriter;
import org.plastigrid.spark.store.ResultDirectory;
import org.plastigrid.study.Plan;

/** Corruption of a result directory's files outside {@code runs/}. */
class CorruptResultsTest {
    @TempDir
    Path directory;

    private Plan plan;
    private Path results;
    private ResultDirectory resultDirectory;

    @BeforeEach
    void storeRuns() throws Exception {
        plan = StoreFixtures.loadIrisPlan(directory, 2, "{hidden: 2, epochs: 1}");
        results = directory.resolve("out");
        resultDirectory = StoreFixtures.storeRuns(results, plan, StoreFixtures.trainBatch(plan, 0, 2));
    }

    private void assertNextRunRestoresDirectory() throws Exception {
        StoreFixtures.storeRuns(results, plan);
        assertThat(execute("status", results, "--json").parseJson().get("done").getAsInt())
                .isEqualTo(2);
    }

    @Test
    void reportsAndBacksUpCorruptManifest() throws Exception {
        Files.writeString(results.resolve("manifest.json"), "{\"format\": \"plasti");

        execute("status", results).assertRejected("manifest.json: the file is corrupt", "keeps the stored runs");
        try (ExclusiveWriter writer = resultDirectory.lockForTraining()) {
            StoragePath copy = resultDirectory.backUpCorruptManifest(writer).orElseThrow();
            assertThat(Path.of(copy.getLocation()))
                    .hasContent("{\"format\": \"plasti")
                    .hasParent(results.resolve("_plastigrid/set-aside"));
        }
        assertNextRunRestoresDirectory();
    }

    @Test
    void reportsAndRestoresCorruptDataCopy() throws Exception {
        Path copy =
                results.resolve(resultDirectory.readManifest().dataCopyPaths().getFirst());
        byte[] bytes = Files.readAllBytes(copy);
        bytes[bytes.length / 2] ^= 1;
        Files.write(copy, bytes);

        execute("status", results).assertRejected("the copy of the data is corrupt");
        assertNextRunRestoresDirectory();
    }

    @Test
    void distinguishesNewerDefaultsVersionFromCorruption() throws Exception {
        Path manifest = results.resolve("manifest.json");
        Files.writeString(manifest, Files.readString(manifest).replaceFirst("(\"defaults_version\": )\\d+", "$1 99"));

        execute("run", directory.resolve("study.yaml"), "--out", results)
                .assertRejected("defaults version 99", "upgrade");
    }

    @Test
    void commitMarkerCannotNameTargetOutsideResultDirectory() throws Exception {
        Path staging = Files.createDirectories(results.resolve("_plastigrid/training/staging"));
        Files.writeString(staging.resolve("0.staged"), "content");
        Files.createFile(staging.resolve("0.staged...%2Foutside.commit"));

        resultDirectory.lockForTraining().close();

        assertThat(directory.resolve("outside")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "text, study.text is missing",
        "copy, datasets.copy is missing",
        "arithmetic_version, arithmetic_version is missing"
    })
    void namesMissingManifestField(String field, String expectedReason) throws Exception {
        Path manifest = results.resolve("manifest.json");
        Files.writeString(manifest, Files.readString(manifest).replace("\"" + field + "\":", "\"other\":"));

        execute("status", results).assertRejected("manifest.json: the file is corrupt (" + expectedReason + ")");
    }

    @Test
    void reportsNewerFormatVersionWhateverItsOtherFieldsHold() throws Exception {
        Files.writeString(results.resolve("manifest.json"), """
                {"format": "plastigrid-results", "format_version": 3, "study": ["a list"]}""");

        execute("status", results).assertRejected("format version 3", "upgrade");
    }
}
