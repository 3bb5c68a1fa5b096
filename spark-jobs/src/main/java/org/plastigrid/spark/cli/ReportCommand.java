package org.plastigrid.spark.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Keyed;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.spark.report.render.ExportFormat;
import org.plastigrid.spark.store.ResultDirectory;
import org.plastigrid.spark.workflow.StudyWorkflow;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(name = "report", description = "Rebuild the tables and report.html from the stored runs, finished or not.")
@SuppressWarnings("NullAway.Init")
final class ReportCommand implements Callable<Integer> {
    private static final double MAX_REPLAY_SECONDS = 1e9;

    @Parameters(paramLabel = "DIR", description = "The result directory.")
    private String directoryPath;

    @Option(
            names = "--export",
            paramLabel = "FORMAT",
            converter = ExportFormatConverter.class,
            description =
                    "csv, latex or markdown: print the tables in that format, and write them to DIR/export with the"
                            + " best configuration's test predictions.")
    private @Nullable ExportFormat exportFormat;

    @Option(
            names = "--replay-seconds",
            paramLabel = "N",
            description =
                    "Core-seconds for training stored runs again, to get curves and predictions. Default: 3 to 30,"
                            + " by the study's size.")
    private @Nullable Double replaySeconds;

    @Mixin
    private SparkOptions options;

    @Spec
    private CommandSpec spec;

    /** Matches the formats' keys; picocli's default converter would match the constants' names. */
    static final class ExportFormatConverter implements ITypeConverter<ExportFormat> {
        @Override
        public ExportFormat convert(String text) {
            List<String> keys =
                    Stream.of(ExportFormat.values()).map(ExportFormat::getKey).toList();
            String key = text.toLowerCase(Locale.ROOT);
            if (!keys.contains(key)) {
                throw new TypeConversionException("\"" + text + "\" is not one of " + String.join(", ", keys));
            }
            return Keyed.parseKey(ExportFormat.class, key);
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (replaySeconds != null && !(replaySeconds >= 0 && replaySeconds <= MAX_REPLAY_SECONDS)) {
            throw new InputException(
                    "--replay-seconds", replaySeconds + " is out of range; give a number from 0 to 1e9, such as 600");
        }
        OptionalDouble budget = replaySeconds == null ? OptionalDouble.empty() : OptionalDouble.of(replaySeconds);
        StoragePath root = options.locate(directoryPath);
        Map<String, String> settings = options.getValidatedSettings(root);
        StudyWorkflow workflow = new StudyWorkflow(
                ResultDirectory.openExisting(root), spec.commandLine().getErr());
        PrintWriter out = spec.commandLine().getOut();
        if (exportFormat == null) {
            LeaderboardPrinter.print(workflow.report(settings, budget), root, out);
        } else {
            workflow.export(settings, budget, exportFormat, out);
        }
        return 0;
    }
}
