package org.plastigrid.study;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.plastigrid.data.SampleData;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.Source;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.model.Trainer;
import org.plastigrid.parameter.DefaultsVersion;
import org.plastigrid.training.PreprocessingCache;

/** Plans and runs studies whose paths are relative to {@code data-samples}. */
public final class StudyFixtures {
    private static final Source STUDY_FILE = Source.of(SampleData.getPath("study.yaml"));

    private StudyFixtures() {}

    public static Plan loadPlan(String yaml) {

        return Plan.load(Study.parse(yaml, "study.yaml"), STUDY_FILE);
    }

    public static Experiment loadExperiment(String yaml) {
        return loadPlan(yaml).experiments().getFirst();
    }

    public static List<RunResult> trainAllRuns(Experiment experiment) {
        return new Runner(experiment.protocol()).run(experiment.runs(0, experiment.getRunCount()));
    }

    /** Creates a runner that trains every family with {@code trainer}. */
    static Runner createRunner(Experiment experiment, Trainer trainer, long cacheBytes) {
        return new Runner(
                new PreprocessingCache(experiment.protocol()), MemoryBudget.ofCurrentJvm(), cacheBytes, _ -> trainer);
    }

    /** Resolves the study with the defaults of release 0.1.0. */
    public static Experiment resolveWithFirstDefaults(String yaml) {
        return Plan.load(Study.parse(yaml, "study.yaml", DefaultsVersion.V1), STUDY_FILE)
                .experiments()
                .get(0);
    }

    /** Loads the study of a case under {@code cases/}, with {@code appendedYaml} after its text. */
    public static Experiment loadCase(String name, String appendedYaml) {
        Source file = Source.of(
                SampleData.ROOT.resolve("core/src/test/resources/org/plastigrid/study/cases/" + name + "/study.yaml"));
        return Plan.load(Study.parse(ConfigNode.readText(file) + appendedYaml, "study.yaml"), file)
                .experiments()
                .get(0);
    }

    public static double computeMean(List<RunResult> results, Metric metric) {
        return results.stream()
                .mapToDouble(result -> result.metrics().get(metric))
                .average()
                .orElseThrow();
    }

    public static String getFirstConfigId(Experiment experiment) {
        return experiment.computeConfigId(experiment.grid().get(0));
    }

    /** Formats every bit of a result except its timing and its configuration. */
    public static String formatBits(RunResult result) {
        return String.join(
                " ",
                result.stopReason().getKey(),
                Integer.toString(result.epochsRun()),
                result.confusionJson(),
                formatMetrics(result.metrics()),
                "external",
                formatMetrics(result.externalMetrics()));
    }

    private static String formatMetrics(Map<Metric, Double> metrics) {
        return new TreeMap<>(metrics)
                .entrySet().stream()
                        .map(metric -> metric.getKey().getKey() + "=" + Double.toHexString(metric.getValue()))
                        .collect(Collectors.joining(" "));
    }
}
