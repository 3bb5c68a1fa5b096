package org.plastigrid.export;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** A random table in a random file format, with the study keys that read it. */
final class RandomTable {
    static final int ROW_COUNT = 36;

    /**
     * @param cells as a plain CSV spells them
     * @param declaration the column's type in ARFF
     */
    record TableColumn(String name, boolean isNumeric, String declaration, List<String> cells) {}

    private final Random random;
    private final List<TableColumn> columns = new ArrayList<>();
    private final Map<String, String> dataKeys = new TreeMap<>();
    private final boolean isArff;
    private final boolean hasHeader;
    private final char delimiter;
    private final boolean hasDecimalComma;
    private final boolean hasThousandsSeparators;
    private final boolean quotesAllCells;
    private final boolean isTransposed;
    private final Charset encoding;
    private final boolean hasBom;

    RandomTable(Random random, boolean isRegression) {
        this.random = random;
        isArff = random.nextInt(8) == 0;
        hasHeader = isArff || random.nextInt(3) > 0;
        delimiter = isArff ? ',' : choose(',', ',', ';', ';', '\t', '|', ' ', ':');
        hasDecimalComma = !isArff && random.nextInt(3) == 0;
        hasThousandsSeparators = !isArff && random.nextInt(4) == 0;
        quotesAllCells = !isArff && random.nextInt(5) == 0;
        encoding = choose(
                StandardCharsets.UTF_8, StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1, StandardCharsets.UTF_16LE);
        hasBom = !encoding.equals(StandardCharsets.ISO_8859_1) && random.nextInt(3) == 0;
        declareKey(!hasBom && !encoding.equals(StandardCharsets.UTF_8), "encoding", encoding.name());
        isTransposed = !isArff && random.nextInt(10) == 0;
        if (isTransposed) {
            dataKeys.put("transpose", "true");
        }
        addColumns(isRegression);
        if (!isArff) {
            declareKey(delimiter == ':', "delimiter", "\"" + (delimiter == '\t' ? "tab" : delimiter) + "\"");
            declareKey(hasThousandsSeparators, "decimal", hasDecimalComma ? "comma" : "point");
            declareKey(false, "header", "" + hasHeader);
        }
        declareKey(false, "format", isArff ? "arff" : "csv");
    }

    private void addColumns(boolean isRegression) {
        String token = isArff ? "?" : choose("", "?", "NA", "nan", "-999", "-", "failed");
        boolean allowsMissing = random.nextInt(4) > 0;
        int numericCount = random.nextInt(5);
        for (int index = 0; index < numericCount; index++) {
            int scale = choose(0, 1, 3, 3, 5);
            int bound = choose(900, 9_000, 9_000_000);
            addColumn(
                    "x" + index,
                    true,
                    allowsMissing ? token : null,
                    _ -> BigDecimal.valueOf(random.nextInt(-bound / 9, bound), scale)
                            .toPlainString());
        }
        if (numericCount > 0 && random.nextInt(5) == 0) {
            columns.getFirst().cells().set(ROW_COUNT / 2, choose("99999999", "2.4e37", "-1e60"));
        }
        List<List<String>> vocabularies = new ArrayList<>(List.of(
                List.of("True", "False", "TRUE"),
                List.of("café", "thé vert", "a,b", "x;y"),
                List.of("0117", "117", "2.10", "2.1", "5.0"),
                List.of("1", "2", "3.0")));
        Collections.shuffle(vocabularies, random);
        List<TableColumn> numericallyCoded = new ArrayList<>();
        for (List<String> labels : vocabularies.subList(0, random.nextInt(numericCount == 0 ? 1 : 0, 4))) {
            String missing = allowsMissing && !token.equals("failed") ? token : null;
            addColumn("größe" + columns.size(), false, missing, _ -> labels.get(random.nextInt(labels.size())));
            if (Character.isDigit(labels.getFirst().charAt(0))) {
                numericallyCoded.add(columns.getLast());
            }
        }
        List<TableColumn> inputs = List.copyOf(columns);
        List<String> classes = choose(List.of("no", "yes"), List.of("1", "2", "3"), List.of("True", "False"));
        addColumn(
                "y",
                isRegression,
                null,
                row -> isRegression ? random.nextInt(500) + ".25" : classes.get(row % classes.size()));
        TableColumn target = columns.getLast();
        addColumn("remark", false, null, _ -> choose("ok", "checked"));
        TableColumn ignored = random.nextBoolean() ? columns.getLast() : null;
        if (ignored == null) {
            columns.removeLast();
        }
        Collections.shuffle(columns, random);
        if (hasHeader && random.nextBoolean()) {
            addColumn("id", true, null, row -> "" + (row + 1));
            columns.addFirst(columns.removeLast());
        }
        dataKeys.put("target", formatReference(target));
        dataKeys.put("task", isRegression ? "regression" : "classification");
        dataKeys.put("ignore", ignored == null ? "[]" : formatReference(ignored));
        dataKeys.put(
                "categorical",
                numericallyCoded.stream().map(this::formatReference).toList().toString());
        declareMissingToken(token, inputs);
    }

