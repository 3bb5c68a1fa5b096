package org.plastigrid.data.read.format;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.Reader;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.input.InputException;
import org.plastigrid.input.IoErrors;

/** Splits records at a delimiter, with the quoting of RFC 4180. */
final class CsvRecordSource implements RecordSource {
    private final String file;
    private final RecordBuffer buffer = new RecordBuffer();
    private final CsvReader<RecordBuffer> reader;
    private final Iterator<RecordBuffer> records;

    /** @param hasSpacesOutsideQuotes whether spaces may surround a quoted field, which requires a slower parser */
    CsvRecordSource(Reader text, String file, char delimiter, boolean hasSpacesOutsideQuotes) {
        this.file = file;
        reader = CsvReader.builder()
                .fieldSeparator(delimiter)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(hasSpacesOutsideQuotes)
                .maxBufferSize(2 * SizeLimits.MAX_LINE_LENGTH)
                .build(new FieldHandler(), text);
        records = reader.iterator();
    }

    @Override
    public @Nullable RecordBuffer next() {
        try {
            for (int skippedCount = 0; records.hasNext(); skippedCount++) {
                SizeLimits.checkSkippedRowCount(skippedCount, file, buffer.getLineNumber());
                if (!records.next().isBlank()) {
                    return buffer;
                }
            }
            return null;
        } catch (CsvParseException e) {
            throw IoErrors.createParseError(
                    buffer.getLocation(file),
                    "a quoted cell in this row is not closed, or has text after its closing quote; correct the quotes",
                    e);
        }
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    /** Copies the fields as characters, since a string for each would double the parsing time. */
    private final class FieldHandler extends AbstractBaseCsvCallbackHandler<RecordBuffer> {
        private int characterCount;

        @Override
        protected void handleBegin(long lineNumber) {
            buffer.reset(lineNumber);
            characterCount = 0;
        }

        @Override
        protected void handleField(int index, char[] text, int offset, int length, boolean quoted) {
            // Quoted line breaks let one record exceed the line length that the reader checks.
            characterCount += length + 1;
            if (characterCount > SizeLimits.MAX_LINE_LENGTH) {
                throw new InputException(
                        buffer.getLocation(file),
                        "a row has at most " + SizeLimits.formatCount(SizeLimits.MAX_LINE_LENGTH)
                                + " characters; check its quotes");
            }
            buffer.addField(text, offset, offset + length);
        }

        @Override
        protected RecordBuffer buildRecord() {
            return buffer;
        }
    }
}
