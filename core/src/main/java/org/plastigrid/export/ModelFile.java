package org.plastigrid.export;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Schema;
import org.plastigrid.function.TransferFunctions;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;
import org.plastigrid.model.Model;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.MissingParameterException;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.preprocess.FittedPreprocessing;
import org.plastigrid.study.ModelFamilies;

/** Reads and writes a {@link SavedModel} as JSON. Reading instantiates only fixed types, and runs no code from the file. */
public final class ModelFile {
    /** Version 1 has no {@code max_log}. */
    private static final int LOG_TARGET_VERSION = 2;

    private ModelFile() {}

    /** Leaves {@code out} open. */
    public static void write(SavedModel saved, OutputStream out) throws IOException {
        TrainingReadOptions.JsonFields options = saved.readOptions().toJson(saved.schema());
        ModelFileDto dto = new ModelFileDto(
                ModelFileDto.FORMAT,
                saved.preprocessing().targetScale().maxLog() == null ? options.version() : LOG_TARGET_VERSION,
                DtoMapper.toDto(saved.provenance()),
                DtoJson.GSON.toJsonTree(saved.configuration().values()).getAsJsonObject(),
                formatCustomFunctions(saved.configuration()),
                DtoMapper.toDto(saved.shape()),
                DtoMapper.toDto(saved.schema()),
                options.missingValues(),
                options.readOptions(),
                options.detectedReadOptions(),
                saved.classes(),
                DtoMapper.toDto(saved.preprocessing()),
                DtoMapper.toDtos(saved.model().getArrays()));
        Writer writer = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        DtoJson.GSON.toJson(dto, writer);
        writer.write('\n');
        writer.flush();
    }

    /** Throws an {@link InputException} that names the field if the file is invalid. */
    public static SavedModel read(Source file) throws IOException {
        JsonObject json = parseJson(file);
        int version = readValidated(
                file, () -> DtoJson.readValue(json.get("format_version"), Integer.class, "format_version"));
        if (version > ModelFileDto.MAX_VERSION) {
            throw new InputException(
                    file.getLocation(),
                    "format_version is %s, but this release reads versions up to %s; upgrade Plastigrid"
                            .formatted(version, ModelFileDto.MAX_VERSION));
        }
        ModelFileDto dto = readValidated(file, () -> DtoJson.readValue(json, ModelFileDto.class, ""));
        Configuration configuration = parseConfiguration(dto.configuration(), file);
        validateCustomFunctions(dto, configuration, file);
        return readValidated(file, () -> restoreModel(dto, configuration));
    }

    /** Calls {@code reader}, and adds the file's location and a hint to any validation error. */
    private static <T> T readValidated(Source file, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (InputException e) {
            throw createInvalidFileError(file, e.getMessage(), e);
        } catch (MissingParameterException e) {
            // The message starts with the key's name.
            throw createInvalidFileError(file, "configuration." + e.getMessage(), e);
        }
    }

    private static InputException createInvalidFileError(Source file, @Nullable String reason, Throwable cause) {
        return new InputException(
                file.getLocation(),
                "invalid model file (" + reason + "); write it again with \"plastigrid train\"",
                cause);
    }

    private static JsonObject parseJson(Source file) throws IOException {
        if (!file.exists() || file.isDirectory()) {
            throw new InputException(
                    file.getLocation(), "no such model file; \"plastigrid train DIR --model FILE\" writes one");
        }
        String message = "not a complete Plastigrid model file; specify a file that \"plastigrid train --model\" wrote";
        try (Reader reader = new InputStreamReader(file.open(), StandardCharsets.UTF_8)) {
            if (JsonParser.parseReader(reader) instanceof JsonObject json
                    && new JsonPrimitive(ModelFileDto.FORMAT).equals(json.get("format"))) {
                return json;
            }
        } catch (JsonParseException e) {
            throw new InputException(file.getLocation(), message, e);
        }
        throw new InputException(file.getLocation(), message);
    }

    private static void validateCustomFunctions(ModelFileDto dto, Configuration configuration, Source file) {
        if (!Objects.equals(dto.customFunctions(), formatCustomFunctions(configuration))) {
            String definitions = Objects.requireNonNullElse(dto.customFunctions(), "");
            List<Object> names = configuration.values().values().stream()
                    .filter(value -> definitions.contains(value + "="))
                    .distinct()
                    .toList();
            throw new InputException(
                    file.getLocation(),
                    "the class path has no definition, or a different definition, of a transfer function in own_functions "
                            + names + "; add the jar that the model was trained with, or train the model again");
        }
    }

    private static SavedModel restoreModel(ModelFileDto dto, Configuration configuration) {
        DatasetShape shape = DtoMapper.fromDto(dto.shape());
        Schema schema = DtoMapper.fromDto(dto.schema());
        FittedPreprocessing preprocessing = DtoMapper.fromDto(dto.preprocessing());
        FieldChecks.requireRange("format_version", dto.formatVersion(), 1, ModelFileDto.MAX_VERSION);
        ModelValidator.validate(configuration, shape, schema, dto.classes(), preprocessing);
        Model model = ModelFamilies.of(configuration).restore(configuration, shape, DtoMapper.fromDtos(dto.arrays()));
        FieldChecks.requireEqual(
                "the key set of arrays",
                dto.arrays().keySet(),
                "the one that configuration and problem require",
                model.getArrays().keySet());
        return new SavedModel(
                DtoMapper.fromDto(dto.provenance()),
                configuration,
                shape,
                schema,
                TrainingReadOptions.fromJson(
                        new TrainingReadOptions.JsonFields(
                                dto.formatVersion(), dto.missingValues(), dto.readOptions(), dto.detectedReadOptions()),
                        schema),
                dto.classes(),
                preprocessing,
                model);
    }

    private static @Nullable String formatCustomFunctions(Configuration configuration) {
        String definitions =
                TransferFunctions.getCustomDefinitions(configuration.values().values());
        return definitions.isEmpty() ? null : definitions.strip();
    }

    private static Configuration parseConfiguration(JsonObject json, Source file) {
        Map<String, Object> values = new HashMap<>();
        for (Parameter<?> parameter : ModelFamilies.getParameters()) {
            JsonElement value = json.remove(parameter.getName());
            if (value != null) {
                values.put(
                        parameter.getName(),
                        readValidated(
                                file,
                                () -> DtoJson.readValue(
                                        value,
                                        parameter.getType().columnType(),
                                        "configuration." + parameter.getName())));
            }
        }
        if (!json.isEmpty()) {
            throw new InputException(
                    file.getLocation(), "configuration has the unknown keys " + json.keySet() + "; upgrade Plastigrid");
        }
        return Configuration.of(values);
    }
}
