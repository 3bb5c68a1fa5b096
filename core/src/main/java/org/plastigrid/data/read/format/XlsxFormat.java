package org.plastigrid.data.read.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.DataFormat;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.data.read.TextDialect;
import org.plastigrid.input.InputException;

/** One sheet of an Excel workbook. */
public final class XlsxFormat implements DataFormat {
    /** A ZIP archive whose first entry is a part of a workbook. {@link ZipFormat} finds those with another order. */
    private static final Pattern SIGNATURE = Pattern.compile(
            ZipFormat.SIGNATURE + ".{26}(\\[Content_Types]\\.xml|_rels/|docProps/|xl/)", Pattern.DOTALL);

    @Override
    public Precedence getPrecedence() {
        return Precedence.SIGNATURE;
    }

    @Override
    public List<String> getNames() {
        return List.of("xlsx");
    }

    @Override
    public boolean matches(DataFile file) throws IOException {
        return SIGNATURE.matcher(file.getPrefix()).lookingAt();
    }

    @Override
    public boolean supportsTranspose() {
        return true;
    }

    @Override
    public RowCursor open(DataFile file) throws IOException {
        String location = file.getLocation();
        ReadOptions options = file.getOptions();
        char decimalSeparator = options.decimal().orElse('.');
        List<String> notes = new ArrayList<>();
        Sheet sheet;
        RecordSource records;
        try {
            XlsxArchive archive = XlsxArchive.open(
                    file,
                    workbook -> options.sheet().isPresent()
                            ? findSheet(workbook, options.sheet().get(), location)
                            : findDefaultSheet(workbook, location, notes));
            sheet = archive.sheet();
            records = new XlsxRecordSource(location, archive, decimalSeparator);
        } catch (IOException | RuntimeException e) {
            throw XlsxRecordSource.createParseError(location, e);
        }
        if (file.isTransposed()) {
            TransposedRecordSource columns = new TransposedRecordSource(records, file, true);
            notes.addAll(columns.getNotes());
            records = columns;
        }
        TableHeader header = new TableHeader(TableSample.readRows(records), file, options.header(), true);
        String description = (file.isTransposed() ? "the transposed" : "the") + " xlsx sheet \"" + sheet.getName()
                + "\"" + TextDialect.describeHeader(header.isPresent());
        FileSchema schema = header.createSchema(description, notes, ReadOptions.NONE);
        return new TabularCursor(
                records,
                header,
                _ -> schema,
                Optional.of(decimalSeparator),
                options.decimal().isPresent());
    }

    /** By name, or else by position from 1. */
    private static Sheet findSheet(ReadableWorkbook workbook, String name, String location) {
        List<String> names = workbook.getSheets().map(Sheet::getName).toList();
        return workbook.getSheets()
                .filter(sheet -> sheet.getName().strip().equalsIgnoreCase(name.strip()))
                .findFirst()
                .or(() -> name.matches("[1-9]\\d{0,3}")
                        ? workbook.getSheet(Integer.parseInt(name) - 1)
                        : Optional.empty())
                .orElseThrow(() -> new InputException(
                        location, "has no sheet \"" + name + "\"; " + InputException.suggestAlternatives(name, names)));
    }

    /** The first visible sheet with a table, so that a cover sheet is skipped. Adds a note if there are several. */
    private static Sheet findDefaultSheet(ReadableWorkbook workbook, String location, List<String> notes)
            throws IOException {
        List<Sheet> visibleSheets = workbook.getSheets()
                .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                .toList();
        if (visibleSheets.size() <= 1) {
            return visibleSheets.isEmpty() ? workbook.getFirstSheet() : visibleSheets.getFirst();
        }
        List<Sheet> tableSheets = new ArrayList<>();
        for (Sheet sheet : visibleSheets) {
            if (hasTable(sheet)) {
                tableSheets.add(sheet);
            }
        }
        if (tableSheets.size() > 1) {
            notes.add(tableSheets.size() + " sheets of " + location
                    + " hold tables, and the first was read; name another under sheet, such as \""
                    + tableSheets.get(1).getName() + "\"");
        }
        return (tableSheets.isEmpty() ? visibleSheets : tableSheets).getFirst();
    }

    /** Whether several of the first rows have several values. */
    private static boolean hasTable(Sheet sheet) throws IOException {
        try (Stream<Row> rows = sheet.openStream()) {
            return rows.limit(TableSample.MAX_ROW_COUNT)
                            .filter(row -> countValues(row) > 1)
                            .count()
                    > 1;
        }
    }

    private static long countValues(Row row) {
        return row.stream()
                .filter(cell -> cell != null && cell.getValue() != null)
                .count();
    }
}
