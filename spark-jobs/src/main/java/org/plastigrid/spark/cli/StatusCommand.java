package org.plastigrid.spark.cli;

import static org.plastigrid.spark.report.view.NumberFormats.formatCoreTime;
import static org.plastigrid.spark.report.view.NumberFormats.formatCount;
import static org.plastigrid.spark.report.view.NumberFormats.formatInteger;

import com.google.gson.annotations.SerializedName;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plastigrid.input.Json;
import org.plastigrid.kernel.CpuFeatures;
import org.plastigrid.spark.job.PendingRuns;
import org.plastigrid.spark.report.render.TerminalRenderer;
import org.plastigrid.spark.report.view.ReportColumn;
import org.plastigrid.spark.store.ResultDirectory;
import org.plastigrid.spark.store.RunIndex;
import org.plastigrid.spark.workflow.StudyWorkflow;
import org.plastigrid.study.Plan;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "status", description = "Count the planned, done, diverged and missing runs, also during a study.")
@SuppressWarnings("NullAway.Init")
final class StatusCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "The result directory.")
    private String directoryPath;

    @Option(names = "--json", description = "Print the counts as JSON.")
    private boolean printsJson;

    @Mixin
    private ConfOptions settings;

    @Spec
    private CommandSpec spec;

    /** {@code storedCount} includes {@code divergedCount}. */
    private record Counts(
            @SerializedName("name") String name,
            @SerializedName("planned") long plannedCount,
            @SerializedName("done") long storedCount,
            @SerializedName("diverged") long divergedCount,
            @SerializedName("missing") long missingCount) {
        static Counts of(String name, long plannedCount, long storedCount, long divergedCount) {
            return new Counts(name, plannedCount, storedCount, divergedCount, plannedCount - storedCount);
        }
    }

    @Override
    public Integer call() throws IOException {
        ResultDirectory directory = ResultDirectory.openExisting(settings.locate(directoryPath));
        Plan plan = directory.readPlan();
        RunIndex runIndex = new StudyWorkflow(directory, spec.commandLine().getErr()).readRunIndex(plan);
        List<Counts> datasets = IntStream.range(0, plan.experiments().size())
                .mapToObj(index -> Counts.of(
                        plan.experiments().get(index).getDataset().getName(),
                        plan.experiments().get(index).getRunCount(),
                        runIndex.getStoredRuns(index).getSize(),
                        runIndex.getDivergedRunCount(index)))
                .toList();
        Counts total = Counts.of(
                "all",
                plan.getRunCount(),
                runIndex.getStoredRunCount(),
                datasets.stream().mapToLong(Counts::divergedCount).sum());

        PrintWriter out = spec.commandLine().getOut();
        if (printsJson) {
            Map<String, Object> json = new LinkedHashMap<>();
            json.put("planned", total.plannedCount());
            json.put("done", total.storedCount());
            json.put("diverged", total.divergedCount());
            json.put("missing", total.missingCount());
            json.put("outside_study", runIndex.getUnplannedRunCount());
            json.put("datasets", datasets);
            out.println(Json.createBuilder().create().toJson(json));
        } else {
            printCounts(
                    datasets.size() > 1
                            ? Stream.concat(datasets.stream(), Stream.of(total)).toList()
                            : datasets,
                    out);
            printPendingRuns(plan, runIndex, out);
        }
        return 0;
    }

    private static void printCounts(List<Counts> rows, PrintWriter out) {
        TerminalRenderer.printTable(
                List.of(
                        ReportColumn.of("dataset", ReportColumn.Type.TEXT, rows, Counts::name),
                        createCountColumn("planned", rows, Counts::plannedCount),
                        createCountColumn("done", rows, Counts::storedCount),
                        createCountColumn("diverged", rows, Counts::divergedCount),
                        createCountColumn("missing", rows, Counts::missingCount)),
                out);
    }

    private static ReportColumn createCountColumn(String name, List<Counts> rows, ToLongFunction<Counts> count) {
        return ReportColumn.of(name, ReportColumn.Type.NUMBER, rows, row -> formatInteger(count.applyAsLong(row)));
    }

    private static void printPendingRuns(Plan plan, RunIndex runIndex, PrintWriter out) {
        PendingRuns pendingRuns = PendingRuns.of(plan, runIndex::getStoredRuns);
        out.println(
                pendingRuns.getRunCount() == 0
                        ? "The study is complete."
                        : "Left to train: " + formatCoreTime(pendingRuns.estimateSeconds(CpuFeatures.LANE_COUNT))
                                + ", if no run stops early.");
        if (runIndex.getUnplannedRunCount() > 0) {
            out.println("Also stored, but no longer part of the study: "
                    + formatCount(runIndex.getUnplannedRunCount(), "run") + ".");
        }
    }
}
