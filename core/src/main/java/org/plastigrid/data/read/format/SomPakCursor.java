package org.plastigrid.data.read.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.DataFormats;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.data.read.NumberParser;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.data.read.ValidatingReader;

/** The format of SOM_PAK and LVQ_PAK: the dimension, then on each line that many values and an optional label. */
final class SomPakCursor implements RowCursor {
    private static final Pattern FIRST_LINE = Pattern.compile("\\s*\\d{1,9}(\\s+(lvq|hexa|rect)\\b.*|\\s*)");

    private final WhitespaceTokenizer tokenizer;
    private final FileSchema schema;
    private final int dimension;
    private RecordBuffer row = new RecordBuffer();

    SomPakCursor(DataFile file) throws IOException {
        ValidatingReader text = file.getText();
        // Labels are optional on each line, so unless the first lines have one, the whole file must be scanned.
        boolean labelled = hasLabel(WhitespaceTokenizer.ofHead(text, WhitespaceTokenizer.Syntax.SOM_PAK));
        ValidatingReader data = text;
        if (!labelled) {
            try (WhitespaceTokenizer firstPass =
                    new WhitespaceTokenizer(text, text.getLocation(), WhitespaceTokenizer.Syntax.SOM_PAK)) {
                labelled = hasLabel(firstPass);
            }
            data = file.reopenText();
            if (!data.getHead().equals(text.getHead())) {
                data.close();
                throw DataFormats.createChangedFileError(text.getLocation());
            }
        }
        tokenizer = new WhitespaceTokenizer(data, text.getLocation(), WhitespaceTokenizer.Syntax.SOM_PAK);
        dimension = readDimension(tokenizer);
        List<FileSchema.ColumnHeader> columns = new ArrayList<>(
                Collections.nCopies(dimension, new FileSchema.ColumnHeader("", FileSchema.DeclaredType.NUMERIC)));
        if (labelled) {
            columns.add(new FileSchema.ColumnHeader("label", FileSchema.DeclaredType.CATEGORICAL));
        }
        schema = new FileSchema(
                "SOM_PAK or LVQ_PAK data",
                columns,
                false,
                labelled ? dimension : -1,
                FileSchema.RowStructure.LABELLED,
                List.of());
    }

    /** Whether the first line is a dimension of at least 2, and the next row has that many values. */
    static boolean matchesHead(ValidatingReader text) throws IOException {
        WhitespaceTokenizer head = WhitespaceTokenizer.ofHead(text, WhitespaceTokenizer.Syntax.SOM_PAK);
        RecordBuffer line = head.next();
        if (line == null || !FIRST_LINE.matcher(head.getRawLine()).matches()) {
            return false;
        }
        int dimension = Integer.parseInt(line.getText(0));
        line = head.next();
        return line != null
                && dimension > 1
                && line.getFieldCount() >= dimension
                && !(line.isNumber(dimension) && line.isNumber(dimension + 1));
    }

    private static int readDimension(WhitespaceTokenizer tokenizer) throws IOException {
        RecordBuffer line = tokenizer.next();
        if (line == null || !FIRST_LINE.matcher(tokenizer.getRawLine()).matches() || line.getNumber(0, '.') == 0) {
            throw tokenizer.createError(
                    "a SOM_PAK file starts with its number of values per row; add that line, or set format");
        }
        int dimension = Integer.parseInt(line.getText(0));
        SizeLimits.checkColumnCount(dimension, tokenizer.getLocation());
        return dimension;
    }

    private static boolean hasLabel(WhitespaceTokenizer tokenizer) throws IOException {
        int dimension = readDimension(tokenizer);
        long rowCount = 0;
        for (RecordBuffer line = tokenizer.next(); line != null; line = tokenizer.next()) {
            if (!line.isEmpty(dimension)) {
                return true;
            }
            if (SizeLimits.isTooLarge(++rowCount, dimension)) {
                SizeLimits.checkSize(rowCount, dimension, tokenizer.getLocation());
            }
        }
        return false;
    }

    /** No model supports row weights or fixed units, and ignoring them would train a different map than SOM_PAK. */
    private void checkQualifiers(RecordBuffer line) {
        for (int field = dimension; field < line.getFieldCount(); field++) {
            String token = line.getText(field);
            if (token.startsWith("weight=") || token.startsWith("fixed=")) {
                throw tokenizer.createError(
                        "\"" + token + "\": SOM_PAK's qualifiers weight= and fixed= are not supported; remove them"
                                + " to train on unweighted rows with no fixed units");
            }
        }
    }

    @Override
    public FileSchema getSchema() {
        return schema;
    }

    @Override
    public boolean next() throws IOException {
        RecordBuffer next = tokenizer.next();
        if (next != null && next.getFieldCount() < dimension) {
            throw tokenizer.createError("has " + next.getFieldCount() + " values, but the first line declares "
                    + dimension + "; write x for a missing value");
        }
        row = next == null ? row : next;
        checkQualifiers(row);
        return next != null;
    }

    @Override
    public double getNumber(int column) {
        return column < dimension ? row.getNumber(column, '.') : NumberParser.parse(getText(column));
    }

    @Override
    public String getText(int column) {
        if (column == dimension) {
            return row.getText(dimension);
        }
        return row.getText(column).equals("x") ? "" : row.getText(column);
    }

    @Override
    public String getLocation() {
        return tokenizer.getLocation();
    }

    @Override
    public void close() throws IOException {
        tokenizer.close();
    }
}
