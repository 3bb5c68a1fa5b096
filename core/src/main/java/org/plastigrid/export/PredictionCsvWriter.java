package org.plastigrid.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plastigrid.data.Column;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.Table;
import org.plastigrid.data.TableReader;
import org.plastigrid.data.Task;
import org.plastigrid.data.UnseenCategories;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.evaluation.MetricValues;
import org.plastigrid.input.Source;
import org.plastigrid.model.CodebookModel;
import org.plastigrid.preprocess.CategoryEncoding;
import org.plastigrid.preprocess.ColumnEncoding;

/** Predicts a data file in batches, and writes one CSV line per row. */
public final class PredictionCsvWriter {
    private static final int CELLS_PER_BATCH = 1 << 17;
    private static final int MIN_BATCH_SIZE = 64;
    private static final int IMAGES_PER_BATCH = 128;

    private final SavedModel saved;
    private final PredictionColumns columns;
    private final List<String> header;
    private final UnseenCategories unseenCategories;
    private long overflowRowCount;

    private PredictionCsvWriter(SavedModel saved, Source data) {
        unseenCategories = new UnseenCategories(data.getName());
        this.saved = saved;
        columns = new PredictionColumns(saved.shape().task(), saved.classes());
        header = columns.createHeader();
        if (saved.model() instanceof CodebookModel codebook) {
            header.addAll(BestMatchingUnitColumns.createHeader(codebook));
        }
    }

    /** Returns warnings about unseen categories and overflowing rows. Leaves {@code out} open. */
    public static List<String> write(SavedModel saved, Source data, ReadOptions options, Writer out)
            throws IOException {
        PredictionCsvWriter writer = new PredictionCsvWriter(saved, data);
        boolean hasImages = saved.shape().inputKind() == DatasetShape.InputKind.IMAGES;
        int batchSize =
                hasImages ? IMAGES_PER_BATCH : Math.max(MIN_BATCH_SIZE, CELLS_PER_BATCH / computeMaxRowWidth(saved));
        try (TableReader reader = saved.open(data, options)) {
            // The first batch is read before the header is written, so that an invalid file produces no output.
            Optional<Table> table = reader.next(batchSize);
            CsvWriter csv = CsvFormat.createWriter(out);
            csv.writeRecord(
                    Stream.concat(writer.header.stream(), Stream.of("file").filter(_ -> hasImages))
                            .toList());
            for (; table.isPresent(); table = reader.next(batchSize)) {
                writer.writeBatch(table.get(), csv);
                csv.flush();
            }
            csv.flush();
        }
        return writer.formatWarnings();
    }

    /** The column count of the widest matrix that is allocated for a batch. An RBF network's has one for each unit. */
    private static int computeMaxRowWidth(SavedModel saved) {
        return IntStream.of(
                        saved.schema().fields().size(),
                        saved.preprocessing().encodings().stream()
                                .mapToInt(ColumnEncoding::getWidth)
                                .sum(),
                        saved.classes().size(),
                        saved.configuration().values().get("prototypes") instanceof Integer unitCount ? unitCount : 0)
                .max()
                .orElseThrow();
    }

    private void writeBatch(Table table, CsvWriter csv) {
        countUnseenCategories(table);
        Matrix inputs = saved.preprocessing().transform(table);
        Matrix outputs = saved.model().predict(inputs);
        ObjIntConsumer<String[]> unitCellFiller = saved.model() instanceof CodebookModel codebook
                ? new BestMatchingUnitColumns(
                        codebook,
                        codebook.findBestMatchingUnits(inputs),
                        1 + saved.classes().size())::fillCells
                : (_, _) -> {};
        String[] cells = new String[header.size()];
        for (int row = 0; row < outputs.rows(); row++) {
            if (isFinite(outputs, row)) {
                double predicted = saved.shape().task() == Task.CLASSIFICATION
                        ? MetricValues.predictClass(outputs, row)
                        : saved.preprocessing().targetScale().unscaleOutput(outputs.get(row, 0));
                columns.fillCells(cells, 0, predicted, outputs, row);
                unitCellFiller.accept(cells, row);
            } else {
                // Not empty, because readers skip a line that has one empty cell.
                Arrays.fill(cells, "NA");
                overflowRowCount++;
            }
            if (table.columns().getFirst() instanceof Column.Images images) {
                csv.writeRecord(Stream.concat(
                                Stream.of(cells),
                                Stream.of(CsvFormat.escapeText(
                                        images.images().get(row).file())))
                        .toList());
            } else {
                csv.writeRecord(cells);
            }
        }
    }

    private static boolean isFinite(Matrix outputs, int row) {
        for (int column = 0; column < outputs.columns(); column++) {
            if (!Float.isFinite(outputs.get(row, column))) {
                return false;
            }
        }
        return true;
    }

    private void countUnseenCategories(Table table) {
        for (ColumnEncoding encoding : saved.preprocessing().encodings()) {
            if (encoding instanceof CategoryEncoding categories
                    && table.column(encoding.column()) instanceof Column.Categorical column) {
                unseenCategories.addBatch(column, categories.levels());
            }
        }
    }

    private List<String> formatWarnings() {
        List<String> warnings = new ArrayList<>(unseenCategories.formatNotes());
        if (overflowRowCount > 0) {
            warnings.add(
                    overflowRowCount
                            + " of the rows are so far outside the training data that the outputs overflow; their cells are NA");
        }
        return warnings;
    }
}
