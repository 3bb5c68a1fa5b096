package org.plastigrid.spark.workflow;

import static org.plastigrid.spark.report.view.NumberFormats.formatCount;
import static org.plastigrid.spark.report.view.NumberFormats.formatInteger;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.plastigrid.input.InputException;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.spark.job.AnalysisJob;
import org.plastigrid.spark.job.BufferedRunWriter;
import org.plastigrid.spark.job.HeapBudget;
import org.plastigrid.spark.job.PendingRuns;
import org.plastigrid.spark.job.PreprocessingJob;
import org.plastigrid.spark.job.SparkContextProvider;
import org.plastigrid.spark.job.TrainingJob;
import org.plastigrid.spark.report.Report;
import org.plastigrid.spark.report.render.ExportFormat;
import org.plastigrid.spark.store.AnalysisResult;
import org.plastigrid.spark.store.ExclusiveWriter;
import org.plastigrid.spark.store.ReadOnlyException;
import org.plastigrid.spark.store.ResultDirectory;
import org.plastigrid.spark.store.RunIndex;
import org.plastigrid.spark.store.RunWriter;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Replay;
import org.plastigrid.study.RunResult;
import org.plastigrid.training.PreprocessingResults;

/** The operations on one result directory: {@code run}, {@code report} and {@code train}. */
public final class StudyWorkflow {

    private final ResultDirectory directory;
    private final PrintWriter log;

    /** {@code log} receives progress and warnings. */
    public StudyWorkflow(ResultDirectory directory, PrintWriter log) {
        this.directory = directory;
        this.log = log;
    }

    /** Trains the runs of {@code plan} that are not stored, and publishes the tables and the page. */
    public Report run(Plan plan, String studyName, Map<String, String> sparkSettings)
            throws IOException, InterruptedException {
        HeapBudget.checkHeap(plan, sparkSettings);
        ExclusiveWriter trainingWriter = directory.lockForTraining();
        try (SparkContextProvider spark = new SparkContextProvider(studyName, sparkSettings);
                ShutdownHook _ = new ShutdownHook(0, trainingWriter)) {
            plan.experiments().forEach(this::logExperiment);
            RunIndex runIndex = registerPlan(trainingWriter, plan);
            RunWriter runWriter = directory.createRunWriter(trainingWriter, plan, runIndex);
            PendingRuns pendingRuns = PendingRuns.of(plan, runIndex::getStoredRuns);
            log.println(formatCount(plan.getConfigurationCount(), "configuration") + ", "
                    + formatCount(plan.getRunCount(), "run") + ": "
                    + formatInteger(runIndex.getStoredRunCount()) + " stored, "
                    + formatInteger(pendingRuns.getRunCount()) + " to train");
            List<PreprocessingResults> preprocessing = createEmptyPreprocessing(plan);
            if (pendingRuns.getRunCount() > 0) {
                preprocessing = PreprocessingJob.run(spark, plan, pendingRuns, log::println);
                trainPendingRuns(spark, plan, preprocessing, pendingRuns, runWriter);
            }
            ExclusiveWriter analysisWriter = directory.lockForAnalysis();
            try (ShutdownHook _ = new ShutdownHook(1, analysisWriter)) {
                AnalysisResult analysis = AnalysisJob.run(spark, analysisWriter, plan, runWriter.getFiles());
                ReportPublisher publisher = createPublisher(plan, analysis, preprocessing, OptionalDouble.empty());
                publisher.publishPage(analysisWriter);
                return publisher.report();
            }
        }
    }

    private static List<PreprocessingResults> createEmptyPreprocessing(Plan plan) {
        return Collections.nCopies(plan.experiments().size(), PreprocessingResults.EMPTY);
    }

    private void logExperiment(Experiment experiment) {
        log.println(experiment.getDataset().getMetadata().formatSummary());
        experiment.getDataset().getMetadata().notes().forEach(note -> log.println("  note: " + note));
        EvaluationSummary.formatLines(experiment).forEach(log::println);
    }

