package org.plastigrid.data;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.plastigrid.data.load.DataSpec;
import org.plastigrid.data.load.DatasetLoader;
import org.plastigrid.evaluation.EvaluationSpec;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.Source;
import org.plastigrid.parameter.DefaultsVersion;

/** Loads data for tests, as a study would. */
public final class SampleData {
    public static final Path ROOT = Path.of(System.getProperty("plastigrid.root"));

    private SampleData() {}

    /** A file of {@code data-samples}. */
    public static Path getPath(String name) {
        return ROOT.resolve("data-samples").resolve(name);
    }

    /** A public file that is not part of the project. The test is skipped without it. */
    public static Path getPublicFile(String name) {
        Path file = ROOT.resolveSibling("shared").resolve("data").resolve(name);
        assumeTrue(Files.exists(file), "needs the public file ../shared/data/" + name);
        return file;
    }

    /** {@code keys} are additional keys under {@code data}, as in {@code target: 1, ignore: [id]}. */
    public static Dataset loadDataset(Path file, String keys) {
        return loadDataset(file, keys, Optional.empty());
    }

    /** {@code evaluation} holds that section's keys, as in {@code folds: 5}. */
    public static Protocol createProtocol(Path file, String keys, String evaluation) {
        ConfigNode section = ConfigNode.parse("\nevaluation: {" + evaluation + "}", "study.yaml");
        EvaluationSpec parsed = EvaluationSpec.from(section.find("evaluation"));
        return parsed.createProtocol(loadDataset(file, keys, parsed.getGroup()), DefaultsVersion.CURRENT);
    }

    private static Dataset loadDataset(Path file, String keys, Optional<ConfigNode> group) {
        ConfigNode study = ConfigNode.parse("data: {path: '" + file.getFileName() + "', " + keys + "}", "study.yaml");
        return DatasetLoader.load(
                DataSpec.from(study.find("data").orElseThrow()), group, Source.of(file.resolveSibling("study.yaml")));
    }
}
