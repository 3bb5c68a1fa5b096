package org.plastigrid.data.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.data.SampleData;
import org.plastigrid.input.DerivedSource;
import org.plastigrid.input.InputException;
import org.plastigrid.input.IoErrors;
import org.plastigrid.input.Source;

class IoErrorsTest {
    private static final int MAT_HEADER_BYTES = 128;
    private static final Path FIXTURES = SampleData.ROOT.resolve("core/src/test/resources/org/plastigrid/data/formats");

    /** A file whose stream runs out of memory after {@code bytes}. */
    private record ExhaustingSource(String name, byte[] bytes) implements DerivedSource {
        @Override
        public Source origin() {
            return Source.of(FIXTURES.resolve(name));
        }

        @Override
        public String getLocation() {
            return name;
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public long getSize() {
            return bytes.length;
        }

        @Override
        public InputStream open() {
            return new SequenceInputStream(new ByteArrayInputStream(bytes), new InputStream() {
                @Override
                public int read() {
                    throw new OutOfMemoryError("Java heap space");
                }

                @Override
                public int read(byte[] target, int offset, int length) {
                    return read();
                }
            });
        }
    }

    @TempDir
    Path directory;

    private static void readAllRows(Source file) throws IOException {
        try (RowCursor cursor = DataFormats.open(file, ReadOptions.NONE)) {
            while (cursor.next()) {
                cursor.getImage(0);
            }
        }
    }

    @Test
    void addsReasonThatOnlyTheExceptionTypeCarries() {
        assertThat(IoErrors.describe(new AccessDeniedException("t.csv"))).isEqualTo("t.csv: permission denied");
        assertThat(IoErrors.describe(new FileSystemException("t.csv", null, "Read-only file system")))
                .isEqualTo("t.csv: Read-only file system");
        assertThat(IoErrors.describe(new IOException())).isEqualTo("I/O error");
    }

    @Test
    void createsReadErrorWithHintAndCause() {
        IOException denied = new AccessDeniedException("t.csv");

        assertThat(IoErrors.createReadError("t.csv", denied))
                .hasMessage("t.csv: cannot be read: permission denied; check its permissions")
                .hasCause(denied);
        assertThat(IoErrors.createReadError("t.csv", new IOException(new EOFException())))
                .hasMessageContaining("truncated");
        assertThat(IoErrors.createReadError(
                        "t.csv", new IOException("org.apache.hadoop.ipc.StandbyException: not active")))
                .hasMessage("t.csv: cannot be read: not active");
    }

    @ParameterizedTest
    @CsvSource({"table.mat", "no-styles.xlsx", "table.csv.zip", "lzw-predictor.tif"})
    void retainsCauseOfParseFailure(String path) throws IOException {
        Path original = FIXTURES.resolve(path);
        Path truncated = Files.write(
                directory.resolve(original.getFileName()), Arrays.copyOf(Files.readAllBytes(original), 150));

        assertThatThrownBy(() -> readAllRows(Source.of(truncated)))
                .isInstanceOf(InputException.class)
                .hasCauseInstanceOf(Exception.class);
    }

    /** The libraries for CSV and PNG wrap the error in their own exceptions. */
    @ParameterizedTest
    @CsvSource({"digits.csv, 200000", "textures/brick/01.png, 600"})
    void propagatesOutOfMemoryErrorThatLibraryWraps(String name, int byteCount) throws IOException {
        byte[] bytes = Arrays.copyOf(Files.readAllBytes(SampleData.getPath(name)), byteCount);

        assertThatThrownBy(() -> readAllRows(new ExhaustingSource(name, bytes))).isInstanceOf(OutOfMemoryError.class);
    }

    @Test
    void propagatesOutOfMemoryErrorFromMatFile() throws IOException {
        // Repeats the variable, so that the file outlasts format detection.
        byte[] bytes = Files.readAllBytes(FIXTURES.resolve("table.mat"));
        ByteArrayOutputStream repeated = new ByteArrayOutputStream();
        repeated.write(bytes);
        repeated.write(bytes, MAT_HEADER_BYTES, bytes.length - MAT_HEADER_BYTES);

        assertThatThrownBy(() -> readAllRows(new ExhaustingSource("t.mat", repeated.toByteArray())))
                .isInstanceOf(OutOfMemoryError.class);
    }
}
