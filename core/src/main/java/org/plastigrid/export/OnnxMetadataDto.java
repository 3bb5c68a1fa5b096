package org.plastigrid.export;

import com.google.gson.Gson;
import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.plastigrid.export.ModelFileDto.ProvenanceDto;
import org.plastigrid.input.Json;

/** The {@code metadata_props} of an ONNX file. The release in {@code provenance} is their version. */
record OnnxMetadataDto(
        @SerializedName("numbers") List<String> numericColumns,
        @SerializedName("categories") List<String> categoricalColumns,
        @SerializedName("classes") List<String> classes,
        @SerializedName("configuration") Map<String, Object> configuration,
        @SerializedName(PROVENANCE) ProvenanceDto provenance) {

    private static final String PROVENANCE = "provenance";

    /** The JSON text of each field. Only the provenance is indented. */
    SortedMap<String, String> toProperties() {
        Gson compact = Json.createBuilder().create();
        SortedMap<String, String> properties = new TreeMap<>();
        DtoJson.GSON
                .toJsonTree(this)
                .getAsJsonObject()
                .asMap()
                .forEach((key, value) ->
                        properties.put(key, (key.equals(PROVENANCE) ? DtoJson.GSON : compact).toJson(value)));
        return properties;
    }
}
