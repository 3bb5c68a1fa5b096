package org.plastigrid.spark.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.plastigrid.input.Source;
import org.plastigrid.spark.FaultyFileSystem.Bucket;
import org.plastigrid.spark.FaultyFileSystem.Overwrite;

/** Paths on an in-memory object store. StorageFailureTest covers failing operations. */
class HadoopStoragePathTest {
    private final Bucket bucket = new Bucket(Overwrite.RENAME);

    private static StoragePath writeText(StoragePath file, String text) throws IOException {
        file.write(out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
        return file;
    }

    private static String readText(Source file) throws IOException {
        try (InputStream in = file.open()) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    @Test
    void writesListsAndDeletesFiles() throws IOException {
        StoragePath directory = bucket.locate("out");
        assertThat(directory.exists()).isFalse();
        StoragePath file = writeText(directory.resolve("b/c.txt"), "abc");
        writeText(directory.resolve("a.txt"), "");

        assertThat(file.isLocal()).isFalse();
        assertThat(readText(file)).isEqualTo("abc");
        assertThat(file.isDirectory()).isFalse();
        assertThat(directory.isDirectory()).isTrue();
        assertThat(directory.listNames()).containsExactly("a.txt", "b");

        directory.resolve("b").delete();
        assertThat(bucket.getObjects()).containsOnlyKeys("/out/a.txt");
    }

    @Test
    void treatsColonInNameAsLiteral() throws IOException {
        StoragePath file = writeText(bucket.locate("out").resolve("12:30.csv"), "x");

        assertThat(bucket.getObjects()).containsOnlyKeys("/out/12:30.csv");
        assertThat(file.getName()).isEqualTo("12:30.csv");
    }

    @Test
    void resolvesSiblingsOnItsOwnFileSystemUnlessTheyNameAnother() {
        StoragePath study = bucket.locate("studies/iris.yaml");

        assertThat(study.resolveSibling("../data/iris.csv").getLocation())
                .isEqualTo(bucket.locate("data/iris.csv").getLocation());
        assertThat(study.resolveSibling("/iris.csv").getLocation())
                .isEqualTo(bucket.locate("iris.csv").getLocation());
        assertThat(study.resolveSibling("file:///data/iris.csv")).isInstanceOf(LocalStoragePath.class);
    }

    @ParameterizedTest
    @EnumSource
    void replacesTargetOfMove(Overwrite overwrite) throws IOException {
        Bucket store = new Bucket(overwrite);
        StoragePath target = writeText(store.locate("out/target"), "old");

        writeText(store.locate("out/source"), "new").moveTo(target);

        assertThat(readText(target)).isEqualTo("new");
        assertThat(store.getObjects()).containsOnlyKeys("/out/target");
    }

    @ParameterizedTest
    @EnumSource
    void retainsTargetWhenSourceOfMoveIsMissing(Overwrite overwrite) throws IOException {
        Bucket store = new Bucket(overwrite);
        StoragePath target = writeText(store.locate("out/target"), "old");

        assertThatThrownBy(() -> store.locate("out/missing").moveTo(target)).isInstanceOf(IOException.class);

        assertThat(readText(target)).isEqualTo("old");
    }

    @Test
    void serialisesHadoopSettingsForExecutors() throws IOException {
        HadoopStoragePath copy =
                (HadoopStoragePath) SerializationUtils.roundtrip(writeText(bucket.locate("a.txt"), "abc"));

        assertThat(bucket.getHadoopSettings())
                .allSatisfy((key, value) ->
                        assertThat(copy.configuration().value().get(key)).isEqualTo(value));
        assertThat(readText(copy)).isEqualTo("abc");
    }
}
