package org.plastigrid.export;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Task;
import org.plastigrid.export.ModelFileDto.SchemaDto;
import org.plastigrid.export.PreprocessingDto.NumberEncodingDto;

/** The JSON in the comments of a {@code .cod} file. Versions 1 and 2 differ as those of {@link ModelFileDto} do. */
record CodMetadataDto(
        @SerializedName("version") int version,
        @SerializedName("task") Task task,
        @SerializedName("schema") SchemaDto schema,

        @SerializedName("missing_values") @OptionalField @Nullable
        List<String> missingValues,

        @SerializedName("read_options") @OptionalField @Nullable
        Map<String, Object> readOptions,

        @SerializedName("detected_read_options") @OptionalField @Nullable
        Map<String, Object> detectedReadOptions,

        @SerializedName("classes") List<String> classes,
        @SerializedName("inputs") List<NumberEncodingDto> inputs) {

    static final int MAX_VERSION = 2;
}
