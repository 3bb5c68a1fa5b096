package org.plastigrid.data.read.format;

import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.DataFormat;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.data.read.TextDialect;
import org.plastigrid.data.read.ValidatingReader;
import org.plastigrid.input.InputException;

/** Delimited text: any file that no other format matches. */
public final class DelimitedFormat implements DataFormat {
    private static final Pattern SPACE_OUTSIDE_QUOTE = Pattern.compile("[,;|\t] +\"|\" +[,;|\t\r\n]");

    @Override
    public Precedence getPrecedence() {
        return Precedence.FALLBACK;
    }

    @Override
    public List<String> getNames() {
        return List.of("csv");
    }

    @Override
    public boolean matches(DataFile file) {
        return true;
    }

    @Override
    public boolean supportsTranspose() {
        return true;
    }

    @Override
    public RowCursor open(DataFile file) throws IOException {
        char delimiter = selectDelimiter(file);
        RecordSource records = openRecords(file.getText(), file.getText(), delimiter);
        if (delimiter == '\t') {
            records = new TabMergingRecordSource(records, file.getLocation());
        }
        Optional<Boolean> hasHeader = file.getOptions().header();
        if (file.isTransposed()) {
            TransposedRecordSource columns = new TransposedRecordSource(records, file, false);
            return openTable(columns, file, delimiter, hasHeader, "transposed ", columns.getNotes());
        }
        return openTable(records, file, delimiter, hasHeader, "", List.of());
    }

    /** Opens the part files of {@code directory} as one table, with the delimiter and header of {@code samplePart}. */
    static RowCursor openParts(DataFile directory, DataFile samplePart) throws IOException {
        char delimiter = selectDelimiter(samplePart);
        List<RecordBuffer> sampleRows =
                TableSample.readRows(openRecords(samplePart.getText(), samplePart.getText(), delimiter));
        TableHeader header =
                new TableHeader(sampleRows, samplePart, samplePart.getOptions().header(), false);
        if (header.getTitleRowCount() > 0) {
            throw new InputException(
                    header.getLocation(sampleRows.getFirst()),
                    "a part file must start with the header or a row of data; remove the lines above the table");
        }
        int partCount = directory.getParts().size();
        String descriptionPrefix = partCount + (partCount == 1 ? " part file of " : " part files of ");
        RecordSource records = new PartFileRecordSource(directory, delimiter, header.isPresent());
        try {
            return openTable(
                    records, directory, delimiter, Optional.of(header.isPresent()), descriptionPrefix, List.of());
        } catch (IOException | RuntimeException e) {
            records.close();
            throw e;
        }
    }

    /** Splits {@code reader}, which is {@code text} or its head. */
    static RecordSource openRecords(Reader reader, ValidatingReader text, char delimiter) {
        if (delimiter == ' ') {
            return new WhitespaceTokenizer(reader, text.getLocation(), WhitespaceTokenizer.Syntax.TABLE);
        }
        String head = text.getHead();
        boolean hasSpacesOutsideQuotes =
                head.contains("\"") && SPACE_OUTSIDE_QUOTE.matcher(head).find();
        return new CsvRecordSource(reader, text.getLocation(), delimiter, hasSpacesOutsideQuotes);
    }

    private static char selectDelimiter(DataFile file) throws IOException {
        Optional<Character> delimiter = file.getOptions().delimiter();
        return delimiter.isPresent() ? delimiter.get() : CsvDialectDetector.detectDelimiter(file.getText());
    }

    private static RowCursor openTable(
            RecordSource records,
            DataFile file,
            char delimiter,
            Optional<Boolean> hasHeader,
            String descriptionPrefix,
            List<String> notes)
            throws IOException {
        List<RecordBuffer> sampleRows = TableSample.readRows(records);
        TableHeader header = new TableHeader(sampleRows, file, hasHeader, false);
        Function<Character, FileSchema> schemaFactory = decimalSeparator -> {
            TextDialect dialect = new TextDialect(delimiter, decimalSeparator == ',', header.isPresent());
            return header.createSchema(descriptionPrefix + dialect.describe(), notes, dialect.toOptions());
        };
        Optional<Character> declaredSeparator = file.getOptions().decimal();
        return new TabularCursor(
                records,
                header,
                schemaFactory,
                declaredSeparator.or(() -> CsvDialectDetector.detectDecimalSeparator(sampleRows)),
                declaredSeparator.isPresent());
    }
}
