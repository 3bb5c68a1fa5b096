package org.plastigrid.data.read.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.plastigrid.data.read.format.FormatFixtures.assertRejected;
import static org.plastigrid.data.read.format.FormatFixtures.getPath;

import com.sun.management.ThreadMXBean;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.Set;
import java.util.zip.InflaterInputStream;
import javax.imageio.ImageIO;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.SampleData;
import org.plastigrid.data.read.DataFormats;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;
import org.plastigrid.kernel.MemoryBudget;

/** A corrupt length in a binary file must neither exhaust the heap nor be reported as a heap that is too small. */
class CorruptFilesTest {
    private static final long HEAP_BYTES = 32 << 20;
    private static final int CORRUPTION_COUNT = 500;
    private static final int MAX_ROW_COUNT = 100;
    private static final int MAT_HEADER_BYTES = 128;
    private static final int MAT_TAG_BYTES = 8;

    @TempDir
    Path directory;

    private static void readFirstRows(Path file, long heapBytes) throws IOException {
        try (RowCursor cursor =
                DataFormats.open(Source.of(file), ReadOptions.NONE, Set.of(), new MemoryBudget(heapBytes, 1))) {
            for (int row = 0; row < MAX_ROW_COUNT && cursor.next(); row++) {
                if (cursor.getImage(0) == null) {
                    cursor.getText(0);
                }
            }
        }
    }

    /** Counts allocated bytes, so that the result does not depend on the heap of the test's JVM. */
    private void assertCorruptionsAreReadOrRejected(String name, byte[] original) throws IOException {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Path file = Files.write(directory.resolve(name), original);
        readFirstRows(file, HEAP_BYTES);
        Random random = new Random(1);
        int rejectedCount = 0;
        for (int trial = 0; trial < CORRUPTION_COUNT; trial++) {
            byte[] bytes = original.clone();
            int offset = random.nextInt(bytes.length);
            bytes[offset] = (byte) (bytes[offset] + 1 + random.nextInt(255));
            Files.write(file, bytes);
            String description = "%s with byte %d set to %d".formatted(name, offset, bytes[offset]);
            long allocatedBefore = threads.getCurrentThreadAllocatedBytes();
            try {
                readFirstRows(file, HEAP_BYTES);
            } catch (InputException e) {
                rejectedCount++;
                assertThat(e.getMessage())
                        .as(description)
                        .startsWith(file.toString())
                        .doesNotContain("heap", "Exception", "java.");
            }
            assertThat(threads.getCurrentThreadAllocatedBytes() - allocatedBefore)
                    .as(description)
                    .isLessThan(2 * HEAP_BYTES);
        }
        assertThat(rejectedCount).isPositive();
    }

    /** The file as {@code -v6} would save it, so that each length is exposed to corruption. */
    private static byte[] decompressMatFile(byte[] bytes) throws IOException {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        plain.write(bytes, 0, MAT_HEADER_BYTES);
        ByteBuffer tags = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int offset = MAT_HEADER_BYTES;
        while (offset < bytes.length) {
            int length = tags.getInt(offset + Integer.BYTES);
            try (InputStream in =
                    new InflaterInputStream(new ByteArrayInputStream(bytes, offset + MAT_TAG_BYTES, length))) {
                in.transferTo(plain);
            }
            offset += MAT_TAG_BYTES + length;
        }
        return plain.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "table.mat",
                "cellstr.mat",
                "struct.mat",
                "no-styles.xlsx",
                "table.csv.zip",
                "rotated.tif",
                "palette.tif",
                "lzw-predictor.tif",
                "12-bit.tif"
            })
    void readsOrRejectsCorruptFixture(String name) throws IOException {
        assertCorruptionsAreReadOrRejected(name, Files.readAllBytes(getPath(name)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cellstr.mat", "struct.mat"})
    void readsOrRejectsCorruptUncompressedMatFile(String name) throws IOException {
        assertCorruptionsAreReadOrRejected(name, decompressMatFile(Files.readAllBytes(getPath(name))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpg", "bmp", "gif"})
    void readsOrRejectsCorruptImage(String format) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(8, 8, BufferedImage.TYPE_INT_RGB), format, bytes);

        assertCorruptionsAreReadOrRejected("image." + format, bytes.toByteArray());
    }

    @ParameterizedTest
    @ValueSource(strings = {"table.mat", "table-transposed.mat", "no-styles.xlsx"})
    void reportsSmallHeapForValidFile(String name) {
        assertThatThrownBy(() -> readFirstRows(getPath(name), 256))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(name, "Java heap");
    }

    @Test
    void verifiesChecksumOfSelectedSheetAndNotOfLaterOnes() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(out, "test", "1.0")) {
            for (String name : new String[] {"first", "second"}) {
                Worksheet sheet = workbook.newWorksheet(name);
                for (int row = 0; row < 4; row++) {
                    sheet.value(row, 0, row * 1.5);
                    sheet.value(row, 1, row % 2);
                }
            }
        }
        byte[] bytes = out.toByteArray();
        // In the central directory, the checksum starts 30 bytes before the name (APPNOTE 4.3.12).
        bytes[new String(bytes, StandardCharsets.ISO_8859_1).lastIndexOf("xl/worksheets/sheet2.xml") - 30]++;
        Path file = Files.write(directory.resolve("t.xlsx"), bytes);

        assertThat(SampleData.loadDataset(file, "").getMainRowCount()).isEqualTo(4);
        assertRejected(file, "sheet: second", "t.xlsx: ", "checksum of xl/worksheets/sheet2.xml");
    }
}
