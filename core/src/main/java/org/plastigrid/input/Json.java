package org.plastigrid.input;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;

/** Configures Gson so that no JSON name can derive from a Java identifier. */
public final class Json {
    private Json() {}

    /** Its Gson writes an enum constant as its {@link Keyed} key, and rejects a field without {@code @SerializedName}. */
    public static GsonBuilder createBuilder() {
        // Gson consults the naming strategy only for fields without the annotation.
        return new GsonBuilder()
                .setFieldNamingStrategy(field -> {
                    throw new IllegalArgumentException(field + " has no @SerializedName");
                })
                .registerTypeHierarchyAdapter(
                        Enum.class, (JsonSerializer<Keyed>) (constant, _, _) -> new JsonPrimitive(constant.getKey()));
    }
}
