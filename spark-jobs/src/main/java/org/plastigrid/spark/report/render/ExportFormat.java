package org.plastigrid.spark.report.render;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.Stream;
import org.plastigrid.input.Keyed;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.spark.report.Report;

/** The values of {@code report --export}. */
public enum ExportFormat implements Keyed {
    CSV("csv"),
    LATEX("latex"),
    MARKDOWN("markdown");

    /** The text of a file, rendered on demand. */
    @FunctionalInterface
    public interface Content {
        /** Writes the text and flushes {@code out}. */
        void writeTo(Writer out) throws IOException;
    }

    /** One file of an export. */
    public record ExportFile(String name, Content content) {}

    private final String key;

    ExportFormat(String key) {
        this.key = key;
    }

    @Override
    public String getKey() {
        return key;
    }

    /**
     * Returns the export's tables. The first file is the main one, which also goes to standard output.
     *
     * @param resultDirectory contains the Parquet tables that {@code report} was created from
     */
    public List<ExportFile> listFiles(Report report, StoragePath resultDirectory) {
        return switch (this) {
            case CSV ->
                Stream.of("summary", "comparisons", "effects", "ranks")
                        .map(table -> createCsvFile(table, resultDirectory))
                        .toList();
            case LATEX -> List.of(createMarkupFile("tables.tex", MarkupFormat.LATEX, report));
            case MARKDOWN -> List.of(createMarkupFile("tables.md", MarkupFormat.MARKDOWN, report));
        };
    }

    private static ExportFile createCsvFile(String table, StoragePath resultDirectory) {
        StoragePath parquetFile = resultDirectory.resolve(table).resolve(table + ".parquet");
        return new ExportFile(table + ".csv", out -> CsvRenderer.writeTable(parquetFile, out));
    }

    private static ExportFile createMarkupFile(String name, MarkupFormat format, Report report) {
        return new ExportFile(name, out -> {
            out.write(format.render(report));
            out.flush();
        });
    }
}
