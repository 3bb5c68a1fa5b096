package org.plastigrid.data.read.format;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.PartFile;
import org.plastigrid.data.read.ValidatingReader;
import org.plastigrid.input.InputException;

/** The rows of a directory's part files in sequence, with the header once and the partition values as last fields. */
final class PartFileRecordSource implements RecordSource {
    private final DataFile directory;
    private final Iterator<PartFile> parts;
    private final char delimiter;
    private final boolean hasHeader;
    private final PartFile firstPart;
    private PartFile part;
    private @Nullable RecordSource records;
    private @Nullable List<String> header;
    private boolean atPartStart;

    PartFileRecordSource(DataFile directory, char delimiter, boolean hasHeader) throws IOException {
        this.directory = directory;
        this.delimiter = delimiter;
        this.hasHeader = hasHeader;
        parts = directory.getParts().iterator();
        firstPart = directory.getParts().getFirst();
        part = firstPart;
    }

    @Override
    public @Nullable RecordBuffer next() throws IOException {
        while (true) {
            RecordBuffer record = records == null ? null : records.next();
            if (record == null) {
                if (!parts.hasNext()) {
                    return null;
                }
                openNextPart();
                continue;
            }
            record.setFile(part.file().getLocation());
            boolean isHeader = hasHeader && atPartStart;
            atPartStart = false;
            (isHeader ? part.partition().keySet() : part.partition().values()).forEach(record::addField);
            if (!isHeader) {
                return record;
            }
            if (header == null) {
                header = record.getFields();
                return record;
            }
            if (!header.equals(record.getFields())) {
                throw new InputException(
                        record.getLocation(part.file().getLocation()),
                        "differs from the header of the first part file; start every part with the same header");
            }
        }
    }

    private void openNextPart() throws IOException {
        close();
        part = parts.next();
        if (!List.copyOf(part.partition().keySet())
                .equals(List.copyOf(firstPart.partition().keySet()))) {
            throw new InputException(
                    part.file().getLocation(),
                    "has different partition keys than " + firstPart.file().getLocation()
                            + "; keep one table in each directory");
        }
        ValidatingReader text = directory.withSource(part.file()).reopenText();
        records = DelimitedFormat.openRecords(text, text, delimiter);
        atPartStart = true;
    }

    @Override
    public void close() throws IOException {
        if (records != null) {
            records.close();
            records = null;
        }
    }
}
