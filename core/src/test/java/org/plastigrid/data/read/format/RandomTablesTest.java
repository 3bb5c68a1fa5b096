package org.plastigrid.data.read.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jqwik.api.Assume;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.plastigrid.data.Column;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.SampleData;
import org.plastigrid.data.read.NumberParser;
import org.plastigrid.input.InputException;

class RandomTablesTest {
    private static final List<String> LABELS =
            List.of("red", "dark green", "a,b", "x;y", "say \"so\"", "\u00e9t\u00e9", "it's");

    private static final String SYNTAX_CHARACTERS = "\0\n\r\"',;\t {}:#%@?x9-.e\u00ff";

    private enum FileFormat {
        COMMAS,
        SEMICOLONS_WITH_DECIMAL_COMMAS,
        TABS,
        SPACES,
        ARFF,
        XLSX,
        LIBSVM,
        LVQ_PAK
    }

    private Path file;

    @BeforeProperty
    void createFile() throws IOException {
        file = Files.createTempFile("table", "");
    }

    @AfterProperty
    void deleteFile() throws IOException {
        Files.delete(file);
    }

    @Property(seed = "1", tries = 400)
    void readsWrittenTableBack(@ForAll long seed, @ForAll FileFormat format) throws IOException {
        Object[][] table = generateTable(new Random(seed), format);
        Files.write(file, serializeTable(table, format));
        Dataset dataset = SampleData.loadDataset(file, "");

        assertEqualsTable(dataset, table);
    }

    /** Plain text has no checksum, so the corrupt row may have any values. It must not change the other rows. */
    @Property(seed = "4", tries = 2000)
    void readsOtherRowsUnchangedOrRejectsFileWithCorruptRow(@ForAll long seed, @ForAll FileFormat format)
            throws IOException {
        Assume.that(format != FileFormat.XLSX);
        Random random = new Random(seed);
        Object[][] table = generateTable(random, format);
        // The first two rows give the serializer its column types.
        int corruptRow = 2 + random.nextInt(table.length - 2);
        int start = serializeTable(Arrays.copyOf(table, corruptRow), format).length;
        int lineBreak = serializeTable(Arrays.copyOf(table, corruptRow + 1), format).length - 1;
        byte[] bytes = serializeTable(table, format);
        corruptBytes(bytes, start, lineBreak, 1 + random.nextInt(3), random);

        loadUnlessRejected(bytes).ifPresent(dataset -> {
            // The corrupt row may have become a comment, or several rows.
            int shift = dataset.getMainRowCount() - table.length;
            assertThat(shift).isGreaterThanOrEqualTo(-1);
            for (int row = 0; row < table.length; row++) {
                if (row != corruptRow) {
                    assertThat(getRow(dataset, row < corruptRow ? row : row + shift, table[0].length - 1))
                            .containsExactly(table[row]);
                }
            }
        });
    }

    @Property(seed = "5", tries = 2000)
    void readsExactTableOrRejectsCorruptCompressedFile(@ForAll long seed, @ForAll FileFormat format)
            throws IOException {
        Random random = new Random(seed);
        Object[][] table = generateTable(random, format);
        byte[] bytes = serializeTable(table, format);
        bytes = format == FileFormat.XLSX ? bytes : compressBytes(bytes);
        corruptBytes(bytes, 0, bytes.length, 1, random);
        int length = random.nextInt(4) == 0 ? random.nextInt(bytes.length) : bytes.length;

        loadUnlessRejected(Arrays.copyOf(bytes, length)).ifPresent(dataset -> assertEqualsTable(dataset, table));
    }

    @Example
    void rejectsWorkbookWhoseSharedStringsAreMissing() throws IOException {
        byte[] workbook = serializeWorkbook(generateTable(new Random(1), FileFormat.XLSX));
        // The last occurrence of the name is in the central directory, which has no checksum.
        workbook[new String(workbook, StandardCharsets.ISO_8859_1).lastIndexOf("sharedStrings.xml")] = 'x';

        assertThat(loadUnlessRejected(workbook)).isEmpty();
    }

