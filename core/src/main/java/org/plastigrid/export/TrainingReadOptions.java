package org.plastigrid.export;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.Schema;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.input.InputException;

/**
 * How a model's training file was read.
 *
 * @param declared the study's options
 * @param detected what the reader detected in the training file, and might detect differently in a file of few rows
 */
public record TrainingReadOptions(ReadOptions declared, ReadOptions detected) {
    public static final TrainingReadOptions NONE = new TrainingReadOptions(ReadOptions.NONE, ReadOptions.NONE);

    /** The fields of a model file or of a codebook's comments. A null field is omitted. */
    record JsonFields(
            int version,
            @Nullable List<String> missingValues,
            @Nullable Map<String, Object> readOptions,
            @Nullable Map<String, Object> detectedReadOptions) {}

    static TrainingReadOptions of(ReadOptions declared, Dataset dataset) {
        Map<String, Object> detected =
                new LinkedHashMap<>(dataset.getMetadata().detectedOptions().toMap());
        detected.keySet().removeAll(declared.toMap().keySet());
        return new TrainingReadOptions(declared, ReadOptions.fromMap(detected, "the training file"));
    }

    /** Throws an {@link InputException} that names the invalid field. */
    static TrainingReadOptions fromJson(JsonFields fields, Schema schema) {
        Map<String, Object> declared = new LinkedHashMap<>();
        if (fields.missingValues() != null) {
            declared.put("missing_values", fields.missingValues());
        }
        if (fields.readOptions() != null) {
            declared.putAll(fields.readOptions());
        }
        Map<String, Object> detected = Objects.requireNonNullElse(fields.detectedReadOptions(), Map.of());
        TrainingReadOptions options = new TrainingReadOptions(
                ReadOptions.fromMap(declared, "read_options"), ReadOptions.fromMap(detected, "detected_read_options"));
        try {
            schema.resolveMissingValueTokens(options.mergeOptions());
        } catch (InputException e) {
            throw new InputException("read_options.missing_values does not match schema.fields: " + e.getMessage());
        }
        return options;
    }

    /** Uses version 1 if that can express the options and the schema, since release 0.1.0 ignores unknown fields. */
    JsonFields toJson(Schema schema) {
        if (Set.of("missing_values").containsAll(mergeOptions().toMap().keySet())
                && declared.missingValuesByColumn().isEmpty()
                && schema.fields().stream()
                        .allMatch(field -> field.verbatimLabels().isEmpty())) {
            return new JsonFields(1, declared.missingValues().orElse(null), null, null);
        }
        return new JsonFields(2, null, toOptionalMap(declared), toOptionalMap(detected));
    }

    /** The declared options together with the detected ones. */
    public ReadOptions mergeOptions() {
        return declared.withFallback(detected);
    }

    private static @Nullable Map<String, Object> toOptionalMap(ReadOptions options) {
        Map<String, Object> keys = options.toMap();
        return keys.isEmpty() ? null : keys;
    }
}
