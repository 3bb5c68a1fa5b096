package org.plastigrid.spark.report.render;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.Flushable;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plastigrid.evaluation.Predictions;
import org.plastigrid.export.CsvFormat;
import org.plastigrid.export.PredictionColumns;
import org.plastigrid.spark.io.ParquetTableReader;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Run;

/** Renders result tables and test predictions as CSV. Text that a spreadsheet would evaluate is escaped. */
public final class CsvRenderer {
    private CsvRenderer() {}

    /** Writes all rows and columns of {@code parquetFile}, and flushes {@code out}. */
    static void writeTable(StoragePath parquetFile, Writer out) throws IOException {
        try (ParquetTableReader reader = new ParquetTableReader(parquetFile)) {
            List<String> names = List.copyOf(reader.getColumnTypes().keySet());
            CsvWriter csv = CsvFormat.createWriter(out);
            csv.writeRecord(names);
            reader.readRows(_ -> true)
                    .forEachRemaining(row -> csv.writeRecord(names.stream()
                            .map(name -> formatCell(row.find(name)))
                            .toList()));
            csv.flush();
        }
    }

    private static String formatCell(@Nullable Object value) {
        return switch (value) {
            case null -> "";
            case String text -> CsvFormat.escapeText(text);
            default -> value.toString();
        };
    }

    /** Streams the test predictions of an experiment's runs, one line for each run and row. */
    public static final class PredictionWriter implements Flushable {
        private final Experiment experiment;
        private final PredictionColumns columns;
        private final CsvWriter csv;

        /** Writes the header. */
        public PredictionWriter(Experiment experiment, Writer out) {
            this.experiment = experiment;
            columns = new PredictionColumns(
                    experiment.getDataset().getTask(), experiment.getDataset().getClasses());
            csv = CsvFormat.createWriter(out);
            csv.writeRecord(columns.createHeader("dataset", "config_id", "seed", "fold", "row", "actual"));
        }

        public void writeRun(Run run, Predictions predictions) {
            List<String> runCells = List.of(
                    CsvFormat.escapeText(experiment.getDataset().getName()),
                    experiment.computeConfigId(run.configuration()),
                    Long.toString(run.seed()),
                    Integer.toString(run.fold()));
            columns.forEachRow(predictions, runCells, csv::writeRecord);
        }

        @Override
        public void flush() throws IOException {
            csv.flush();
        }
    }
}
