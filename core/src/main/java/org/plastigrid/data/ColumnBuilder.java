package org.plastigrid.data;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.plastigrid.data.read.GrayscaleImage;
import org.plastigrid.data.read.Labels;
import org.plastigrid.data.read.MissingValueTokens;
import org.plastigrid.data.read.NumberParser;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.input.InputException;
import org.plastigrid.kernel.MemoryBudget;

/** Accumulates the cells of one column before its type is known. It can be built only once. */
public final class ColumnBuilder {
    /** What the study or the file declares about a column before it is read. */
    public enum Content {
        UNKNOWN,
        LABELS,
        /** Labels whose numbers retain their spelling, so that 0117 and 117 are distinct. */
        CODES,
        /** Named as an identifier. Reading stops once it is evidently text, because a string per row is expensive. */
        IDENTIFIER
    }

    /**
     * A cell is the bits of a number, or of a NaN whose payload is 0 if missing and otherwise a text's code, from 1.
     */
    private static final long MISSING = Double.doubleToRawLongBits(Double.NaN);

    private static final int MIN_BLOCK_LENGTH = 16;
    private static final int MAX_BLOCK_LENGTH = 4096;
    private static final int MAX_QUOTE_LENGTH = 60;
    private static final int MAX_RECORDED_TOKENS = 100;
    private static final int MAX_IDENTIFIER_TEXTS = 200;
    private static final int BYTES_PER_TEXT = 160;
    private static final int BYTES_PER_COLUMN = 600;

    /** Two bytes, and the copies that a broadcast makes. */
    private static final int BYTES_PER_PIXEL = 8;

    private final String name;
    private final int fileIndex;
    private final MissingValueTokens missingTokens;
    private final Content content;
    private final List<long[]> blocks = new ArrayList<>();
    private final Map<String, Integer> codeByText = new HashMap<>();
    private final List<String> texts = new ArrayList<>();
    private final List<GrayscaleImage> images = new ArrayList<>();
    private final Set<String> matchedTokens = new LinkedHashSet<>();
    private long[] block = new long[0];
    private int blockOffset;
    private int rowCount;
    private int textCellCount;
    private int missingCellCount;
    private int lastNewTextRow;
    private long textBytes;
    private long pixelCount;
    private String firstTextLocation = "";
    private String firstSeparatedNumberLocation = "";
    private String firstMissingLocation = "";

    /** @param fileIndex the column's index in the file */
    public ColumnBuilder(String name, int fileIndex, MissingValueTokens missingTokens, Content content) {
        this.name = name;
        this.fileIndex = fileIndex;
        this.missingTokens = missingTokens;
        this.content = content;
    }

    /**
     * Appends up to {@code maxRowCount} rows of {@code cursor} to {@code builders}, and returns the row count.
     *
     * @param retainedBytes the memory that other tables already occupy
     */
    public static int readRows(RowCursor cursor, List<ColumnBuilder> builders, int maxRowCount, long retainedBytes)
            throws IOException {
        ColumnBuilder[] columns = builders.toArray(ColumnBuilder[]::new);
        MemoryBudget budget = MemoryBudget.ofCurrentJvm();
        int checkInterval = Math.clamp(4096 / Math.max(1, columns.length), 1, 64);
        int rowCount = 0;
        while (rowCount < maxRowCount && cursor.next()) {
            for (ColumnBuilder column : columns) {
                column.addCell(cursor);
            }
            if (++rowCount % checkInterval == 0) {
                // Building a column copies it, so reserve the memory of four more.
                long bytes = retainedBytes + 4L * Double.BYTES * rowCount;
                for (ColumnBuilder column : columns) {
                    bytes += column.estimateBytes();
                }
                String location = cursor.getLocation();
                SizeLimits.checkSize(rowCount, columns.length, location);
                SizeLimits.checkMemory(bytes, budget, location);
            }
        }
        return rowCount;
    }

    private void addCell(RowCursor cursor) {
        if (isAbandoned()) {
            return;
        }
        GrayscaleImage image = cursor.getImage(fileIndex);
        if (image != null) {
            addImage(image, cursor);
            return;
        }
        if (blockOffset == block.length) {
            block = new long[Math.clamp(rowCount / 2, MIN_BLOCK_LENGTH, MAX_BLOCK_LENGTH)];
            blocks.add(block);
            blockOffset = 0;
        }
        double number = cursor.getNumber(fileIndex);
        boolean isLabel = content == Content.LABELS || content == Content.CODES;
        boolean isNumber =
                isLabel ? Labels.isInExactIntegerRange(number) : Math.abs(number) <= SizeLimits.MAX_MAGNITUDE;
        if (!isNumber) {
            block[blockOffset++] = encodeText(cursor.getText(fileIndex), cursor);
        } else if (missingTokens.contains(number)) {
            block[blockOffset++] = encodeMissing(Labels.of(number), cursor);
        } else if (content == Content.CODES) {
            block[blockOffset++] = encodeText(formatCode(cursor.getText(fileIndex), number), cursor);
        } else {
            // Adding 0 turns -0 into 0.
            block[blockOffset++] = Double.doubleToRawLongBits(number + 0.0);
        }
        rowCount++;
    }

