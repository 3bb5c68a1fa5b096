package org.plastigrid.data.read.format;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.Row;
import org.jspecify.annotations.Nullable;
import org.plastigrid.input.InputException;
import org.plastigrid.input.IoErrors;

/** The rows of one sheet of an xlsx workbook, as text. The line number in messages is the sheet's row number. */
final class XlsxRecordSource implements RecordSource {
    private static final Pattern FORMAT_LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^\\]]*\\]|[\\\\_*].");
    private static final Pattern DATE_FORMAT = Pattern.compile("(?i)yy|dd|mmm|d.?m|m.?d");

    private final String file;
    private final XlsxArchive archive;
    private final Iterator<Row> rows;
    private final char decimalSeparator;
    private final Map<String, Boolean> isDateByFormat = new HashMap<>();
    private final RecordBuffer buffer = new RecordBuffer();

    XlsxRecordSource(String file, XlsxArchive archive, char decimalSeparator) throws IOException {
        this.file = file;
        this.archive = archive;
        this.decimalSeparator = decimalSeparator;
        rows = archive.sheet().openStream().iterator();
    }

    /** The library reports a corrupt workbook with any type of exception. */
    static InputException createParseError(String location, Exception cause) {
        String problem = "Unknown cell type : d".equals(cause.getMessage())
                ? "has a date cell stored as ISO 8601 text (cell type \"d\"), which is not supported; save the sheet as CSV,"
                        + " or as xlsx with dates as serial numbers, as Excel does by default"
                : "is not a readable xlsx workbook (" + IoErrors.describeParseFailure(cause)
                        + "); save it again, as xlsx or CSV";
        return IoErrors.createParseError(location, problem, cause);
    }

    @Override
    public @Nullable RecordBuffer next() {
        try {
            while (rows.hasNext()) {
                Row row = rows.next();
                buffer.reset(row.getRowNum());
                for (Cell cell : row) {
                    buffer.addField(cell == null ? "" : formatCell(cell));
                }
                if (!buffer.isBlank()) {
                    return buffer;
                }
            }
            return null;
        } catch (RuntimeException e) {
            throw createParseError(file + ":" + (buffer.getLineNumber() + 1), e);
        }
    }

    private String formatCell(Cell cell) {
        String rawValue = Objects.requireNonNullElse(cell.getRawValue(), "");
        if (cell.getValue() instanceof BigDecimal number) {
            // A date is stored as a day count, which would be read as a numeric input.
            return isDate(cell, number) ? formatDate(number) : rawValue.replace('.', decimalSeparator);
        }
        if (cell.getType() == CellType.FORMULA && cell.getValue() == null && rawValue.isEmpty()) {
            throw new InputException(
                    buffer.getLocation(file),
                    "the formula in cell " + cell.getAddress()
                            + " has no stored result; open the workbook and save it again");
        }
        if (cell.getType() == CellType.STRING && cell.getValue() == null && archive.lacksSharedStrings()) {
            throw new InputException(
                    buffer.getLocation(file),
                    "the text of cell " + cell.getAddress() + " is missing from the workbook; save or copy it again");
        }
        return cell.getValue() == null ? rawValue : cell.getValue().toString();
    }

    private String formatDate(BigDecimal days) {
        LocalDate epoch = archive.workbook().isDate1904() ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30);
        return epoch.plusDays((int) days.doubleValue()).toString();
    }

    private boolean isDate(Cell cell, BigDecimal days) {
        String format = cell.getDataFormatString();
        if (format == null) {
            // Some of these formats are times in some locales, and a time of day is a number under any format.
            Integer id = cell.getDataFormatId();
            return id != null && isLocaleDateFormat(id) && days.compareTo(BigDecimal.ONE) >= 0;
        }
        return isDateByFormat.computeIfAbsent(
                format,
                key -> DATE_FORMAT
                        .matcher(FORMAT_LITERALS.matcher(key).replaceAll(""))
                        .find());
    }

    /** The built-in formats of East Asian and Thai locales (ECMA-376, 18.8.30), for which the library has no pattern. */
    private static boolean isLocaleDateFormat(int id) {
        return (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 74) || id == 77 || id == 81;
    }

    @Override
    public void close() throws IOException {
        archive.workbook().close();
    }
}
