package org.plastigrid.data.read.format;

import java.io.IOException;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.data.read.NumberParser;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.input.InputException;

/** The data rows of delimited text or a sheet. */
final class TabularCursor implements RowCursor {
    private static final Pattern GROUPED_NUMBER =
            Pattern.compile("([+-]?[1-9]\\d{0,2}([.,'\\h])\\d{3}(?:\\2\\d{3}){0,8})([.,]\\d*)?");

    private final RecordSource records;
    private final TableHeader header;
    private final TableSample sample;
    private final Iterator<RecordBuffer> sampleRows;
    private final Function<Character, FileSchema> schemaFactory;
    private final boolean allowsGrouping;
    private final int columnOffset;
    private final int fieldCount;
    private FileSchema schema;
    private char decimalSeparator;
    private boolean decimalSeparatorKnown;
    private RecordBuffer row;

    /**
     * @param records the rows after the sample of {@code header}
     * @param schemaFactory creates the schema for a decimal separator
     * @param decimalSeparator empty if the sample has none, so that the first one after it decides
     * @param allowsGrouping whether numbers may have thousands separators
     */
    TabularCursor(
            RecordSource records,
            TableHeader header,
            Function<Character, FileSchema> schemaFactory,
            Optional<Character> decimalSeparator,
            boolean allowsGrouping) {
        this.records = records;
        this.header = header;
        this.schemaFactory = schemaFactory;
        this.decimalSeparator = decimalSeparator.orElse('.');
        this.allowsGrouping = allowsGrouping;
        decimalSeparatorKnown = decimalSeparator.isPresent();
        sample = header.getSample();
        sampleRows = header.getDataRows().iterator();
        schema = schemaFactory.apply(this.decimalSeparator);
        columnOffset = header.getColumnOffset();
        fieldCount = columnOffset + schema.columns().size();
        row = sample.getRows().get(Math.max(0, header.getFirstDataRowIndex() - 1));
    }

    @Override
    public FileSchema getSchema() {
        return schema;
    }

    @Override
    public boolean next() throws IOException {
        RecordBuffer nextRow = sampleRows.hasNext() ? sampleRows.next() : records.next();
        if (nextRow == null) {
            return false;
        }
        row = nextRow;
        int actualCount = row.getFieldCount();
        if ((actualCount > fieldCount && row.getUsedFieldCount() > fieldCount)
                || (actualCount < fieldCount && !sample.isRagged())) {
            throw new InputException(
                    getLocation(),
                    "has " + actualCount + (actualCount == 1 ? " cell" : " cells") + ", but the table has " + fieldCount
                            + " columns when read as " + schema.description() + "; correct or remove this line"
                            + (sample.isRagged() ? "" : ", or set delimiter"));
        }
        for (int field = 0; field < columnOffset; field++) {
            if (!row.isEmpty(field)) {
                throw new InputException(
                        getLocation(), "has a value to the left of the table; remove it, or name its column");
            }
        }
        return true;
    }

    @Override
    public double getNumber(int column) {
        int field = columnOffset + column;
        if (!decimalSeparatorKnown && !sample.isTextColumn(field)) {
            detectDecimalSeparator(field);
        }
        double number = row.getNumber(field, decimalSeparator);
        return allowsGrouping && Double.isNaN(number) ? parseGroupedNumber(row.getText(field)) : number;
    }

    private void detectDecimalSeparator(int field) {
        if (row.indexOf(field, '.') >= 0) {
            decimalSeparatorKnown = !Double.isNaN(row.getNumber(field, '.'));
        } else if (row.indexOf(field, ',') >= 0
                && !Double.isNaN(row.getNumber(field, ','))
                && !CsvDialectDetector.mayGroupThousands(row.getText(field))) {
            decimalSeparator = ',';
            decimalSeparatorKnown = true;
            schema = schemaFactory.apply(decimalSeparator);
        }
    }

    private double parseGroupedNumber(String text) {
        Matcher matcher = GROUPED_NUMBER.matcher(text);
        if (!matcher.matches() || matcher.group(2).charAt(0) == decimalSeparator) {
            return Double.NaN;
        }
        char[] ungrouped = text.replace(matcher.group(2), "").toCharArray();
        return NumberParser.parse(ungrouped, 0, ungrouped.length, decimalSeparator);
    }

    @Override
    public String getText(int column) {
        return row.getText(columnOffset + column);
    }

    @Override
    public String getLocation() {
        return header.getLocation(row);
    }

    @Override
    public void close() throws IOException {
        records.close();
    }
}
