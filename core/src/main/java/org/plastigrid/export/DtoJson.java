package org.plastigrid.export;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonDeserializationContext;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializationContext;
import com.google.gson.JsonSerializer;
import com.google.gson.ToNumberPolicy;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Schema;
import org.plastigrid.data.Task;
import org.plastigrid.export.PreprocessingDto.CategoryEncodingDto;
import org.plastigrid.export.PreprocessingDto.EncodingDto;
import org.plastigrid.export.PreprocessingDto.FeaturesDto;
import org.plastigrid.export.PreprocessingDto.GaborDto;
import org.plastigrid.export.PreprocessingDto.NumberEncodingDto;
import org.plastigrid.export.PreprocessingDto.PcaDto;
import org.plastigrid.export.PreprocessingDto.PixelsDto;
import org.plastigrid.export.PreprocessingDto.ReductionDto;
import org.plastigrid.export.PreprocessingDto.SelectionDto;
import org.plastigrid.export.PreprocessingDto.SpectrumDto;
import org.plastigrid.input.Json;

/** Converts DTOs to and from JSON. The two tables here are part of the file formats. */
final class DtoJson {
    /** The field that identifies the subtype of a sealed DTO interface. */
    static final String KIND_FIELD = "kind";

    private static final Map<Class<?>, String> KINDS = Map.of(
            GaborDto.class, "gabor",
            SpectrumDto.class, "spectrum",
            PixelsDto.class, "pixels",
            NumberEncodingDto.class, "number_encoding",
            CategoryEncodingDto.class, "category_encoding",
            PcaDto.class, "components",
            SelectionDto.class, "selection");

    /** A constant without a spelling cannot be stored, and is rejected on reading. */
    private static final Map<Object, String> ENUM_SPELLINGS = Map.ofEntries(
            Map.entry(Task.CLASSIFICATION, "CLASSIFICATION"),
            Map.entry(Task.REGRESSION, "REGRESSION"),
            Map.entry(Task.UNLABELLED, "UNLABELLED"),
            Map.entry(Schema.Role.INPUT, "INPUT"),
            Map.entry(Schema.Role.TARGET, "TARGET"),
            Map.entry(Schema.Role.GROUP, "GROUP"),
            Map.entry(Schema.Role.UNUSED, "UNUSED"),
            Map.entry(DatasetShape.InputKind.TABLE, "TABLE"),
            Map.entry(DatasetShape.InputKind.NUMBERS, "NUMBERS"),
            Map.entry(DatasetShape.InputKind.IMAGES, "IMAGES"));

    static final Gson GSON = Json.createBuilder()
            .registerTypeAdapter(FeaturesDto.class, new SubtypeAdapter())
            .registerTypeAdapter(EncodingDto.class, new SubtypeAdapter())
            .registerTypeAdapter(ReductionDto.class, new SubtypeAdapter())
            .registerTypeHierarchyAdapter(Enum.class, new EnumAdapter())
            .registerTypeAdapter(
                    float[].class, (JsonDeserializer<float[]>) (json, _, _) -> parseFloats(json.getAsJsonArray()))
            // Preserves the text of a number in read_options, which may be a missing-value token.
            .setObjectToNumberStrategy(ToNumberPolicy.LAZILY_PARSED_NUMBER)
            .setPrettyPrinting()
            .create();

    private DtoJson() {}

    /** Throws an {@code InputException} with the path of the first field that is absent or of the wrong type. */
    static <T> T readValue(@Nullable JsonElement json, Class<T> type, String path) {
        DtoValidator.validate(json, type, path);
        return GSON.fromJson(json, type);
    }

    static String getSpelling(Object enumConstant) {
        return Objects.requireNonNull(ENUM_SPELLINGS.get(enumConstant), () -> "no spelling for " + enumConstant);
    }

    static SequencedMap<String, Object> getConstantsBySpelling(Class<?> enumType) {
        SequencedMap<String, Object> constants = new LinkedHashMap<>();
        for (Object constant : enumType.getEnumConstants()) {
            if (ENUM_SPELLINGS.containsKey(constant)) {
                constants.put(getSpelling(constant), constant);
            }
        }
        return constants;
    }

    static SequencedMap<String, Class<?>> getSubtypesByKind(Class<?> sealedType) {
        SequencedMap<String, Class<?>> subtypes = new LinkedHashMap<>();
        for (Class<?> subtype : sealedType.getPermittedSubclasses()) {
            subtypes.put(getKind(subtype), subtype);
        }
        return subtypes;
    }

    private static String getKind(Class<?> subtype) {
        return Objects.requireNonNull(KINDS.get(subtype), () -> "no kind for " + subtype);
    }

    /** Gson would round each number to a double first, which can change a float's last bit. */
    private static float[] parseFloats(JsonArray json) {
        float[] values = new float[json.size()];
        for (int index = 0; index < values.length; index++) {
            values[index] = Float.parseFloat(json.get(index).getAsString());
        }
        return values;
    }

    private static final class SubtypeAdapter implements JsonSerializer<Object>, JsonDeserializer<Object> {
        @Override
        public JsonElement serialize(Object value, Type type, JsonSerializationContext context) {
            JsonObject json = new JsonObject();
            json.addProperty(KIND_FIELD, getKind(value.getClass()));
            context.serialize(value).getAsJsonObject().asMap().forEach(json::add);
            return json;
        }

        @Override
        public Object deserialize(JsonElement json, Type type, JsonDeserializationContext context) {
            String kind = json.getAsJsonObject().get(KIND_FIELD).getAsString();
            return context.deserialize(json, getSubtypesByKind((Class<?>) type).get(kind));
        }
    }

    private static final class EnumAdapter implements JsonSerializer<Object>, JsonDeserializer<Object> {
        @Override
        public JsonElement serialize(Object constant, Type type, JsonSerializationContext context) {
            return new JsonPrimitive(getSpelling(constant));
        }

        @Override
        public @Nullable Object deserialize(JsonElement json, Type type, JsonDeserializationContext context) {
            return getConstantsBySpelling((Class<?>) type).get(json.getAsString());
        }
    }
}
