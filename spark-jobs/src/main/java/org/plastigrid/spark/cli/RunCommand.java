package org.plastigrid.spark.cli;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.spark.report.Report;
import org.plastigrid.spark.store.ResultDirectory;
import org.plastigrid.spark.workflow.StudyWorkflow;
import org.plastigrid.study.Plan;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        description = {
            "Train a study, write its tables and its report, and print the best configurations.",
            "Only the runs that DIR lacks are trained, so the same command starts, resumes and extends a study."
        })
@SuppressWarnings("NullAway.Init")
final class RunCommand implements Callable<Integer> {
    @Parameters(paramLabel = "STUDY", description = "The study file.")
    private String studyPath;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The result directory. Default: results/ and the study file's name without its extension.")
    private @Nullable String outputPath;

    @Mixin
    private SparkOptions options;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws IOException, InterruptedException {
        StoragePath file = options.locate(studyPath);
        Plan plan = Plan.load(file);
        String name = file.getName().replaceFirst("(?<=.)\\.[^.]*$", "");
        StoragePath root = options.locate(outputPath == null ? "results/" + name : outputPath);
        Map<String, String> settings = options.getValidatedSettings(root);
        ResultDirectory directory = ResultDirectory.openForTraining(root);
        ProtectedPaths inputs = new ProtectedPaths(options::locate);
        inputs.addStudy(file.getLocation(), plan.study().getText());
        inputs.checkResultDirectory("--out " + root.getLocation(), root);

        Report report = new StudyWorkflow(directory, spec.commandLine().getErr()).run(plan, name, settings);
        LeaderboardPrinter.print(report, root, spec.commandLine().getOut());
        return 0;
    }
}