    /** A corrupt header can describe another valid table, so this checks only how a failure is reported. */
    @Property(seed = "2", tries = 2000)
    void throwsOnlyInputExceptionWithLocationForAnyCorruption(@ForAll long seed, @ForAll FileFormat format)
            throws IOException {
        Random random = new Random(seed);
        byte[] bytes = serializeTable(generateTable(random, format), format);
        bytes = random.nextInt(8) == 0 ? compressBytes(bytes) : bytes;
        for (int remaining = random.nextInt(6); remaining > 0; remaining--) {
            corruptBytes(bytes, 0, random.nextBoolean() ? bytes.length : Math.min(60, bytes.length), 1, random);
        }
        int length = random.nextInt(3) == 0 ? random.nextInt(random.nextBoolean() ? bytes.length : 40) : bytes.length;

        loadUnlessRejected(Arrays.copyOf(bytes, length));
    }

    @Property(seed = "3", tries = 3000)
    void parsesNumbersAsTheJdkDoes(@ForAll long seed) {
        Random random = new Random(seed);
        String digits = new BigInteger(1 + random.nextInt(70), random).toString();
        int point = random.nextInt(digits.length() + 1);
        String text = (random.nextBoolean() ? "-" : "") + digits.substring(0, point) + "." + digits.substring(point)
                + (random.nextBoolean() ? "" : "e" + (random.nextInt(80) - 40));

        assertThat(NumberParser.parse(text)).as(text).isEqualTo(Double.parseDouble(text));
    }

    /** Asserts that a rejection names the file and, unless it concerns the whole table or its container, the line. */
    private Optional<Dataset> loadUnlessRejected(byte[] bytes) throws IOException {
        Files.write(file, bytes);
        try {
            return Optional.of(SampleData.loadDataset(file, ""));
        } catch (InputException e) {
            assertThat(e.getMessage())
                    .startsWith(file.toString())
                    .containsPattern(
                            "^[^:]*:(\\d+: | (the target|has no column|no row has|is not a readable xlsx|the workbook|cannot be read))");
            return Optional.empty();
        }
    }

    private static void assertEqualsTable(Dataset dataset, Object[][] table) {
        int inputCount = table[0].length - 1;
        assertThat(dataset.getMainRowCount()).isEqualTo(table.length);
        assertThat(dataset.getInputs().columns()).hasSize(inputCount);
        for (int row = 0; row < table.length; row++) {
            assertThat(getRow(dataset, row, inputCount)).containsExactly(table[row]);
        }
    }

    /** The first {@code inputCount} inputs and the class. A missing cell is null. */
    private static List<Object> getRow(Dataset dataset, int row, int inputCount) {
        List<Object> values = new ArrayList<>();
        for (Column column : dataset.getInputs().columns().subList(0, inputCount)) {
            if (column.isMissing(row)) {
                values.add(null);
            } else if (column instanceof Column.Categorical labels) {
                values.add(labels.levels().get(labels.codes()[row]));
            } else {
                values.add(column.asNumbers()[row]);
            }
        }
        values.add(dataset.getClasses().get((int) dataset.getTargets()[row]));
        return values;
    }

    private static void corruptBytes(byte[] bytes, int from, int to, int count, Random random) {
        for (int i = 0; i < count; i++) {
            bytes[from + random.nextInt(to - from)] =
                    (byte) SYNTAX_CHARACTERS.charAt(random.nextInt(SYNTAX_CHARACTERS.length()));
        }
    }

