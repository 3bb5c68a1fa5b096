package org.plastigrid.export;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.annotations.SerializedName;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.plastigrid.export.ModelFileDto.MatrixDto;
import org.plastigrid.input.InputException;

/**
 * Checks JSON against the DTO that it will be read as, and reports a mismatch by its path. Gson alone reads an absent
 * field or an unknown enum constant as 0 or null, and truncates a number that an int cannot hold.
 */
final class DtoValidator {
    private static final int MAX_QUOTED_LENGTH = 40;

    private DtoValidator() {}

    /** Throws an {@link InputException} unless {@code json} is a value of {@code type}. The root's path is empty. */
    static void validate(@Nullable JsonElement json, Type type, String path) {
        if (json == null || json.isJsonNull()) {
            throw new InputException(path + " is missing");
        }
        if (type instanceof ParameterizedType generic && generic.getRawType() == List.class) {
            validateElements(json, generic.getActualTypeArguments()[0], path);
        } else if (type instanceof ParameterizedType generic && generic.getRawType() == Map.class) {
            requireObject(json, path)
                    .asMap()
                    .forEach((key, value) -> validate(value, generic.getActualTypeArguments()[1], path + "." + key));
        } else if (type instanceof Class<?> rawType) {
            validateClass(json, rawType, path);
        }
    }

    private static void validateClass(JsonElement json, Class<?> type, String path) {
        if (type.isArray()) {
            validateElements(json, type.getComponentType(), path);
        } else if (type.isEnum()) {
            requireOneOf(json, path, DtoJson.getConstantsBySpelling(type).keySet());
        } else if (type.isRecord()) {
            validateRecord(requireObject(json, path), type, path);
        } else if (type.isInterface() && type.isSealed()) {
            validateSubtype(requireObject(json, path), type, path);
        } else if (type == JsonObject.class) {
            requireObject(json, path);
        } else {
            validateScalar(json, type, path);
        }
    }

    private static void validateScalar(JsonElement json, Class<?> type, String path) {
        if (type == String.class) {
            requirePrimitive(json, path, "a string", JsonPrimitive::isString);
        } else if (type == boolean.class || type == Boolean.class) {
            requirePrimitive(json, path, "true or false", JsonPrimitive::isBoolean);
        } else if (type == int.class || type == Integer.class) {
            requirePrimitive(
                    json, path, "a 32-bit integer", value -> value.isNumber() && isInteger(value, Integer.SIZE));
        } else if (type == long.class) {
            requirePrimitive(json, path, "a 64-bit integer", value -> value.isNumber() && isInteger(value, Long.SIZE));
        } else if (type == float.class) {
            requirePrimitive(
                    json, path, "a finite float", value -> value.isNumber() && Float.isFinite(value.getAsFloat()));
        } else if (type == double.class || type == Double.class) {
            requirePrimitive(
                    json, path, "a finite number", value -> value.isNumber() && Double.isFinite(value.getAsDouble()));
        }
    }

    private static boolean isInteger(JsonPrimitive number, int bitCount) {
        try {
            return number.getAsBigDecimal().toBigIntegerExact().bitLength() < bitCount;
        } catch (ArithmeticException | NumberFormatException _) {
            return false;
        }
    }

    private static void validateRecord(JsonObject json, Class<?> type, String path) {
        for (RecordComponent component : type.getRecordComponents()) {
            String name =
                    component.getAccessor().getAnnotation(SerializedName.class).value();
            JsonElement value = json.get(name);
            if (value != null || !component.isAnnotationPresent(OptionalField.class)) {
                validate(value, component.getGenericType(), path.isEmpty() ? name : path + "." + name);
            }
        }
        if (type == MatrixDto.class) {
            int rowCount = json.get("rows").getAsInt();
            int columnCount = json.get("columns").getAsInt();
            int valueCount = json.getAsJsonArray("values").size();
            if (rowCount < 1 || columnCount < 1 || valueCount != (long) rowCount * columnCount) {
                throw new InputException(
                        "%s is %s x %s, but has %s values".formatted(path, rowCount, columnCount, valueCount));
            }
        }
    }

    private static void validateSubtype(JsonObject json, Class<?> type, String path) {
        Map<String, Class<?>> subtypes = DtoJson.getSubtypesByKind(type);
        JsonElement kind = json.get(DtoJson.KIND_FIELD);
        String kindPath = path + "." + DtoJson.KIND_FIELD;
        validate(kind, String.class, kindPath);
        requireOneOf(kind, kindPath, subtypes.keySet());
        validateRecord(json, Objects.requireNonNull(subtypes.get(kind.getAsString())), path);
    }

    private static void requireOneOf(JsonElement json, String path, Set<String> choices) {
        requirePrimitive(json, path, "one of " + choices, value -> choices.contains(value.getAsString()));
    }

    private static void validateElements(JsonElement json, Type elementType, String path) {
        if (!(json instanceof JsonArray array)) {
            throw createMismatchError(json, path, "an array");
        }
        for (int index = 0; index < array.size(); index++) {
            validate(array.get(index), elementType, path + "[" + index + "]");
        }
    }

    private static JsonObject requireObject(JsonElement json, String path) {
        if (json instanceof JsonObject object) {
            return object;
        }
        throw createMismatchError(json, path, "an object");
    }

    private static void requirePrimitive(
            JsonElement json, String path, String expected, Predicate<JsonPrimitive> isValid) {
        if (!(json instanceof JsonPrimitive primitive && isValid.test(primitive))) {
            throw createMismatchError(json, path, expected);
        }
    }

    private static InputException createMismatchError(JsonElement json, String path, String expected) {
        String actual = json.isJsonArray() ? "an array" : json.isJsonObject() ? "an object" : json.toString();
        return new InputException("%s is %s, but must be %s"
                .formatted(
                        path,
                        actual.length() > MAX_QUOTED_LENGTH ? actual.substring(0, MAX_QUOTED_LENGTH) + "..." : actual,
                        expected));
    }
}
