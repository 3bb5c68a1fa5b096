package org.plastigrid.export;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.plastigrid.data.Schema;
import org.plastigrid.data.Task;
import org.plastigrid.input.InputException;
import org.plastigrid.preprocess.NumberEncoding;

/**
 * The parts of a model that the {@code .cod} format cannot represent. They are stored as JSON in comment lines, which
 * other programs ignore.
 *
 * @param classes the labels as spelled in the data
 * @param inputs the scaling of each column before distances are computed
 */
public record CodMetadata(
        Task task, Schema schema, TrainingReadOptions readOptions, List<String> classes, List<NumberEncoding> inputs) {

    public static final String PREFIX = "#plastigrid ";

    /** The bound on a prototype's values after scaling. */
    public static final double MAX_INPUT_MAGNITUDE = PreprocessingValidator.MAX_INPUT_MAGNITUDE;

    private static final int MAX_JSON_CHARS_PER_LINE = 200;

    public static CodMetadata of(SavedModel saved, List<NumberEncoding> inputs) {
        return new CodMetadata(saved.shape().task(), saved.schema(), saved.readOptions(), saved.classes(), inputs);
    }

    /** The JSON is ASCII, has no spaces for an editor to trim, and is split so that it fits other programs' line buffers. */
    public List<String> formatCommentLines() {
        StringBuilder json = new StringBuilder();
        DtoJson.GSON
                .toJsonTree(toDto())
                .toString()
                .chars()
                .forEach(character -> json.append(
                        character > ' ' && character <= '~'
                                ? Character.toString(character)
                                : "\\u" + HexFormat.of().toHexDigits((char) character)));
        return IntStream.iterate(
                        0, startIndex -> startIndex < json.length(), startIndex -> startIndex + MAX_JSON_CHARS_PER_LINE)
                .mapToObj(startIndex -> PREFIX
                        + json.substring(startIndex, Math.min(json.length(), startIndex + MAX_JSON_CHARS_PER_LINE)))
                .toList();
    }

    /** Parses the comment {@code lines} that start with {@link #PREFIX}. Empty if there are none. */
    public static Optional<CodMetadata> parse(List<String> lines, int dimension, String location) {
        if (lines.isEmpty()) {
            return Optional.empty();
        }
        StringBuilder text = new StringBuilder();
        lines.forEach(line -> text.append(line.substring(PREFIX.length()).strip()));
        int version;
        try {
            JsonObject json = parseObject(text.toString());
            version = DtoJson.readValue(json.get("version"), Integer.class, "version");
            if (version <= CodMetadataDto.MAX_VERSION) {
                return Optional.of(fromDto(DtoJson.readValue(json, CodMetadataDto.class, ""), dimension));
            }
        } catch (InputException e) {
            throw new InputException(
                    location,
                    "invalid %scomments, which define the input scaling (%s); export the codebook again"
                            .formatted(PREFIX, e.getMessage()),
                    e);
        }
        throw new InputException(
                location,
                "the %scomments have version %s, but this release reads versions up to %s; upgrade Plastigrid"
                        .formatted(PREFIX, version, CodMetadataDto.MAX_VERSION));
    }

    private static JsonObject parseObject(String text) {
        try {
            if (JsonParser.parseString(text) instanceof JsonObject json) {
                return json;
            }
        } catch (JsonParseException e) {
            throw new InputException("JSON", "syntax error", e);
        }
        throw new InputException("JSON", "not an object");
    }

    private CodMetadataDto toDto() {
        TrainingReadOptions.JsonFields options = readOptions.toJson(schema);
        return new CodMetadataDto(
                options.version(),
                task,
                DtoMapper.toDto(schema),
                options.missingValues(),
                options.readOptions(),
                options.detectedReadOptions(),
                classes,
                inputs.stream().map(DtoMapper::toDto).toList());
    }

    private static CodMetadata fromDto(CodMetadataDto dto, int dimension) {
        FieldChecks.requireRange("version", dto.version(), 1, CodMetadataDto.MAX_VERSION);
        ModelValidator.validateClasses("task", dto.task(), dto.classes());
        FieldChecks.requireDistinct(
                "classes", dto.classes().stream().map(CodMetadata::toLabelToken).toList());
        Schema schema = DtoMapper.fromDto(dto.schema());
        ModelValidator.validateSchema(schema);
        List<NumberEncoding> inputs =
                dto.inputs().stream().map(DtoMapper::fromDto).toList();
        FieldChecks.requireEqual("the length of inputs", inputs.size(), "the dimension on the first line", dimension);
        PreprocessingValidator.validateEncodings(inputs, schema.getFields(Schema.Role.INPUT), "inputs");
        TrainingReadOptions readOptions = TrainingReadOptions.fromJson(
                new TrainingReadOptions.JsonFields(
                        dto.version(), dto.missingValues(), dto.readOptions(), dto.detectedReadOptions()),
                schema);
        return new CodMetadata(dto.task(), schema, readOptions, dto.classes(), inputs);
    }

    /** Replaces whitespace and control characters, which would end a label in this format. */
    public static String toLabelToken(String label) {
        return label.replaceAll("[\\s\\p{Cntrl}]", "_");
    }
}