    private static byte[] compressBytes(byte[] bytes) throws IOException {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(compressed)) {
            out.write(bytes);
        }
        return compressed.toByteArray();
    }

    /** Numbers, labels and missing cells, with the class last. The first two rows are complete. */
    private static Object[][] generateTable(Random random, FileFormat format) {
        Object[][] table = new Object[20 + random.nextInt(30)][3 + random.nextInt(5)];
        int last = table[0].length - 1;
        for (int column = 0; column <= last; column++) {
            boolean labels =
                    column > 0 && format != FileFormat.LIBSVM && format != FileFormat.LVQ_PAK && random.nextInt(3) == 0;
            int decimals = random.nextInt(19);
            for (int row = 0; row < table.length; row++) {
                if (column == last) {
                    table[row][column] = row % 3 == 0 ? "yes" : "no";
                } else if (row < 2 || random.nextInt(10) > 0) {
                    double number = new BigDecimal(random.nextGaussian() * 5000)
                            .round(new MathContext(5 + decimals))
                            .doubleValue();
                    table[row][column] = labels ? LABELS.get(random.nextInt(LABELS.size())) : (Object) number;
                }
            }
        }
        return table;
    }

    private static byte[] serializeTable(Object[][] table, FileFormat format) throws IOException {
        if (format == FileFormat.XLSX) {
            return serializeWorkbook(table);
        }
        int width = table[0].length;
        String separator = switch (format) {
            case COMMAS, ARFF -> ",";
            case SEMICOLONS_WITH_DECIMAL_COMMAS -> ";";
            case TABS -> "\t";
            default -> "  ";
        };
        StringBuilder text = new StringBuilder(
                switch (format) {
                    case ARFF ->
                        IntStream.range(0, width)
                                .mapToObj(column -> "@attribute v" + column
                                        + (table[0][column] instanceof Double ? " numeric\n" : " string\n"))
                                .collect(Collectors.joining("", "@relation r\n", "@data\n"));
                    case LIBSVM -> "";
                    case LVQ_PAK -> (width - 1) + "\n";
                    default ->
                        IntStream.range(0, width)
                                .mapToObj(column -> "v" + column)
                                .collect(Collectors.joining(separator, "", "\n"));
                });
        for (Object[] row : table) {
            List<String> cells = new ArrayList<>();
            for (int column = 0; column < width - 1; column++) {
                cells.add((format == FileFormat.LIBSVM ? (column + 1) + ":" : "") + formatCell(row[column], format));
            }
            cells.add(format == FileFormat.LIBSVM ? 0 : width - 1, (String) row[width - 1]);
            text.append(String.join(separator, cells)).append('\n');
        }
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    private static String formatCell(Object value, FileFormat format) {
        if (value instanceof String label) {
            return "\"" + label.replace("\"", format == FileFormat.ARFF ? "\\\"" : "\"\"") + "\"";
        }
        if (value != null) {
            return format == FileFormat.SEMICOLONS_WITH_DECIMAL_COMMAS
                    ? value.toString().replace('.', ',')
                    : value.toString();
        }
        return switch (format) {
            case SPACES, LIBSVM -> "NaN";
            case ARFF -> "?";
            case LVQ_PAK -> "x";
            default -> "";
        };
    }

    private static byte[] serializeWorkbook(Object[][] table) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("Data");
            for (int column = 0; column < table[0].length; column++) {
                sheet.value(0, column, "v" + column);
                for (int row = 0; row < table.length; row++) {
                    if (table[row][column] instanceof Double number) {
                        sheet.value(row + 1, column, number);
                    } else {
                        sheet.value(row + 1, column, (String) table[row][column]);
                    }
                }
            }
        }
        return removeTimestamps(bytes.toByteArray());
    }

    /** Makes the bytes a function of the table, so that a seed always corrupts the same byte. */
    private static byte[] removeTimestamps(byte[] workbook) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipFile source = ZipFile.builder().setByteArray(workbook).get();
                ZipOutputStream target = new ZipOutputStream(bytes)) {
            for (ZipArchiveEntry entry : Collections.list(source.getEntries())) {
                if (!entry.getName().equals("docProps/core.xml")) {
                    ZipEntry copy = new ZipEntry(entry.getName());
                    copy.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
                    target.putNextEntry(copy);
                    source.getInputStream(entry).transferTo(target);
                }
            }
        }
        return bytes.toByteArray();
    }
}
