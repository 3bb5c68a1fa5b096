package org.plastigrid.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.Writer;
import org.plastigrid.data.read.NumberParser;

/** The CSV dialect and cell formats of all exports. */
public final class CsvFormat {
    private CsvFormat() {}

    /** Closing the result closes {@code out}; flush it instead to leave {@code out} open. */
    public static CsvWriter createWriter(Writer out) {
        return CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    }

    /** Prefixes {@code text} with an apostrophe if a spreadsheet would evaluate it as a formula. */
    public static String escapeText(String text) {
        String stripped = text.stripLeading();
        boolean hasFormulaPrefix = stripped.length() > 1 && "=+-@".indexOf(stripped.charAt(0)) >= 0;
        return hasFormulaPrefix && Double.isNaN(NumberParser.parse(stripped)) ? "'" + text : text;
    }

    /** Formats {@code number} so that it parses to the same value, or as an empty cell if it is not finite. */
    public static String formatNumber(double number) {
        return Double.isFinite(number) ? Double.toString(number) : "";
    }
}
