package org.plastigrid.spark.workflow;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.spark.replay.ReplayScheduler;
import org.plastigrid.spark.report.Report;
import org.plastigrid.spark.report.render.CsvRenderer;
import org.plastigrid.spark.report.render.ExportFormat;
import org.plastigrid.spark.report.render.HtmlRenderer;
import org.plastigrid.spark.report.view.NumberFormats;
import org.plastigrid.spark.store.AnalysisResult;
import org.plastigrid.spark.store.ExclusiveWriter;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.training.PreprocessingResults;

/** Publishes a study's page and exports. */
record ReportPublisher(Plan plan, ReplayScheduler scheduler, Report report) {
    private static final String EXPORT_DIRECTORY = "export/";

    /** Runs the page's replays and creates the report. The parameters are those of {@link ReplayScheduler}. */
    static ReportPublisher create(
            Plan plan,
            AnalysisResult analysis,
            List<PreprocessingResults> preprocessing,
            int arithmeticVersion,
            OptionalDouble replaySeconds) {
        ReplayScheduler scheduler =
                new ReplayScheduler(plan, analysis, preprocessing, arithmeticVersion, replaySeconds);
        Report report = Report.of(plan, analysis, scheduler.replay(Report::listReplayRequests), arithmeticVersion);
        return new ReportPublisher(plan, scheduler, report);
    }

    void publishPage(ExclusiveWriter writer) throws IOException {
        byte[] page = HtmlRenderer.render(report).getBytes(StandardCharsets.UTF_8);
        writer.publish(HtmlRenderer.FILE_NAME, out -> out.write(page));
    }

    /** Prints the export's main file. {@code root} contains the tables of the analysis. */
    void printExport(ExportFormat format, StoragePath root, Writer out) throws IOException {
        format.listFiles(report, root).getFirst().content().writeTo(out);
    }

    /** Publishes the export's tables and the best configurations' predictions, and names each file on {@code log}. */
    void publishExport(ExportFormat format, ExclusiveWriter writer, PrintWriter log) throws IOException {
        for (ExportFormat.ExportFile file : format.listFiles(report, writer.getRoot())) {
            publishFile(file.name(), file.content(), writer, log);
        }
        for (int index = 0; index < plan.experiments().size(); index++) {
            publishPredictions(index, writer, log);
        }
    }

    private void publishPredictions(int experimentIndex, ExclusiveWriter writer, PrintWriter log) throws IOException {
        Experiment experiment = plan.experiments().get(experimentIndex);
        // A data set's name need not be a valid file name.
        String name =
                plan.experiments().size() == 1 ? "predictions.csv" : "predictions-" + (experimentIndex + 1) + ".csv";
        AtomicInteger runCount = new AtomicInteger();
        ExportFormat.Content content = out -> {
            CsvRenderer.PredictionWriter csv = new CsvRenderer.PredictionWriter(experiment, out);
            runCount.set(scheduler.forEachBestPrediction(experimentIndex, csv::writeRun));
            csv.flush();
        };
        publishFile(name, content, writer, log);
        if (runCount.get() < experiment.runsPerConfiguration()) {
            log.println("  It holds " + NumberFormats.formatInteger(runCount.get()) + " of the best configuration's "
                    + NumberFormats.formatCount(experiment.runsPerConfiguration(), "run")
                    + ": those that are stored, can be replayed and fit into --replay-seconds.");
        }
    }

    private static void publishFile(String name, ExportFormat.Content content, ExclusiveWriter writer, PrintWriter log)
            throws IOException {
        String path = EXPORT_DIRECTORY + name;
        writer.publish(path, stream -> content.writeTo(new OutputStreamWriter(stream, StandardCharsets.UTF_8)));
        log.println("Wrote " + writer.getRoot().resolve(path).getLocation());
    }
}
