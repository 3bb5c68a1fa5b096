package org.plastigrid.spark.cli;

import static org.plastigrid.spark.report.view.NumberFormats.formatCoreTime;
import static org.plastigrid.spark.report.view.NumberFormats.formatCount;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.plastigrid.data.DatasetMetadata;
import org.plastigrid.input.Json;
import org.plastigrid.kernel.CpuFeatures;
import org.plastigrid.spark.job.PendingRuns;
import org.plastigrid.spark.store.RunSet;
import org.plastigrid.spark.workflow.EvaluationSummary;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "plan",
        description = "Check a study, show how its data is read, count its runs and estimate their cost.")
@SuppressWarnings("NullAway.Init")
final class PlanCommand implements Callable<Integer> {

    @Parameters(paramLabel = "STUDY", description = "The study file.")
    private String studyPath;

    @Option(names = "--json", description = "Print the counts as JSON.")
    private boolean printsJson;

    @Mixin
    private ConfOptions settings;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() {
        Plan plan = Plan.load(settings.locate(studyPath));
        double seconds = PendingRuns.of(plan, _ -> new RunSet()).estimateSeconds(CpuFeatures.LANE_COUNT);
        PrintWriter out = spec.commandLine().getOut();
        if (printsJson) {
            out.println(Json.createBuilder().disableHtmlEscaping().create().toJson(describePlan(plan, seconds)));
            return 0;
        }
        for (Experiment experiment : plan.experiments()) {
            experiment.getDataset().getMetadata().formatLines().forEach(out::println);
            EvaluationSummary.formatLines(experiment).forEach(out::println);
            int foldCount = experiment.protocol().getFoldCount();
            out.println("  " + formatCount(experiment.grid().size(), "configuration") + " x "
                    + formatCount(experiment.seeds().getCount(), "seed")
                    + (foldCount > 1 ? " x " + formatCount(foldCount, "fold") : ""));
            out.println();
        }
        out.println(formatCount(plan.getConfigurationCount(), "configuration") + ", "
                + formatCount(plan.getRunCount(), "run"));
        out.println("Estimate: " + formatCoreTime(seconds) + ", if no run stops early");
        return 0;
    }

    private static Map<String, Object> describePlan(Plan plan, double seconds) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("configurations", plan.getConfigurationCount());
        json.put("runs", plan.getRunCount());
        json.put("core_hours", seconds / 3600);
        json.put(
                "datasets",
                plan.experiments().stream().map(PlanCommand::describeDataset).toList());
        return json;
    }

    private static Map<String, Object> describeDataset(Experiment experiment) {
        DatasetMetadata metadata = experiment.getDataset().getMetadata();
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("name", metadata.name());
        json.put("task", metadata.task().getKey());
        json.put("rows", metadata.rowCount());
        json.put("features", metadata.inputCount());
        json.put("missing_cells", metadata.missingCellCount());
        json.put("classes", metadata.classCounts());
        json.put("notes", metadata.notes());
        json.put("tested_on", experiment.protocol().describe());
        json.put("extreme_columns", experiment.protocol().getProfile().extremeColumns());
        return json;
    }
}
