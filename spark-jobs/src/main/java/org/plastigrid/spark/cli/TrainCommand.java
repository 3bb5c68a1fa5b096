package org.plastigrid.spark.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.plastigrid.analysis.MetricColumn;
import org.plastigrid.export.ModelFile;
import org.plastigrid.export.ReplayCsvWriter;
import org.plastigrid.input.InputException;
import org.plastigrid.spark.io.StoragePath;
import org.plastigrid.spark.store.ResultDirectory;
import org.plastigrid.spark.workflow.FinalFitException;
import org.plastigrid.spark.workflow.StudyWorkflow;
import org.plastigrid.spark.workflow.TrainRequest;
import org.plastigrid.spark.workflow.TrainedModel;
import org.plastigrid.study.RunResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "train",
        description = {
            "Fit a study's best configuration on all rows, and save the model.",
            "With --seed, replay one stored run instead, bit for bit."
        })
@SuppressWarnings("NullAway.Init")
final class TrainCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "The result directory.")
    private String directoryPath;

    @Option(names = "--config", paramLabel = "ID", description = "A config_id, or a prefix of one. Default: the best.")
    private @Nullable String configIdPrefix;

    @Option(names = "--dataset", paramLabel = "NAME", description = "The data set, in a study of several.")
    private @Nullable String datasetName;

    @Option(names = "--seed", paramLabel = "S", description = "The seed of the stored run to replay.")
    private @Nullable Long seed;

    @Option(names = "--fold", paramLabel = "F", description = "The fold of that run. Default: 1.")
    private @Nullable Integer fold;

    @Option(names = "--model", paramLabel = "FILE", description = "The file for the model.")
    private @Nullable String modelPath;

    @Option(names = "--curve", paramLabel = "FILE", description = "The file for the replay's errors by epoch, as CSV.")
    private @Nullable String curvePath;

    @Option(
            names = "--predictions",
            paramLabel = "FILE",
            description = "The file for the replay's predictions, as CSV.")
    private @Nullable String predictionsPath;

    @Mixin
    private ConfOptions settings;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        if (seed == null && (fold != null || curvePath != null || predictionsPath != null)) {
            throw new InputException("--fold, --curve and --predictions apply to one stored run; name it with --seed");
        }
        if (seed == null && modelPath == null) {
            throw new InputException("train has no output file; add --model FILE, or --seed to replay a run");
        }
        PrintWriter err = spec.commandLine().getErr();
        ResultDirectory directory = ResultDirectory.openExisting(settings.locate(directoryPath));
        ProtectedPaths inputs = new ProtectedPaths(settings::locate);
        inputs.addStoredStudy(directory.getRoot(), directory.readManifest());
        OutputFiles outputs = new OutputFiles(settings, inputs, err);
        Optional<StoragePath> modelFile = outputs.reserve("--model", modelPath);
        Optional<StoragePath> curveFile = outputs.reserve("--curve", curvePath);
        Optional<StoragePath> predictionsFile = outputs.reserve("--predictions", predictionsPath);

        TrainedModel model;
        try {
            model = new StudyWorkflow(directory, err)
                    .train(new TrainRequest(
                            datasetName, configIdPrefix, seed, fold == null ? 1 : fold, curvePath != null));
        } catch (FinalFitException e) {
            err.println("plastigrid: " + e.getMessage() + ", so no model was saved; choose another configuration"
                    + " with --config, or save a stored run's model with --seed");
            return ExitCode.SOFTWARE;
        }
        outputs.add(curveFile, out -> ReplayCsvWriter.writeCurve(model.replay(), out));
        outputs.add(
                predictionsFile,
                out -> ReplayCsvWriter.writePredictions(
                        model.replay(), model.experiment().getDataset(), out));
        outputs.add(modelFile, out -> ModelFile.write(model.toSavedModel(), out));
        printResult(model.configId(), model.replay().getResult());
        outputs.writeAll();
        return 0;
    }

    private void printResult(String configId, RunResult result) {
        PrintWriter out = spec.commandLine().getOut();
        out.println("config_id: " + configId);
        out.println("seed: " + result.run().seed());
        out.println("fold: " + result.run().fold());
        out.println("stop_reason: " + result.stopReason().getKey());
        out.println("epochs_run: " + result.epochsRun());
        for (MetricColumn column : MetricColumn.SCORES) {
            double value = column.value().applyAsDouble(result);
            if (!Double.isNaN(value)) {
                out.println(column.name() + ": " + value);
            }
        }
    }
}
