package org.plastigrid.spark.workflow;

import static org.plastigrid.spark.report.view.NumberFormats.formatCount;
import static org.plastigrid.spark.report.view.NumberFormats.formatInteger;
import static org.plastigrid.spark.report.view.NumberFormats.formatScore;

import java.io.PrintWriter;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.plastigrid.analysis.Baseline;
import org.plastigrid.data.Dataset;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.preprocess.PreprocessingFitter;
import org.plastigrid.preprocess.PreprocessingOptions;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Replay;
import org.plastigrid.study.RunResult;

/** Trains a configuration on all rows, without a test split, and checks the result. */
final class FinalFit {
    /** Limit on the fit's {@code mse} over the median of the stored runs. */
    private static final double MAX_MSE_RATIO = 10;

    /** The same limit over a constant prediction's {@code mse}, for a configuration whose stored runs exploded too. */
    private static final double MAX_CONSTANT_MSE_RATIO = 1e6;

    private FinalFit() {}

    /** Trains with the study's first seed, and logs which rows the scores are on. */
    static Replay train(SelectedConfiguration selection, PrintWriter log) throws FinalFitException {
        Experiment experiment = selection.experiment();
        long divergedCount =
                selection.runs().stream().filter(RunResult::isDiverged).count();
        if (divergedCount > 0) {
            log.println("Of this configuration's "
                    + formatCount(selection.runs().size(), "stored run") + ", " + divergedCount + " diverged.");
        }
        Replay fit = Replay.trainOnAllRows(
                experiment.protocol(),
                selection.getConfiguration(),
                experiment.seeds().get(0));
        Optional<String> failure = findFailure(fit, selection);
        if (failure.isPresent()) {
            throw new FinalFitException(failure.get());
        }
        log.println(describeRows(fit, experiment));
        return fit;
    }

    /** Why {@code fit} must not be saved, if it diverged or its error exploded while staying finite. */
    private static Optional<String> findFailure(Replay fit, SelectedConfiguration selection) {
        if (fit.getResult().isDiverged()) {
            return Optional.of("the final fit diverged after "
                    + formatCount(fit.getResult().epochsRun(), "epoch"));
        }
        Double mse = fit.getResult().metrics().get(Metric.MSE);
        if (mse == null) {
            return Optional.empty();
        }
        double[] storedErrors = selection.runs().stream()
                .filter(run -> run.metrics().containsKey(Metric.MSE))
                .mapToDouble(run -> run.metrics().getOrDefault(Metric.MSE, Double.NaN))
                .sorted()
                .toArray();
        double medianMse = storedErrors.length == 0 ? 0 : storedErrors[(storedErrors.length - 1) / 2];
        double constantMse = computeConstantMse(selection.experiment().getDataset());
        // A fit that beats a constant is usable, however much closer to zero the stored errors are.
        double maxMse = Math.clamp(MAX_MSE_RATIO * medianMse, constantMse, MAX_CONSTANT_MSE_RATIO * constantMse);
        if (mse <= maxMse || constantMse == 0) {
            return Optional.empty();
        }
        return Optional.of("the error of the final fit exploded: its mse is " + formatScore(mse) + ", against "
                + (storedErrors.length == 0 ? "" : formatScore(medianMse) + " for the median stored run and ")
                + formatScore(constantMse) + " for a constant prediction");
    }

    private static double computeConstantMse(Dataset dataset) {
        int[] rows = IntStream.range(0, dataset.getMainRowCount()).toArray();
        return Objects.requireNonNull(
                Baseline.scoreConstantModel(dataset, rows, rows).metrics().get(Metric.MSE));
    }

    /** The rows that {@code fit} was trained on, and those behind each of its scores. */
    private static String describeRows(Replay fit, Experiment experiment) {
        Dataset dataset = experiment.getDataset();
        int rowCount = dataset.getMainRowCount();
        int fittedCount = fit.getExamples().inputs().rows();
        int droppedCount =
                PreprocessingOptions.of(fit.getResult().run().configuration()).dropIncomplete()
                        ? countIncompleteRows(dataset)
                        : 0;
        int validationCount = rowCount - droppedCount - fittedCount;
        String allRows = formatCount(rowCount, "row");
        StringBuilder text = new StringBuilder("Fitted on ");
        text.append(fittedCount == rowCount ? "all " : formatInteger(fittedCount) + " of ")
                .append(allRows);
        if (validationCount > 0) {
            text.append("; ").append(formatInteger(validationCount)).append(" held out by \"validation\"");
        }
        if (droppedCount > 0) {
            text.append("; ").append(formatInteger(droppedCount)).append(" left out by \"missing: drop\"");
        }
        text.append(".\nThe train_* scores are on the fitted rows, ");
        if (experiment.protocol().hasExternalSet()) {
            text.append("the external_* scores on the ")
                    .append(formatCount(experiment.protocol().getExternalRows().length, "row"))
                    .append(" of data.test, ");
        }
        return text + "and the others on all " + allRows
                + ", which include the fitted ones: report the study's scores.";
    }

    private static int countIncompleteRows(Dataset dataset) {
        boolean[] isComplete = PreprocessingFitter.findCompleteRows(dataset);
        return (int) IntStream.range(0, isComplete.length)
                .filter(row -> !isComplete[row])
                .count();
    }
}
