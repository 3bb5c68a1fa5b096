package org.plastigrid.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.plastigrid.data.Dataset;
import org.plastigrid.study.Replay;

/** Writes a replay's learning curve and predictions as CSV. Streams are left open. */
public final class ReplayCsvWriter {
    private ReplayCsvWriter() {}

    public static void writeCurve(Replay replay, OutputStream out) throws IOException {
        CsvWriter csv = CsvFormat.createWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        csv.writeRecord("epoch", "train_mse", "validation_mse", "test_mse");
        for (Replay.Point point : replay.curve()) {
            csv.writeRecord(
                    Integer.toString(point.epoch()),
                    CsvFormat.formatNumber(point.training().orElse(Double.NaN)),
                    CsvFormat.formatNumber(point.validation().orElse(Double.NaN)),
                    CsvFormat.formatNumber(point.test().orElse(Double.NaN)));
        }
        csv.flush();
    }

    /** Writes the test rows, the training rows and any external rows, in that order. */
    public static void writePredictions(Replay replay, Dataset dataset, OutputStream out) throws IOException {
        PredictionColumns columns = new PredictionColumns(dataset.getTask(), dataset.getClasses());
        CsvWriter csv = CsvFormat.createWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        csv.writeRecord(columns.createHeader("set", "row", "actual"));
        replay.testPredictions().ifPresent(rows -> columns.forEachRow(rows, List.of("test"), csv::writeRecord));
        replay.getTrainingPredictions()
                .ifPresent(rows -> columns.forEachRow(rows, List.of("training"), csv::writeRecord));
        replay.getExternalPredictions()
                .ifPresent(rows -> columns.forEachRow(rows, List.of("external"), csv::writeRecord));
        csv.flush();
    }
}
