package org.plastigrid.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.annotations.SerializedName;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Schema;

/**
 * Pins every field name, its order, every kind and every enum spelling. A {@code ?} marks an optional field. The expected
 * names are those of docs/models.md and of the files that release 0.1.0 wrote.
 */
class JsonFormatTest {
    private static final String TASK = "task(CLASSIFICATION|REGRESSION|UNLABELLED)";
    private static final String SCHEMA =
            "schema{fields{name role(INPUT|TARGET|GROUP|UNUSED) categorical verbatim_labels?} named}";
    private static final String PROVENANCE = "provenance{plastigrid_version arithmetic_version dataset data_sha256"
            + " config_id seed fold all_rows epochs_run metrics}";

    @Test
    void modelFileHasTheReleasedFields() {
        assertThat(describeFields(ModelFileDto.class))
                .containsExactly(
                        "format",
                        "format_version",
                        PROVENANCE,
                        "configuration",
                        "own_functions?",
                        "problem{" + TASK + " classes positive inputs training_rows form?(TABLE|NUMBERS|IMAGES)}",
                        SCHEMA,
                        "missing_values?",
                        "read_options?",
                        "detected_read_options?",
                        "classes",
                        "preprocessing{"
                                + "features?(gabor{scales angles frequency reflects image_size}|spectrum{}|pixels{image_size})"
                                + " encodings(number_encoding{column fill low high centre factor}"
                                + "|category_encoding{column levels fill})"
                                + " reductions?(components{mean shares axes}|selection{order errors width})"
                                + " target{low range max_log?}}",
                        "arrays{rows columns values}");
    }

    @Test
    void codMetadataHasTheReleasedFields() {
        assertThat(describeFields(CodMetadataDto.class))
                .containsExactly(
                        "version",
                        TASK,
                        SCHEMA,
                        "missing_values?",
                        "read_options?",
                        "detected_read_options?",
                        "classes",
                        "inputs{column fill low high centre factor}");
    }

    @Test
    void onnxMetadataHasTheReleasedFields() {
        assertThat(describeFields(OnnxMetadataDto.class))
                .containsExactly("numbers", "categories", "classes", "configuration", PROVENANCE);
    }

    @Test
    void spellsEveryConstantOfATabularDataset() {
        assertThat(DtoJson.getConstantsBySpelling(Schema.Role.class)).hasSameSizeAs(Schema.Role.values());
        assertThat(DtoJson.getConstantsBySpelling(DatasetShape.InputKind.class))
                .hasSameSizeAs(DatasetShape.InputKind.values());
    }

    private static Stream<String> describeFields(Class<?> dtoType) {
        return Stream.of(dtoType.getRecordComponents()).map(JsonFormatTest::describeField);
    }

    private static String describeField(RecordComponent component) {
        SerializedName name = component.getAccessor().getAnnotation(SerializedName.class);
        assertThat(name).as("@SerializedName on %s", component).isNotNull();
        return name.value()
                + (component.isAnnotationPresent(OptionalField.class) ? "?" : "")
                + describeType(component.getGenericType());
    }

    private static String describeType(Type type) {
        return switch (type) {
            case ParameterizedType collection ->
                describeType(
                        Stream.of(collection.getActualTypeArguments()).toList().getLast());
            case Class<?> dto when dto.isRecord() -> describeFields(dto).collect(Collectors.joining(" ", "{", "}"));
            case Class<?> enumType
            when enumType.isEnum() ->
                "(" + String.join("|", DtoJson.getConstantsBySpelling(enumType).keySet()) + ")";
            case Class<?> sealedType
            when sealedType.isInterface() && sealedType.isSealed() ->
                DtoJson.getSubtypesByKind(sealedType).entrySet().stream()
                        .map(subtype -> subtype.getKey() + describeType(subtype.getValue()))
                        .collect(Collectors.joining("|", "(", ")"));
            default -> "";
        };
    }
}
