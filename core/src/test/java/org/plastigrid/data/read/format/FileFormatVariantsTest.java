package org.plastigrid.data.read.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.SampleData;

/** Each way of saving one table must yield the fingerprint of its clean CSV file. */
class FileFormatVariantsTest {
    @TempDir
    Path directory;

    /** With the classes as 2 and 4, which every format can hold. */
    private static String readCleanCsv() throws IOException {
        return Files.readString(SampleData.getPath("wbcd.csv"))
                .replace("benign", "2")
                .replace("malignant", "4");
    }

    private static String removeHeader(String csv) {
        return csv.substring(csv.indexOf('\n') + 1);
    }

    private static String mapLines(String text, UnaryOperator<String> transform) {
        return text.lines().map(transform).collect(Collectors.joining("\n", "", "\n"));
    }

    private static String insertMissingToken(String csv, String token) {
        return csv.replace(",,", "," + token + ",");
    }

    private static String removeIds(String csv) {
        return mapLines(csv, line -> line.substring(line.indexOf(',') + 1));
    }

    private static String addRowNames(String csv, String header) {
        int[] row = {0};
        return mapLines(csv, line -> (row[0]++ == 0 ? header : "\"" + row[0] * 3 + "\",") + line);
    }

    private static String toArff(String csv, UnaryOperator<String> row) {
        return "% a comment\n@RELATION 'breast cancer'\n"
                + IntStream.range(0, 9)
                        .mapToObj(i -> "@attribute 'input " + i + "' real\n")
                        .collect(Collectors.joining())
                + "@attribute class {4, 2}\n\n@data\n"
                + mapLines(insertMissingToken(removeHeader(removeIds(csv)), "?"), row);
    }

    private static String formatPairs(String line, int count, int first, String pairSeparator, String separator) {
        String[] fields = line.split(",");
        return IntStream.range(0, count)
                .mapToObj(i -> (i + first) + pairSeparator + fields[i])
                .collect(Collectors.joining(separator));
    }

    private static Named<UnaryOperator<String>> createVariant(String name, UnaryOperator<String> transform) {
        return Named.of(name, transform);
    }

    static Stream<Named<UnaryOperator<String>>> listVariants() {
        return Stream.of(
                createVariant("CRLF", csv -> csv.replace("\n", "\r\n")),
                createVariant("CR", csv -> csv.replace("\n", "\r")),
                createVariant("a byte-order mark", csv -> "\ufeff" + csv),
                createVariant("semicolons", csv -> csv.replace(',', ';')),
                createVariant("tabs", csv -> csv.replace(',', '\t')),
                createVariant(
                        "runs of spaces",
                        csv -> mapLines(insertMissingToken(csv, "NA"), line -> "  " + line.replace(",", "   "))),
                createVariant("no header", csv -> removeHeader(removeIds(csv))),
                createVariant("blank rows", csv -> "\n" + csv.replace(",4\n", ",4\n  \n") + ",,,,,,,,,,\n\n"),
                createVariant("a title", csv -> "Breast cancer, Wisconsin 1990\n\n" + csv),
                createVariant(
                        "a padded title", csv -> "Breast cancer,,,,,,,,,,\nExported,2024,,,,,,,,,\n,,,,,,,,,,\n" + csv),
                createVariant(
                        "a title above spaces",
                        csv -> "Wisconsin breast cancer\n"
                                + insertMissingToken(csv, "?").replace(',', ' ')),
                createVariant(
                        "a title and no header", csv -> "Wisconsin breast cancer\n" + removeHeader(removeIds(csv))),
                createVariant("Excel's separator line", csv -> "sep=;\n" + csv.replace(',', ';')),
                createVariant(
                        "NumPy's header",
                        csv -> "# saved by a script\n# "
                                + insertMissingToken(csv, "nan").replace(',', ' ')),
                createVariant("spaces around cells", csv -> csv.replace(",", " , ")),
                createVariant("quotes", csv -> mapLines(csv, line -> "\"" + line.replace(",", "\",\"") + "\"")),
                createVariant(
                        "spaces around quotes",
                        csv -> mapLines(csv, line -> "\"" + line.replace(",", "\", \"") + "\"")),
                createVariant("a trailing separator", csv -> csv.replace("\n", ",\n")),
                createVariant("a trailing separator in the header", csv -> csv.replaceFirst("\n", ",\n")),
                createVariant("a trailing separator in the rows", csv -> csv.replaceAll("(\\d)\n", "$1,\n")),
                createVariant("decimal commas", csv -> csv.replace(',', ';').replaceAll("(\\d);", "$1,0;")),
                createVariant("quoted decimal commas", csv -> csv.replaceAll("(\\d+),", "\"$1,0\",")),
                createVariant("row names of write.csv", csv -> addRowNames(csv, "\"\",")),
                createVariant(
                        "row names of write.table",
                        csv -> insertMissingToken(addRowNames(csv, ""), "NA").replace(',', ' ')),
                createVariant("question marks", csv -> insertMissingToken(csv, "?")),
                createVariant("NaN", csv -> insertMissingToken(csv, "NaN")),
                createVariant(
                        "labels with a point",
                        csv -> csv.replace("1,2\n", "1,2.0\n").replace(",4\n", ",4.0e0\n")),
                createVariant("names in capitals", csv -> csv.toUpperCase(Locale.ROOT)),
                createVariant(
                        "wavelengths for names",
                        csv -> "400,402,404,406,408,410,412,414,416,class\n" + removeHeader(removeIds(csv))),
                createVariant("ARFF", csv -> toArff(csv, line -> line)),
                createVariant(
                        "sparse ARFF",
                        csv -> toArff(
                                csv, line -> "{" + formatPairs(line, line.endsWith("4") ? 9 : 10, 0, " ", ",") + "}")),
                createVariant(
                        "LIBSVM",
                        csv -> mapLines(
                                insertMissingToken(removeHeader(removeIds(csv)), "nan"),
                                line -> line.substring(line.length() - 1) + " " + formatPairs(line, 9, 1, ":", " "))),
                createVariant(
                        "LVQ_PAK",
                        csv -> "9\n# a comment\n"
                                + insertMissingToken(removeHeader(removeIds(csv)), "x")
                                        .replace(',', ' ')));
    }