    /** Writes the manifest and quarantines corrupt files. */
    private RunIndex registerPlan(ExclusiveWriter writer, Plan plan) throws IOException {
        directory
                .backUpCorruptManifest(writer)
                .ifPresent(copy -> log.println("manifest.json is corrupt; copied to " + copy.getLocation()));
        boolean hadEarlierDefaults = directory.hasEarlierDefaults();
        RunIndex runIndex = directory.registerPlan(writer, plan);
        for (String name : runIndex.getUnreadableFileNames()) {
            log.println("runs/" + name + " is corrupt or holds no runs; moved to "
                    + directory.quarantineRunFile(name).getLocation());
        }
        if (hadEarlierDefaults && runIndex.getUnplannedRunCount() > 0) {
            log.println("This study does not include " + formatCount(runIndex.getUnplannedRunCount(), "stored run")
                    + ", which stay in runs/. They were trained with the defaults of an earlier release; to extend"
                    + " them, add the settings under \"Corrected defaults\" in CHANGELOG.md.");
        }
        return runIndex;
    }

    private void trainPendingRuns(
            SparkContextProvider spark,
            Plan plan,
            List<PreprocessingResults> preprocessing,
            PendingRuns pendingRuns,
            RunWriter runWriter)
            throws IOException, InterruptedException {
        long initialRowCount = runWriter.getFiles().rowCount();
        BufferedRunWriter bufferedWriter = new BufferedRunWriter(runWriter, System::nanoTime);
        try (ProgressBar bar = new ProgressBar(log, Boolean.getBoolean("plastigrid.terminal"), System::nanoTime);
                ShutdownHook _ = new ShutdownHook(1, () -> {
                    bufferedWriter.flush();
                    if (ShutdownHook.isShutdownInProgress()) {
                        bar.close();
                        log.println(describeStop(runWriter.getFiles().rowCount() - initialRowCount));
                    }
                })) {
            new TrainingJob(spark, bufferedWriter).run(plan, preprocessing, pendingRuns, bar::update);
        }
    }

    static String describeStop(long newRunCount) {
        return newRunCount == 0
                ? "Stopped. No new runs were stored."
                : "Stopped. Stored " + formatCount(newRunCount, "new run") + "; the same command resumes the study.";
    }

    /**
     * Publishes the tables and the page of the stored runs, whether or not the study is complete.
     *
     * @param replaySeconds the core-seconds for replays; empty for the default
     */
    public Report report(Map<String, String> sparkSettings, OptionalDouble replaySeconds)
            throws IOException, InterruptedException {
        ExclusiveWriter writer = directory.lockForAnalysis();
        try (ShutdownHook _ = new ShutdownHook(0, writer)) {
            ReportPublisher publisher = analyseStoredRuns(writer, sparkSettings, replaySeconds);
            publisher.publishPage(writer);
            return publisher.report();
        }
    }

    /**
     * As {@link #report}, and also publishes {@code export/} and prints its main file to {@code out}. In a read-only
     * directory it only prints.
     */
    public void export(Map<String, String> sparkSettings, OptionalDouble replaySeconds, ExportFormat format, Writer out)
            throws IOException, InterruptedException {
        ExclusiveWriter writer;
        try {
            writer = directory.lockForAnalysis();
        } catch (ReadOnlyException _) {
            printExport(sparkSettings, replaySeconds, format, out);
            return;
        }
        try (ShutdownHook _ = new ShutdownHook(0, writer)) {
            ReportPublisher publisher = analyseStoredRuns(writer, sparkSettings, replaySeconds);
            publisher.publishPage(writer);
            publisher.printExport(format, writer.getRoot(), out);
            publisher.publishExport(format, writer, log);
        }
    }

    /** The analysis writes its tables to a temporary directory. */
    private void printExport(
            Map<String, String> sparkSettings, OptionalDouble replaySeconds, ExportFormat format, Writer out)
            throws IOException, InterruptedException {
        log.println(directory.getRoot().getLocation() + " is read-only, so the export goes to standard output only.");
        StoragePath temporary =
                StoragePath.of(Files.createTempDirectory("plastigrid-").toString(), Map.of());
        try (ShutdownHook _ = new ShutdownHook(0, temporary::delete);
                ExclusiveWriter writer =
                        ResultDirectory.openForTraining(temporary).lockForAnalysis()) {
            analyseStoredRuns(writer, sparkSettings, replaySeconds).printExport(format, temporary, out);
        }
    }

