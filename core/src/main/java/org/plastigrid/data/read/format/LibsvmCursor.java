package org.plastigrid.data.read.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.DataFormats;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.data.read.ValidatingReader;

/** LIBSVM's sparse format: a label, then {@code index:value} pairs. It is read twice, since nothing declares its width. */
final class LibsvmCursor implements RowCursor {
    private static final Pattern PAIR = Pattern.compile("(\\d+|qid):[^:,;]+");
    private static final int OMITTED = -1;

    private final WhitespaceTokenizer tokenizer;
    private final FileSchema schema;
    private final int firstIndex;
    private final int[] fieldByColumn;
    private long remainingRowCount;
    private RecordBuffer row = new RecordBuffer();

    LibsvmCursor(DataFile file) throws IOException {
        ValidatingReader text = file.getText();
        int minIndex = 1;
        int maxIndex = 0;
        try (WhitespaceTokenizer first =
                new WhitespaceTokenizer(text, text.getLocation(), WhitespaceTokenizer.Syntax.LIBSVM)) {
            for (RecordBuffer line = first.next(); line != null; line = first.next()) {
                for (int field = findFirstPair(line); field < line.getFieldCount(); field++) {
                    int index = parseIndex(first, line, field);
                    minIndex = Math.min(minIndex, index);
                    maxIndex = Math.max(maxIndex, index);
                }
                if (SizeLimits.isTooLarge(++remainingRowCount, maxIndex)) {
                    SizeLimits.checkSize(remainingRowCount, maxIndex, first.getLocation());
                }
            }
        }
        firstIndex = minIndex;
        List<FileSchema.ColumnHeader> columns =
                new ArrayList<>(List.of(new FileSchema.ColumnHeader("label", FileSchema.DeclaredType.UNDECLARED)));
        for (int index = minIndex; index <= maxIndex; index++) {
            columns.add(new FileSchema.ColumnHeader(
                    FileSchema.getSparseColumnName(index), FileSchema.DeclaredType.NUMERIC));
        }
        schema = new FileSchema("LIBSVM", columns, false, 0, FileSchema.RowStructure.SPARSE, List.of());
        fieldByColumn = new int[columns.size()];
        tokenizer = new WhitespaceTokenizer(file.reopenText(), text.getLocation(), WhitespaceTokenizer.Syntax.LIBSVM);
    }

    /** Whether most of the first lines are pairs after a label. */
    static boolean matchesHead(ValidatingReader text) throws IOException {
        if (!text.getHead().contains(":")) {
            return false;
        }
        WhitespaceTokenizer head = WhitespaceTokenizer.ofHead(text, WhitespaceTokenizer.Syntax.LIBSVM);
        int validMinusInvalid = 0;
        for (RecordBuffer line = head.next(); line != null; line = head.next()) {
            List<String> pairs = line.getFields().subList(1, line.getFieldCount());
            validMinusInvalid += pairs.isEmpty()
                    ? 0
                    : pairs.stream().allMatch(pair -> PAIR.matcher(pair).matches()) ? 1 : -1;
        }
        return validMinusInvalid > 0;
    }

    /** The label may be absent, and SVMlight's query id may follow it. */
    private static int findFirstPair(RecordBuffer line) {
        int first = line.indexOf(0, ':') >= 0 ? 0 : 1;
        return line.indexOf(first, 'q') == 0 && line.getText(first).startsWith("qid:") ? first + 1 : first;
    }

    private static int parseIndex(WhitespaceTokenizer tokenizer, RecordBuffer line, int field) {
        int colon = line.indexOf(field, ':');
        double index = colon < 0 ? Double.NaN : line.getNumber(field, 0, colon);
        if (!(index >= 0 && index == Math.rint(index)) || colon + 1 == line.getLength(field)) {
            throw tokenizer.createError(
                    "\"" + line.getText(field) + "\" is not of the form index:value; correct it, or set format");
        }
        if (index > SizeLimits.MAX_COLUMN_COUNT) {
            SizeLimits.checkColumnCount((long) index, tokenizer.getLocation());
        }
        return (int) index;
    }

    @Override
    public FileSchema getSchema() {
        return schema;
    }

    @Override
    public boolean next() throws IOException {
        RecordBuffer next = tokenizer.next();
        if ((next == null) != (remainingRowCount == 0)) {
            throw DataFormats.createChangedFileError(getLocation());
        }
        if (next == null) {
            return false;
        }
        remainingRowCount--;
        row = next;
        Arrays.fill(fieldByColumn, OMITTED);
        for (int field = findFirstPair(row); field < row.getFieldCount(); field++) {
            int index = parseIndex(tokenizer, row, field);
            int column = index - firstIndex + 1;
            if (column < 1 || column >= fieldByColumn.length) {
                throw DataFormats.createChangedFileError(getLocation());
            }
            if (fieldByColumn[column] != OMITTED) {
                throw tokenizer.createError("has the index " + index + " twice; remove one");
            }
            fieldByColumn[column] = field;
        }
        return true;
    }

    @Override
    public double getNumber(int column) {
        if (column == 0) {
            return row.getNumber(0, '.');
        }
        int field = fieldByColumn[column];
        return field == OMITTED ? 0 : row.getNumber(field, row.indexOf(field, ':') + 1, row.getLength(field));
    }

    @Override
    public String getText(int column) {
        if (column == 0) {
            String label = findFirstPair(row) == 0 ? "" : row.getText(0);
            if (label.contains(",")) {
                throw tokenizer.createError(
                        "\"" + label + "\" lists several labels, and multi-label LIBSVM files are not supported;"
                                + " write one label in each row");
            }
            return label;
        }
        int field = fieldByColumn[column];
        return field == OMITTED ? "0" : row.getText(field).substring(row.indexOf(field, ':') + 1);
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
