package org.plastigrid.export;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.plastigrid.data.read.DataFormats;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;

/**
 * The read options under which a file to predict may have been written.
 *
 * @param overrides each of its keys replaces that key in every candidate
 */
record ReadOptionsCandidates(SavedModel saved, Source data, ReadOptions overrides) {
    /** The options that describe cell values rather than the file's syntax, and so apply to a plain CSV too. */
    static final Set<String> VALUE_KEYS = Set.of("missing_values", "non_numeric");

    static boolean hasSyntaxOption(ReadOptions options) {
        return !VALUE_KEYS.containsAll(options.toMap().keySet());
    }

    /**
     * In order of preference: the training file's options; those options with the undeclared ones detected again, since
     * the study did not exclude other values; a plain CSV.
     */
    List<ReadOptions> listOptions() throws IOException {
        TrainingReadOptions training = saved.readOptions();
        ReadOptions declared = overrides.withFallback(training.declared());
        ReadOptions merged = declared.withFallback(training.detected());
        Optional<FileSchema> mergedSchema = readSchema(merged);
        List<ReadOptions> candidates = new ArrayList<>();
        if (declared.decimal().isEmpty() && merged.decimal().isPresent()) {
            // A detected decimal comma, unlike a declared one, allows no thousands separators. If it is detected in
            // this file too, detection alone reads the file as in training.
            ReadOptions detectingDecimal = removeKey(merged, "decimal");
            if (!readSchema(detectingDecimal).equals(mergedSchema)) {
                candidates.add(merged);
            }
            candidates.add(detectingDecimal);
        } else {
            candidates.add(merged);
        }
        // A declared decimal comma holds only with its delimiter, or it would be applied to a plain CSV.
        boolean declaresDecimalComma = training.declared().decimal().equals(Optional.of(','));
        if (!declaresDecimalComma && !readSchema(declared).equals(mergedSchema)) {
            candidates.add(declared);
        }
        if (hasSyntaxOption(training.declared())) {
            createPlainCsvOptions().ifPresent(candidates::add);
        }
        return candidates.stream().distinct().toList();
    }

    /** Whether the file is readable and has no header when {@code options.header} is left to detection. */
    boolean isDetectedAsHeaderless(ReadOptions options) throws IOException {
        return readSchema(removeKey(options, "header"))
                .filter(schema -> !schema.hasColumnNames())
                .isPresent();
    }

    /** Empty if the overrides exclude a plain CSV, or the file has no header to identify it as one. */
    private Optional<ReadOptions> createPlainCsvOptions() throws IOException {
        Map<String, Object> keys =
                new LinkedHashMap<>(saved.readOptions().declared().toMap());
        keys.keySet().retainAll(VALUE_KEYS);
        keys.putAll(Map.of("format", "csv", "delimiter", ","));
        boolean requiresHeader = overrides.delimiter().isEmpty();
        if (requiresHeader && saved.schema().hasColumnNames()) {
            keys.put("header", true);
        }
        ReadOptions plain = overrides.withFallback(ReadOptions.fromMap(keys, "plain CSV"));
        if (!plain.delimiter().equals(Optional.of(',')) || !plain.format().equals(Optional.of("csv"))) {
            return Optional.empty();
        }
        return requiresHeader
                ? readSchema(plain).filter(FileSchema::hasColumnNames).map(_ -> plain)
                : Optional.of(plain);
    }

    /** Empty if the file is invalid under {@code options}. */
    private Optional<FileSchema> readSchema(ReadOptions options) throws IOException {
        try (RowCursor cursor = DataFormats.open(data, options)) {
            return Optional.of(cursor.getSchema());
        } catch (InputException _) {
            return Optional.empty();
        }
    }

    private static ReadOptions removeKey(ReadOptions options, String key) {
        Map<String, Object> keys = new LinkedHashMap<>(options.toMap());
        keys.remove(key);
        return ReadOptions.fromMap(keys, "read options");
    }
}