    private ReportPublisher analyseStoredRuns(
            ExclusiveWriter writer, Map<String, String> sparkSettings, OptionalDouble replaySeconds)
            throws IOException {
        Plan plan = directory.readPlan();
        StoragePath root = directory.getRoot();
        AnalysisResult analysis;
        try (SparkContextProvider spark =
                SparkContextProvider.createForReading(root, "report " + root.getName(), sparkSettings)) {
            HeapBudget.checkHeap(plan, Map.of());
            RunIndex runIndex = readRunIndex(plan);
            if (runIndex.getStoredRunCount() < plan.getRunCount()) {
                log.println("The study is unfinished: " + formatInteger(runIndex.getStoredRunCount()) + " of "
                        + formatCount(plan.getRunCount(), "run") + " are stored.");
            }
            analysis = AnalysisJob.run(spark, writer, plan, runIndex.getFiles());
        }
        return createPublisher(plan, analysis, createEmptyPreprocessing(plan), replaySeconds);
    }

    private ReportPublisher createPublisher(
            Plan plan, AnalysisResult analysis, List<PreprocessingResults> preprocessing, OptionalDouble replaySeconds)
            throws IOException {
        return ReportPublisher.create(
                plan, analysis, preprocessing, directory.readManifest().arithmeticVersion(), replaySeconds);
    }

    /** Reads which runs of {@code plan} are stored, and warns of each file that it ignores. */
    public RunIndex readRunIndex(Plan plan) throws IOException {
        RunIndex runIndex = directory.readRunIndex(plan);
        for (String name : runIndex.getUnreadableFileNames()) {
            log.println("runs/" + name + " is corrupt or holds no runs; it is ignored, and \"run\" will move it to"
                    + " _plastigrid/set-aside/");
        }
        return runIndex;
    }

    /**
     * Fits the requested configuration on all rows, or replays one of its stored runs. Needs no Spark.
     *
     * @throws FinalFitException if the fit on all rows diverged or its error exploded
     */
    public TrainedModel train(TrainRequest request) throws IOException, FinalFitException {
        Plan plan = directory.readPlan();
        SelectedConfiguration selection = SelectedConfiguration.select(plan, readRunIndex(plan), request, log);
        Long seed = request.seed();
        Replay replay = seed == null
                ? FinalFit.train(selection, log)
                : replayStoredRun(
                        selection.experiment(), selection.getStoredRun(seed, request.fold()), request.recordsCurve());
        return new TrainedModel(plan, selection.experiment(), selection.configId(), replay, seed == null);
    }

    private Replay replayStoredRun(Experiment experiment, RunResult stored, boolean recordsCurve) throws IOException {
        int arithmeticVersion = directory.readManifest().arithmeticVersion();
        Replay replay = recordsCurve
                ? Replay.withCurve(experiment.protocol(), stored.run())
                : Replay.of(experiment.protocol(), stored.run());
        if (isReproducedBy(stored, replay.getResult())) {
            log.println("The replay gives exactly the stored metrics.");
        } else if (arithmeticVersion != RunResult.ARITHMETIC_VERSION) {
            log.println("The replay differs from the stored run, which was trained with arithmetic version "
                    + arithmeticVersion + "; this release has version " + RunResult.ARITHMETIC_VERSION + ".");
        } else {
            throw new InputException(
                    directory.getRoot().getLocation(),
                    "the replay differs from the stored run, so a file of runs/ or a custom transfer function has"
                            + " changed; run the study again into a new directory");
        }
        return replay;
    }

    /** The replay may have more metrics: a stored run lacks those that a later release added. */
    private static boolean isReproducedBy(RunResult stored, RunResult replayed) {
        return replayed.isDiverged() == stored.isDiverged()
                && replayed.epochsRun() == stored.epochsRun()
                && replayed.metrics().entrySet().containsAll(stored.metrics().entrySet())
                && replayed.externalMetrics()
                        .entrySet()
                        .containsAll(stored.externalMetrics().entrySet());
    }
}
