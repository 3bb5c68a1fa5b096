package org.plastigrid.study;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.plastigrid.data.load.DataSpec;
import org.plastigrid.evaluation.EvaluationSpec;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.parameter.DefaultsVersion;

/** A parsed study file, validated as far as is possible without its data. */
public final class Study {
    /** A data source with the evaluation section that applies to it. */
    public record DatasetEntry(DataSource source, EvaluationSpec evaluation) {}

    private final String text;
    private final String fileName;
    private final DefaultsVersion defaultsVersion;
    private final List<DatasetEntry> datasetEntries;
    private final Seeds seeds;
    private final List<GridSpec> grids;

    private Study(String text, String fileName, DefaultsVersion defaultsVersion) {
        this.defaultsVersion = defaultsVersion;
        this.text = text;
        this.fileName = fileName;
        ConfigNode root =
                ConfigNode.parse(text, fileName).requireKeysIn(List.of("data", "evaluation", "seeds", "grid"));

        seeds = root.find("seeds").map(Seeds::from).orElse(Seeds.DEFAULT);
        grids = root.find("grid")
                .map(grid -> GridSpec.from(grid, defaultsVersion))
                .orElseGet(() -> List.of(GridSpec.createDefault(fileName, defaultsVersion)));
        boolean generatesData =
                grids.stream().flatMap(grid -> grid.getFamilies().stream()).allMatch(ModelFamily::generatesData);
        datasetEntries = generatesData && root.find("data").isEmpty()
                ? List.of(new DatasetEntry(new DataSource.Generated(), EvaluationSpec.from(root.find("evaluation"))))
                : parseDatasetEntries(root);
    }

    public static Study read(Source file) {
        return parse(ConfigNode.readText(file), file.getLocation());
    }

    /** Parses {@code text}, which {@code fileName} identifies in error messages. */
    public static Study parse(String text, String fileName) {
        return parse(text, fileName, DefaultsVersion.CURRENT);
    }

    /** Parses a stored study with the defaults that it was trained with. */
    public static Study parse(String text, String fileName, DefaultsVersion defaultsVersion) {
        return new Study(text, fileName, defaultsVersion);
    }

    private static List<DatasetEntry> parseDatasetEntries(ConfigNode root) {
        ConfigNode data = root.find("data")
                .filter(node -> !node.getItems().isEmpty())
                .orElseThrow(() -> root.createError("the study has no data; add \"data: {path: FILE}\""));
        EvaluationSpec defaultEvaluation = EvaluationSpec.from(root.find("evaluation"));
        List<DatasetEntry> entries = new ArrayList<>();
        Map<String, String> locationsByName = new HashMap<>();
        for (ConfigNode entry : data.getItems()) {
            DataSpec spec = DataSpec.from(entry);
            String earlierLocation = locationsByName.put(spec.getName(), entry.getLocation());
            if (earlierLocation != null) {
                throw new InputException(
                        entry.getLocation(),
                        "the data set at %s is also named \"%s\"; give each its own data.name"
                                .formatted(earlierLocation, spec.getName()));
            }
            Optional<ConfigNode> evaluation = entry.isMapping() ? entry.find("evaluation") : Optional.empty();
            entries.add(new DatasetEntry(
                    new DataSource.Tabular(spec),
                    evaluation.isPresent() ? EvaluationSpec.from(evaluation) : defaultEvaluation));
        }
        return List.copyOf(entries);
    }

    public String getText() {
        return text;
    }

    public String getFileName() {
        return fileName;
    }

    public DefaultsVersion getDefaultsVersion() {
        return defaultsVersion;
    }

    public List<DatasetEntry> getDatasetEntries() {
        return datasetEntries;
    }

    public Seeds getSeeds() {
        return seeds;
    }

    List<GridSpec> getGrids() {
        return grids;
    }
}
