package org.plastigrid.spark.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.Task;
import org.plastigrid.evaluation.ConfusionMatrix;
import org.plastigrid.evaluation.Predictions;
import org.plastigrid.spark.replay.Omission;
import org.plastigrid.spark.replay.ReplayResults;
import org.plastigrid.spark.report.view.Chart;
import org.plastigrid.spark.report.view.NumberFormats;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.study.Replay;

/** The learning curves and the test predictions of the top-ranked configurations. */
final class TopConfigurationsSection implements Section {
    private static final int MAX_CURVE_POINT_COUNT = 250;
    private static final int MAX_SCATTER_POINT_COUNT = 800;
    private static final int MAX_ROC_CLASS_COUNT = 10;
    private static final int MAX_CLASS_COUNT = 30;

    @Override
    public String getTitle() {
        return "The leaders up close";
    }

    @Override
    public List<ReportElement> createElements(SectionContext context) {
        ReplayResults replays = context.replays();
        // The best configuration has a view even without a curve, if it has predictions.
        int viewCount = Math.max(
                replays.curveReplays().size(),
                Math.min(1, replays.testPredictions().size()));
        List<ReportElement.View> views = IntStream.range(0, viewCount)
                .mapToObj(rank -> createView(context, rank))
                .filter(view -> !view.elements().isEmpty())
                .toList();
        List<ReportElement> elements = new ArrayList<>();
        if (!views.isEmpty()) {
            elements.add(new ReportElement.ViewSelector("Configuration", views));
        }
        if (!replays.omissions().isEmpty()) {
            elements.add(new ReportElement.Note(replays.omissions().stream()
                    .map(TopConfigurationsSection::describeOmission)
                    .collect(Collectors.joining(" "))));
        }
        return elements;
    }

    private static ReportElement.View createView(SectionContext context, int rank) {
        ReplayResults replays = context.replays();
        List<ReportElement> elements = new ArrayList<>();
        Optional<Replay> replay = replays.curveReplays().stream().skip(rank).findFirst();
        replay.flatMap(TopConfigurationsSection::createLearningCurve).ifPresent(elements::add);
        boolean isPooled = rank < replays.testPredictions().size();
        Optional<Predictions> predictions =
                isPooled ? Optional.of(replays.testPredictions().get(rank)) : replay.flatMap(Replay::testPredictions);
        if (predictions.isPresent()) {
            String source =
                    "Test rows of " + NumberFormats.formatCount(isPooled ? replays.pooledRunCount() : 1, "run") + ".";
            elements.addAll(createPredictionFigures(context.getDataset(), predictions.get(), source));
        }
        return new ReportElement.View(context.formatLabel(rank), elements);
    }

    private static String describeOmission(Omission omission) {
        return switch (omission) {
            case Omission.ArithmeticVersionMismatch _ ->
                "These runs were trained with another arithmetic version, so this release cannot replay them.";
            case Omission.NoCompleteSeed _ -> "No seed of the best configuration has a score in every fold yet.";
            case Omission.BudgetExceeded(
                    double budgetSeconds,
                    double runSeconds,
                    int curveCount,
                    int configurationCount) ->
                "This page trains stored runs again, within " + NumberFormats.formatDuration(budgetSeconds)
                        + " of one core, and one run of the best configuration takes about "
                        + NumberFormats.formatDuration(Math.max(1, runSeconds)) + ". That allowed "
                        + NumberFormats.formatCount(curveCount, "learning curve") + " and the predictions of "
                        + NumberFormats.formatCount(configurationCount, "configuration")
                        + ". For more, use \"plastigrid report DIR --replay-seconds N\", or \"plastigrid train\" with --curve.";
            case Omission.HeapExceeded(int curveCount) ->
                "The Java heap had room for " + NumberFormats.formatCount(curveCount, "learning curve")
                        + "; for more, raise spark.driver.memory.";
        };
    }

    private static Optional<ReportElement> createLearningCurve(Replay replay) {
        List<Replay.Point> points = Downsampling.selectItems(replay.curve(), MAX_CURVE_POINT_COUNT);
        List<Chart.Series> series = List.of(
                createErrorSeries("training", points, Replay.Point::training),
                createErrorSeries("test", points, Replay.Point::test),
                createErrorSeries("validation", points, Replay.Point::validation));
        String caption = "Seed " + replay.getResult().run().seed() + ", fold "
                + replay.getResult().run().fold() + ".";
        return series.getFirst().x().length < 2
                ? Optional.empty()
                : Optional.of(new ReportElement.Figure(
                        "Learning curve", caption, new Chart.XyPlot("epoch", "mse", series, true)));
    }