    @ParameterizedTest
    @MethodSource("listVariants")
    void readsEachTextVariantAsSameTablePlainOrGzipped(UnaryOperator<String> variant) throws IOException {
        byte[] text = variant.apply(readCleanCsv()).getBytes(StandardCharsets.UTF_8);
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(directory.resolve("gzipped")))) {
            out.write(text);
        }

        assertSameTable(Files.write(directory.resolve("plain"), text), "");
        assertSameTable(directory.resolve("gzipped"), "");
    }

    @ParameterizedTest
    @CsvSource({"UTF-16, ''", "x-UTF-16LE-BOM, ''", "UTF-16LE, 'encoding: UTF-16LE'", "windows-1252, 'encoding: cp1252'"
    })
    void readsOtherEncodingsByByteOrderMarkOrKey(String charset, String keys) throws IOException {
        String text = readCleanCsv().replace("mitoses", "mitos\u00e9s");

        assertSameTable(Files.writeString(directory.resolve("encoded"), text, Charset.forName(charset)), keys);
    }

    @Test
    void readsTableAtAnyOffsetOfAnySheet() throws IOException {
        try (OutputStream out = Files.newOutputStream(directory.resolve("book.xlsx"));
                Workbook workbook = new Workbook(out, "test", "1.0")) {
            workbook.newWorksheet("Notes").value(0, 0, "The data is on the next sheet");
            Worksheet sheet = workbook.newWorksheet("Data");
            sheet.value(0, 1, "Breast cancer");
            int row = 2;
            for (String line : readCleanCsv().lines().toList()) {
                String[] fields = line.split(",");
                sheet.value(row, 1, row == 2 ? "seen" : null);
                if (row > 2) {
                    sheet.value(row, 1, 45_000 + row % 40);
                    sheet.style(row, 1).format("yyyy-mm-dd").set();
                }
                for (int column = 0; column < fields.length; column++) {
                    if (row == 2 || column == 3) {
                        sheet.value(row, column + 2, fields[column]);
                    } else if (!fields[column].isEmpty()) {
                        sheet.value(row, column + 2, Double.valueOf(fields[column]));
                    }
                }
                row++;
            }
        }

        assertSameTable(directory.resolve("book.xlsx"), "");
        assertSameTable(directory.resolve("book.xlsx"), "sheet: data, target: CLASS");
        assertThatThrownBy(() -> SampleData.loadDataset(directory.resolve("book.xlsx"), "sheet: Dta"))
                .hasMessageContaining("did you mean \"Data\"");
    }

    private void assertSameTable(Path file, String keys) throws IOException {
        Dataset expected =
                SampleData.loadDataset(Files.writeString(directory.resolve("clean.csv"), readCleanCsv()), "ignore: id");
        Dataset actual = SampleData.loadDataset(file, keys);

        assertThat(actual.getFingerprint())
                .as("%s", actual.getMetadata().formatLines())
                .isEqualTo(expected.getFingerprint());
    }
}