    private void declareMissingToken(String token, List<TableColumn> inputs) {
        if (token.equals("failed")) {
            dataKeys.put("non_numeric", "missing");
        } else if (token.startsWith("-")) {
            String tokens = "['" + token + "']";
            String byColumn = inputs.stream()
                    .map(column -> formatReference(column) + ": " + tokens)
                    .collect(Collectors.joining(", ", "{", "}"));
            dataKeys.put("missing_values", choose(tokens, byColumn));
        }
    }

    /** The first row has no missing value, so that the header can be detected. */
    private void addColumn(String name, boolean isNumeric, String missingToken, IntFunction<String> createCell) {
        List<String> cells = IntStream.range(0, ROW_COUNT).mapToObj(createCell).collect(Collectors.toList());
        String declaration = isNumeric
                ? "numeric"
                : cells.stream().distinct().map(cell -> '"' + cell + '"').collect(Collectors.joining(",", "{", "}"));
        for (int count = 0; missingToken != null && count < 3; count++) {
            cells.set(random.nextInt(1, ROW_COUNT), missingToken);
        }
        columns.add(new TableColumn(name, isNumeric, declaration, cells));
    }

    private String formatReference(TableColumn column) {
        return hasHeader && random.nextBoolean() ? column.name() : "" + (columns.indexOf(column) + 1);
    }

    /** A key that is not required is left to detection half of the time. */
    private void declareKey(boolean isRequired, String key, String value) {
        if (isRequired || random.nextBoolean()) {
            dataKeys.put(key, value);
        }
    }

    @SafeVarargs
    private <T> T choose(T... values) {
        return values[random.nextInt(values.length)];
    }

    List<TableColumn> getColumns() {
        return columns;
    }

    boolean isTransposed() {
        return isTransposed;
    }

    /** Whether a number such as 3.700 can be valid both in the table's format and in a plain CSV. */
    boolean canBeAmbiguous() {
        return hasDecimalComma && delimiter == ',';
    }

    /** The study's {@code data} section. */
    String formatDataSection(Path file) {
        return dataKeys.entrySet().stream()
                .filter(key -> !key.getValue().equals("[]"))
                .map(key -> key.getKey() + ": " + key.getValue())
                .collect(Collectors.joining(", ", "{path: '" + file + "', ", "}"));
    }

    /** Writes the first {@code rowCount} rows in the table's random format. */
    Path writeRows(Path file, int rowCount) throws IOException {
        List<String> lines = new ArrayList<>();
        if (isArff) {
            lines.add("@relation random");
            columns.forEach(column -> lines.add("@attribute " + column.name() + " " + column.declaration()));
            lines.add("@data");
        }
        List<List<String>> byColumn = new ArrayList<>();
        for (TableColumn column : columns) {
            List<String> cells = new ArrayList<>(hasHeader && !isArff ? List.of(column.name()) : List.of());
            column.cells().subList(0, rowCount).forEach(cell -> cells.add(localizeCell(cell, column.isNumeric())));
            byColumn.add(cells);
        }
        List<List<String>> byRow = IntStream.range(0, byColumn.getFirst().size())
                .mapToObj(row -> byColumn.stream().map(cells -> cells.get(row)).toList())
                .toList();
        (isTransposed ? byColumn : byRow).forEach(cells -> lines.add(joinCells(cells, delimiter, quotesAllCells)));
        String lineEnd = choose("\n", "\r\n", "\r");
        String text = (hasBom ? "\uFEFF" : "") + String.join(lineEnd, lines) + choose(lineEnd, "");
        try (OutputStream out = random.nextInt(4) == 0
                ? new GZIPOutputStream(Files.newOutputStream(file))
                : Files.newOutputStream(file)) {
            out.write(text.getBytes(encoding));
        }
        return file;
    }

    /** Comma-separated, with a decimal point, UTF-8 and a header. */
    Path writePlainCsv(Path file) throws IOException {
        List<String> lines = new ArrayList<>();
        lines.add(joinCells(columns.stream().map(TableColumn::name).toList(), ',', false));
        IntStream.range(0, ROW_COUNT)
                .mapToObj(row ->
                        columns.stream().map(column -> column.cells().get(row)).toList())
                .forEach(cells -> lines.add(joinCells(cells, ',', false)));
        return Files.write(file, lines);
    }

    private String localizeCell(String cell, boolean isNumeric) {
        if (!cell.matches("-?\\d[\\d.e]*")) {
            return cell;
        }
        String[] numberParts = cell.split("\\.");
        if (hasThousandsSeparators && isNumeric && !cell.contains("e")) {
            numberParts[0] = numberParts[0].replaceAll("(?<=\\d)(?=(\\d{3})+$)", hasDecimalComma ? "." : ",");
        }
        return String.join(hasDecimalComma ? "," : ".", numberParts);
    }

    private static String joinCells(List<String> cells, char delimiter, boolean quotesAllCells) {
        return cells.stream()
                .map(cell -> quotesAllCells
                                || cell.indexOf(delimiter) >= 0
                                || cell.contains(" ")
                                || (cell.isEmpty() && delimiter == ' ')
                        ? '"' + cell + '"'
                        : cell)
                .collect(Collectors.joining("" + delimiter));
    }
}
