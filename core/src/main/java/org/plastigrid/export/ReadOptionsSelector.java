package org.plastigrid.export;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.plastigrid.data.Schema;
import org.plastigrid.data.TableReader;
import org.plastigrid.data.read.DataFormats;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.input.InputException;
import org.plastigrid.input.IoErrors;
import org.plastigrid.input.Source;

/**
 * Selects the options with which a file to predict is read.
 *
 * <ol>
 *   <li>Keep the {@link ReadOptionsCandidates} under which the file opens.
 *   <li>If several remain, scan the file with each, and select the one with the most valid cells.
 *   <li>Reject the file if an equally plausible candidate gives other values, or if its first row may be a header.
 * </ol>
 */
final class ReadOptionsSelector {
    private final SavedModel saved;
    private final Source data;
    private final ReadOptionsCandidates candidates;
    private final Map<ReadOptions, InputException> errorsByOptions = new LinkedHashMap<>();

    private ReadOptionsSelector(SavedModel saved, Source data, ReadOptions overrides) {
        this.saved = saved;
        this.data = data;
        candidates = new ReadOptionsCandidates(saved, data, overrides);
    }

    /** Each key of {@code overrides} replaces that key in every candidate. */
    static TableReader openReader(SavedModel saved, Source data, ReadOptions overrides) {
        ReadOptions training = saved.readOptions().mergeOptions();
        try {
            if (!ReadOptionsCandidates.hasSyntaxOption(training) || !data.exists()) {
                return TableReader.open(data, overrides.withFallback(training), saved.schema());
            }
            if (data.isDirectory() || data.getSize() > 0) {
                return new ReadOptionsSelector(saved, data, overrides).openSelected();
            }
            // A pipe has size 0, and can be read only once.
            try (SpooledSource spooled = SpooledSource.of(data)) {
                return new ReadOptionsSelector(saved, spooled, overrides).openSelected();
            }
        } catch (IOException e) {
            throw IoErrors.createReadError(data.getLocation(), e);
        }
    }

    private TableReader openSelected() throws IOException {
        List<ReadOptions> openable =
                candidates.listOptions().stream().filter(this::canOpen).toList();
        ReadOptions selected = openable.size() == 1 ? openable.getFirst() : selectByScan(openable);
        if (isHeaderAmbiguous(selected)) {
            throw new InputException(
                    data.getLocation(),
                    "the first line can be a header or a row of data; choose with --set header=true or --set header=false");
        }
        return TableReader.open(data, selected, saved.schema());
    }

    private boolean canOpen(ReadOptions options) {
        try (TableReader _ = TableReader.open(data, options, saved.schema())) {
            return true;
        } catch (InputException e) {
            errorsByOptions.put(options, e);
            return false;
        }
    }

    private ReadOptions selectByScan(List<ReadOptions> openable) {
        List<FileScan> scans = new ArrayList<>();
        for (ReadOptions options : openable) {
            try {
                scans.add(FileScan.of(saved, data, options));
            } catch (InputException e) {
                errorsByOptions.put(options, e);
            }
        }
        if (scans.isEmpty()) {
            throw new InputException(errorsByOptions.entrySet().stream()
                    .map(error -> error.getValue().getMessage() + " (read with " + formatOptions(error.getKey()) + ")")
                    .collect(Collectors.joining("\n")));
        }
        FileScan best = Collections.max(scans, FileScan.BY_VALIDITY);
        for (FileScan other : scans) {
            if (isEquallyPlausible(other, best)) {
                requireEqualValues(best, other);
            }
        }
        return best.options();
    }

    private boolean isEquallyPlausible(FileScan other, FileScan best) {
        // The two orientations give the model different numbers of cells, so their valid counts are not comparable.
        // Column names, if the model has them, identify the orientation.
        if (other.isTransposed() != best.isTransposed() && !saved.schema().hasColumnNames()) {
            // The training file's orientation is preferred, so the other must be valid in as large a fraction of its
            // cells.
            return other.rowCount() > 0
                    && (other.isTransposed()
                            ? other.countInvalidCells() <= best.countInvalidCells()
                            : other.computeValidFraction() >= best.computeValidFraction());
        }
        // A delimiter that is detected in this file alone does not compete with the training file's.
        return FileScan.BY_VALIDITY.compare(best, other) == 0
                && (other.options().delimiter().isPresent()
                        || best.options().delimiter().isEmpty());
    }

    private void requireEqualValues(FileScan best, FileScan other) {
        Optional<String> column = best.findDifferingColumn(other);
        if (column.isPresent()) {
            String hint = best.isTransposed() == other.isTransposed()
                    ? "--set, as in --set decimal=point or --set decimal=comma"
                    : "--set transpose=true or --set transpose=false";
            throw new InputException(
                    data.getLocation(),
                    "column \"%s\" is valid both with %s and with %s, but its values differ; choose with %s"
                            .formatted(
                                    column.get(), formatOptions(best.options()), formatOptions(other.options()), hint));
        }
    }

    /** A header of numbers is also a valid row, so the count of valid cells does not reveal it. */
    private boolean isHeaderAmbiguous(ReadOptions selected) throws IOException {
        if (candidates.overrides().header().isPresent()
                || !selected.header().equals(Optional.of(false))
                || saved.schema().getFields(Schema.Role.INPUT).stream().allMatch(Schema.Field::categorical)
                || candidates.isDetectedAsHeaderless(selected)) {
            return false;
        }
        // A study declares the header where detection fails, so then only the default header of pandas is ambiguous.
        return saved.readOptions().declared().header().isEmpty() || startsWithColumnIndexes(selected);
    }

    private boolean startsWithColumnIndexes(ReadOptions options) throws IOException {
        try (RowCursor cursor = DataFormats.open(data, options)) {
            return cursor.next()
                    && IntStream.range(0, cursor.getSchema().columns().size())
                            .allMatch(column -> cursor.getText(column).equals(Integer.toString(column)));
        }
    }

    private static String formatOptions(ReadOptions options) {
        Map<String, Object> keys = new LinkedHashMap<>(options.toMap());
        keys.keySet().removeAll(ReadOptionsCandidates.VALUE_KEYS);
        return keys.isEmpty()
                ? "the default options"
                : DtoJson.GSON.toJsonTree(keys).toString();
    }
}
