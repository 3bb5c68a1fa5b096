package org.plastigrid.export;

import com.google.gson.JsonObject;
import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Schema;
import org.plastigrid.data.Task;

/**
 * The JSON of a model file, in format versions 1 and 2. Fields are written in their order here, and a null one is
 * omitted.
 *
 * @param missingValues in version 1 only
 * @param readOptions since version 2, as is {@code detectedReadOptions}
 */
record ModelFileDto(
        @SerializedName("format") String format,
        @SerializedName("format_version") int formatVersion,
        @SerializedName("provenance") ProvenanceDto provenance,
        @SerializedName("configuration") JsonObject configuration,

        @SerializedName("own_functions") @OptionalField @Nullable
        String customFunctions,

        @SerializedName("problem") ShapeDto shape,
        @SerializedName("schema") SchemaDto schema,

        @SerializedName("missing_values") @OptionalField @Nullable
        List<String> missingValues,

        @SerializedName("read_options") @OptionalField @Nullable
        Map<String, Object> readOptions,

        @SerializedName("detected_read_options") @OptionalField @Nullable
        Map<String, Object> detectedReadOptions,

        @SerializedName("classes") List<String> classes,
        @SerializedName("preprocessing") PreprocessingDto preprocessing,
        @SerializedName("arrays") Map<String, MatrixDto> arrays) {

    static final String FORMAT = "plastigrid-model";

    /** The highest version that is read. A model is written in the lowest version that can express it. */
    static final int MAX_VERSION = 2;

    record ProvenanceDto(
            @SerializedName("plastigrid_version") String plastigridVersion,
            @SerializedName("arithmetic_version") int arithmeticVersion,
            @SerializedName("dataset") String dataset,
            @SerializedName("data_sha256") String dataSha256,
            @SerializedName("config_id") String configId,
            @SerializedName("seed") long seed,
            @SerializedName("fold") int fold,
            @SerializedName("all_rows") boolean usesAllRows,
            @SerializedName("epochs_run") int epochCount,
            @SerializedName("metrics") Map<String, Double> metrics) {}

    /** An absent {@code form} means a table. */
    record ShapeDto(
            @SerializedName("task") Task task,
            @SerializedName("classes") int classCount,
            @SerializedName("positive") int positiveClassIndex,
            @SerializedName("inputs") int inputCount,
            @SerializedName("training_rows") int trainingRowCount,
            @SerializedName("form") @OptionalField DatasetShape.@Nullable InputKind inputKind) {}

    record SchemaDto(
            @SerializedName("fields") List<FieldDto> fields,
            @SerializedName("named") boolean hasColumnNames) {}

    /** {@code verbatim_labels} exists since version 2. */
    record FieldDto(
            @SerializedName("name") String name,
            @SerializedName("role") Schema.Role role,
            @SerializedName("categorical") boolean isCategorical,

            @SerializedName("verbatim_labels") @OptionalField @Nullable
            List<String> verbatimLabels) {}

    record MatrixDto(
            @SerializedName("rows") int rowCount,
            @SerializedName("columns") int columnCount,
            @SerializedName("values") float[] values) {}
}
