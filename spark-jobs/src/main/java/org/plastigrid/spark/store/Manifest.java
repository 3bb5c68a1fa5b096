package org.plastigrid.spark.store;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Json;
import org.plastigrid.input.Release;
import org.plastigrid.parameter.DefaultsVersion;
import org.plastigrid.spark.io.CorruptFileException;
import org.plastigrid.spark.io.SparkVersion;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.study.Block;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.RunResult;

/**
 * The fields of {@code manifest.json} that reopen a result directory. Its other fields are informational.
 *
 * @param absoluteStudyFile {@code studyFile} resolved against the working directory of {@code run}, if recorded
 * @param dataCopyPaths for each data set, the path within the directory of its parsed table
 */
public record Manifest(
        int arithmeticVersion,
        DefaultsVersion defaultsVersion,
        String studyFile,
        Optional<String> absoluteStudyFile,
        String studyText,
        List<String> dataCopyPaths) {
    static final String FILE_NAME = "manifest.json";
    private static final String FORMAT = "plastigrid-results";
    private static final int FORMAT_VERSION = 2;

    /** The fields that every format version has. They are read first, since a newer version may change all others. */
    private record HeaderJson(
            @SerializedName("format") @Nullable String format,
            @SerializedName("format_version") @Nullable Integer formatVersion) {}

    private record BodyJson(
            @SerializedName("arithmetic_version") @Nullable Integer arithmeticVersion,
            @SerializedName("defaults_version") @Nullable Integer defaultsVersion,
            @SerializedName("study") @Nullable StudyJson study,
            @SerializedName("datasets") @Nullable List<@Nullable DatasetJson> datasets) {}

    private record StudyJson(
            @SerializedName("file") @Nullable String file,
            @SerializedName("absolute_file") @Nullable String absoluteFile,
            @SerializedName("text") @Nullable String text) {}

    private record DatasetJson(
            @SerializedName("copy") @Nullable String copyPath) {}

    /**
     * Reads {@code file}, twice if necessary, because its bytes may have been corrupted in transit.
     *
     * @throws CorruptFileException if neither read gives a manifest of Plastigrid
     */
    static Manifest read(StoragePath file) throws IOException {
        try {
            return readOnce(file);
        } catch (CorruptFileException _) {
            return readOnce(file);
        }
    }

    private static Manifest readOnce(StoragePath file) throws IOException {
        String text;
        try (InputStream in = file.open()) {
            text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
        HeaderJson header = parseJson(text, HeaderJson.class);
        if (!FORMAT.equals(header.format())) {
            throw new CorruptFileException("format is not \"" + FORMAT + "\"");
        }
        int formatVersion = requireField(header.formatVersion(), "format_version");
        requireSupportedVersion("format", formatVersion, FORMAT_VERSION, file);

        BodyJson body = parseJson(text, BodyJson.class);
        int defaultsVersion = formatVersion == 1 ? 1 : requireField(body.defaultsVersion(), "defaults_version");
        if (defaultsVersion < 1) {
            throw new CorruptFileException("defaults_version is " + defaultsVersion);
        }
        requireSupportedVersion("defaults", defaultsVersion, DefaultsVersion.CURRENT.getNumber(), file);
        StudyJson study = requireField(body.study(), "study");
        List<String> copyPaths = new ArrayList<>();
        for (DatasetJson dataset : requireField(body.datasets(), "datasets")) {
            copyPaths.add(requireField(dataset == null ? null : dataset.copyPath(), "datasets.copy"));
        }
        return new Manifest(
                requireField(body.arithmeticVersion(), "arithmetic_version"),
                DefaultsVersion.of(defaultsVersion),
                requireField(study.file(), "study.file"),
                Optional.ofNullable(study.absoluteFile()),
                requireField(study.text(), "study.text"),
                List.copyOf(copyPaths));
    }

    private static <T> T parseJson(String text, Class<T> type) throws CorruptFileException {
        try {
            return requireField(Json.createBuilder().create().fromJson(text, type), "the JSON object");
        } catch (JsonParseException e) {
            throw new CorruptFileException("invalid JSON, or a field of the wrong type", e);
        }
    }

    private static void requireSupportedVersion(String kind, int version, int maxVersion, StoragePath file) {
        if (version > maxVersion) {
            throw new InputException(
                    file.getLocation(),
                    "these results are in " + kind + " version " + version + ", and Plastigrid " + Release.getVersion()
                            + " reads versions up to " + maxVersion + "; upgrade it, or use another directory");
        }
    }

    private static <T> T requireField(@Nullable T value, String name) throws CorruptFileException {
        if (value == null) {
            throw new CorruptFileException(name + " is missing");
        }
        return value;
    }

    static byte[] serialize(Plan plan, List<String> copyPaths) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("format", FORMAT);
        json.put("format_version", FORMAT_VERSION);
        json.put("arithmetic_version", RunResult.ARITHMETIC_VERSION);
        json.put("defaults_version", plan.study().getDefaultsVersion().getNumber());
        json.put("plastigrid_version", Release.getVersion());
        json.put("spark_version", SparkVersion.getVersion());
        json.put("java_version", Runtime.version().toString());
        Map<String, Object> study = new LinkedHashMap<>();
        String file = plan.study().getFileName();
        study.put("file", file);
        study.put(
                "absolute_file",
                StoragePath.isUri(file) ? file : Path.of(file).toAbsolutePath().toString());
        study.put("text", plan.study().getText());
        study.put("seeds", plan.study().getSeeds().getCount());
        study.put("configurations", plan.getConfigurationCount());
        study.put("runs", plan.getRunCount());
        json.put("study", study);
        List<Object> datasets = new ArrayList<>();
        plan.experiments()
                .forEach(experiment -> datasets.add(describeDataset(experiment, copyPaths.get(datasets.size()))));
        json.put("datasets", datasets);
        Gson gson =
                Json.createBuilder().setPrettyPrinting().disableHtmlEscaping().create();
        return (gson.toJson(json) + "\n").getBytes(StandardCharsets.UTF_8);
    }

    private static Map<String, Object> describeDataset(Experiment experiment, String copyPath) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("name", experiment.getDataset().getName());
        json.put("task", experiment.getDataset().getTask().getKey());
        json.put("sha256", experiment.getDataset().getFingerprint());
        json.put("data_id", DataId.of(experiment));
        json.put("copy", copyPath);
        json.put("tested_on", experiment.protocol().describe());
        json.put("metric", experiment.protocol().metric().getKey());
        json.put(
                "grid",
                experiment.grid().getBlocks().stream()
                        .map(Manifest::describeAxes)
                        .toList());
        return json;
    }

    private static Map<String, Object> describeAxes(Block block) {
        Map<String, Object> axes = new LinkedHashMap<>();
        block.axes().forEach((key, axis) -> {
            List<?> levels =
                    axis.getLevels().stream().map(level -> level.orElse(null)).toList();
            axes.put(key, levels.size() == 1 ? Objects.requireNonNull(levels.getFirst()) : levels);
        });
        return axes;
    }
}