    private static Chart.Series createErrorSeries(
            String name, List<Replay.Point> points, Function<Replay.Point, OptionalDouble> error) {
        List<Replay.Point> presentPoints =
                points.stream().filter(point -> error.apply(point).isPresent()).toList();
        return new Chart.Series(
                name,
                Chart.Style.LINE,
                presentPoints.stream().mapToDouble(Replay.Point::epoch).toArray(),
                presentPoints.stream()
                        .mapToDouble(point -> error.apply(point).orElseThrow())
                        .toArray());
    }

    private static List<ReportElement> createPredictionFigures(
            Dataset dataset, Predictions predictions, String source) {
        List<String> classes = dataset.getClasses();
        if (dataset.getTask() == Task.REGRESSION) {
            return List.of(createScatterPlot(predictions, source));
        }
        if (classes.size() > MAX_CLASS_COUNT) {
            return List.of(new ReportElement.Note(
                    "There are too many classes to draw; the confusion column of runs/ has the counts."));
        }
        return classes.isEmpty()
                ? List.of()
                : List.of(
                        createRocPlot(dataset, predictions, source),
                        createConfusionHeatmap(classes, predictions, source));
    }

    private static ReportElement createRocPlot(Dataset dataset, Predictions predictions, String source) {
        List<String> classes = dataset.getClasses();
        IntStream labels =
                classes.size() == 2 ? IntStream.of(dataset.getPositiveClass()) : IntStream.range(0, classes.size());
        List<Chart.Series> series = new ArrayList<>();
        labels.limit(MAX_ROC_CLASS_COUNT)
                .forEach(label -> series.add(RocCurve.of(predictions, label, classes.get(label))));
        series.add(createDiagonal(0, 1));
        String classNote = classes.size() == 2
                ? ""
                : classes.size() > MAX_ROC_CLASS_COUNT
                        ? " The first ten classes, each against the rest."
                        : " Each class against the rest.";
        return new ReportElement.Figure(
                "ROC curve",
                source + classNote,
                new Chart.XyPlot("false positive rate", "true positive rate", series, false));
    }

    private static ReportElement createConfusionHeatmap(List<String> classes, Predictions predictions, String source) {
        ConfusionMatrix matrix = ConfusionMatrix.of(predictions);
        List<Chart.Cell> cells = new ArrayList<>();
        for (int actual = 0; actual < classes.size(); actual++) {
            double rowCount = 0;
            for (int predicted = 0; predicted < classes.size(); predicted++) {
                rowCount += matrix.getCount(actual, predicted);
            }
            for (int predicted = 0; predicted < classes.size(); predicted++) {
                int count = matrix.getCount(actual, predicted);
                cells.add(new Chart.Cell(predicted, actual, count / Math.max(1, rowCount), Integer.toString(count)));
            }
        }
        return new ReportElement.Figure(
                "Confusion matrix",
                source + " Colour shows the share of the true class.",
                new Chart.Heatmap(
                        "predicted",
                        classes,
                        "true",
                        classes,
                        cells,
                        new Chart.ColorScale(Chart.ColorScheme.SEQUENTIAL, 0, 1)));
    }

    private static ReportElement createScatterPlot(Predictions predictions, String source) {
        int[] rows = Downsampling.selectIndexes(predictions.actual().length, MAX_SCATTER_POINT_COUNT)
                .toArray();
        double[] actual = Arrays.stream(rows)
                .mapToDouble(row -> predictions.actual()[row])
                .toArray();
        double[] predicted = Arrays.stream(rows)
                .mapToDouble(row -> predictions.predicted()[row])
                .toArray();
        DoubleSummaryStatistics range = Arrays.stream(actual).summaryStatistics();
        List<Chart.Series> series = List.of(
                new Chart.Series("", Chart.Style.DOTS, actual, predicted),
                createDiagonal(range.getMin(), range.getMax()));
        return new ReportElement.Figure(
                "Predicted against actual",
                source
                        + (rows.length < predictions.actual().length
                                ? " " + MAX_SCATTER_POINT_COUNT + " predictions are drawn."
                                : ""),
                new Chart.XyPlot("actual", "predicted", series, false));
    }

    private static Chart.Series createDiagonal(double from, double to) {
        return new Chart.Series("", Chart.Style.GUIDE, new double[] {from, to}, new double[] {from, to});
    }
}