    private void addImage(GrayscaleImage image, RowCursor cursor) {
        images.add(image);
        pixelCount += image.pixels().length;
        rowCount++;
        if (pixelCount > SizeLimits.MAX_PIXEL_COUNT) {
            throw new InputException(
                    cursor.getLocation(),
                    "with this image the directory has more than %s pixels, counting at most %d a side; use fewer or smaller images"
                            .formatted(
                                    SizeLimits.formatCount(SizeLimits.MAX_PIXEL_COUNT),
                                    GrayscaleImage.MAX_SIDE_LENGTH));
        }
    }

    private long encodeText(String text, RowCursor cursor) {
        Integer code = codeByText.get(text);
        if (code == null) {
            if (missingTokens.contains(text)) {
                return encodeMissing(text, cursor);
            }
            if (texts.isEmpty()) {
                firstTextLocation = cursor.getLocation();
            }
            if (firstSeparatedNumberLocation.isEmpty() && TextPatterns.isSeparatedNumber(text)) {
                firstSeparatedNumberLocation = cursor.getLocation();
            }
            texts.add(text);
            lastNewTextRow = rowCount;
            code = texts.size();
            codeByText.put(text, code);
            textBytes += BYTES_PER_TEXT + 2L * text.length();
        }
        textCellCount++;
        return MISSING + code;
    }

    private long encodeMissing(String token, RowCursor cursor) {
        recordMatchedToken(token);
        if (missingCellCount++ == 0) {
            firstMissingLocation = cursor.getLocation();
        }
        return MISSING;
    }

    /** The index in {@link #texts} of a non-numeric cell; -1 if it is missing. */
    private static int decodeTextIndex(long cell) {
        return (int) (cell - MISSING) - 1;
    }

    private void recordMatchedToken(String token) {
        if (!token.isEmpty() && matchedTokens.size() < MAX_RECORDED_TOKENS) {
            matchedTokens.add(token);
        }
    }

    /** A numeric code as it is spelled, but independent of the file's decimal and thousands separators. */
    private static String formatCode(String text, double number) {
        String withPoint = text.replace(',', '.');
        return NumberParser.parse(withPoint) == number ? withPoint : Labels.of(number);
    }

    private long estimateBytes() {
        return (long) Long.BYTES * (rowCount + block.length - blockOffset)
                + textBytes
                + BYTES_PER_COLUMN
                + BYTES_PER_PIXEL * pixelCount;
    }

    public String getName() {
        return name;
    }

    public int getFileIndex() {
        return fileIndex;
    }

    public int getNumberCellCount() {
        return rowCount - textCellCount - missingCellCount;
    }

    public int getTextCellCount() {
        return textCellCount;
    }

    /** Whether every cell is missing. */
    public boolean isEmpty() {
        return rowCount == missingCellCount;
    }

    /** Whether reading stopped early; see {@link Content#IDENTIFIER}. */
    public boolean isAbandoned() {
        return content == Content.IDENTIFIER && texts.size() > MAX_IDENTIFIER_TEXTS;
    }

    /** The distinct texts, in order of appearance. */
    public List<String> getTexts() {
        return texts;
    }

    /** The distinct non-empty tokens that made a cell missing, in order of appearance. */
    public List<String> getMatchedTokens() {
        return List.copyOf(matchedTokens);
    }

    /** The text of the last cell, if no other row has it. */
    public Optional<String> findUniqueLastText() {
        return !texts.isEmpty() && lastNewTextRow == rowCount - 1 ? Optional.of(texts.getLast()) : Optional.empty();
    }

    public Optional<String> findFirstMissingLocation() {
        return missingCellCount == 0 ? Optional.empty() : Optional.of(firstMissingLocation);
    }

    /** One cell as text; empty if it is missing or was not read. */
    public String formatCell(int row) {
        int offset = row;
        for (long[] cells : blocks) {
            if (row < rowCount && offset < cells.length) {
                double number = Double.longBitsToDouble(cells[offset]);
                if (!Double.isNaN(number)) {
                    return Double.toString(number);
                }
                return cells[offset] == MISSING ? "" : texts.get(decodeTextIndex(cells[offset]));
            }
            offset -= cells.length;
        }
        return "";
    }

    /** Whether the column has at most {@code maxCount} distinct numbers. */
    public boolean hasFewDistinctNumbers(int maxCount) {
        Set<Long> distinct = new HashSet<>();
        int row = 0;
        for (long[] cells : blocks) {
            for (int i = 0; i < cells.length && row++ < rowCount; i++) {
                if (!Double.isNaN(Double.longBitsToDouble(cells[i]))
                        && distinct.add(cells[i])
                        && distinct.size() > maxCount) {
                    return false;
                }
            }
        }
        return true;
    }

    public boolean hasFraction() {
        // Unused cells are 0, and text cells are NaN.
        return blocks.stream()
                .flatMapToLong(Arrays::stream)
                .anyMatch(bits -> Math.abs(Double.longBitsToDouble(bits) % 1) > 0);
    }

    /** Whether text cells outnumber numeric cells, and have at least as many distinct values. */
    public boolean isText() {
        return textCellCount > getNumberCellCount() && hasFewDistinctNumbers(texts.size());
    }

    /** Whether the majority of cells are numbers with a unit or symbol. Discarding the text would lose the data. */
    public boolean hasDecoratedNumbers() {
        return textCellCount > getNumberCellCount() && TextPatterns.areDecoratedNumbers(texts);
    }

    /** See {@link Schema.Field#verbatimLabels}. A code that collides with no other is normalised, like any label. */
    public List<String> findVerbatimLabels() {
        Map<String, Long> spellingCounts = texts.stream()
                .filter(text -> content == Content.CODES && Labels.isInExactIntegerRange(NumberParser.parse(text)))
                .collect(Collectors.groupingBy(Labels::of, Collectors.counting()));
        return Labels.sortLabels(texts.stream()
                .filter(text -> MissingValueTokens.DEFAULT_TOKENS.contains(text)
                        || (spellingCounts.getOrDefault(Labels.of(text), 0L) > 1 && !text.equals(Labels.of(text))))
                .toList());
    }

    /**
     * Applies {@code non_numeric: missing}: every text cell becomes missing. Does nothing if the texts are numbers with
     * units, and throws if one is a number with another decimal separator.
     */
    public void discardTexts() {
        if (hasDecoratedNumbers()) {
            return;
        }
        for (String text : texts) {
            if (TextPatterns.isSeparatedNumber(text)) {
                throw createNonNumericError(text, "");
            }
        }
        for (long[] cells : blocks) {
            for (int i = 0; i < cells.length; i++) {
                cells[i] = Double.isNaN(Double.longBitsToDouble(cells[i])) ? MISSING : cells[i];
            }
        }
        texts.forEach(this::recordMatchedToken);
        missingCellCount += textCellCount;
        textCellCount = 0;
        texts.clear();
        codeByText.clear();
    }

    /** Empty unless the column holds images. */
    public Optional<Column> buildImages() {
        return images.isEmpty() ? Optional.empty() : Optional.of(new Column.Images(name, images));
    }

    /** Builds the column and releases the cells. A text cell is an error, whose message ends in {@code hintSuffix}. */
    public Column.Numeric buildNumeric(String hintSuffix) {
        if (!texts.isEmpty()) {
            throw createNonNumericError(hintSuffix);
        }
        double[] values = new double[rowCount];
        int row = 0;
        for (long[] cells : blocks) {
            for (int i = 0; i < cells.length && row < rowCount; i++) {
                values[row++] = Double.longBitsToDouble(cells[i]);
            }
        }
        blocks.clear();
        return new Column.Numeric(name, values, missingCellCount > 0);
    }

    /** Builds the column and releases the cells. {@code resolveLabel} maps each text to its level. */
    public Column.Categorical buildCategorical(UnaryOperator<String> resolveLabel) {
        List<String> labels = new ArrayList<>(texts);
        labels.replaceAll(resolveLabel);
        Map<Long, Integer> codeByNumber = new HashMap<>();
        int[] codes = new int[rowCount];
        int row = 0;
        for (long[] cells : blocks) {
            for (int i = 0; i < cells.length && row < rowCount; i++) {
                double number = Double.longBitsToDouble(cells[i]);
                codes[row++] = Double.isNaN(number)
                        ? decodeTextIndex(cells[i])
                        : codeByNumber.computeIfAbsent(cells[i], _ -> {
                            labels.add(Labels.of(number));
                            return labels.size() - 1;
                        });
            }
        }
        blocks.clear();
        codeByText.clear();
        return Column.Categorical.of(name, labels, codes);
    }

    /** The error for the first text cell of a numeric column. */
    public InputException createNonNumericError(String hintSuffix) {
        return createNonNumericError(texts.getFirst(), hintSuffix);
    }

    private InputException createNonNumericError(String text, String hintSuffix) {
        String reason = Math.abs(NumberParser.parse(text)) > SizeLimits.MAX_MAGNITUDE
                ? "is beyond the limit of 1e100"
                : "is not a number";
        return new InputException(
                text.equals(texts.getFirst()) ? firstTextLocation : firstSeparatedNumberLocation,
                "\"%s\" in the numeric column \"%s\" %s; %s%s"
                        .formatted(
                                DisplayFormats.truncateText(text, MAX_QUOTE_LENGTH),
                                name,
                                reason,
                                getHint(text),
                                hintSuffix));
    }

    private String getHint(String text) {
        if (TextPatterns.isSeparatedNumber(text)) {
            return "if it has decimal or thousands separators, set \"decimal: comma\" or \"decimal: point\"; or else correct it, set delimiter";
        }
        return hasDecoratedNumbers()
                ? "remove the units or symbols from the column"
                : "set \"non_numeric: missing\" to read all text in numeric columns as missing values; or else correct it, list it under missing_values";
    }
}
