package org.plastigrid.spark.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plastigrid.analysis.Ranking;
import org.plastigrid.preprocess.FeatureSelection;
import org.plastigrid.preprocess.FittedPreprocessing;
import org.plastigrid.preprocess.InputOptions;
import org.plastigrid.preprocess.PcaProjection;
import org.plastigrid.spark.replay.ReplayRequest;
import org.plastigrid.spark.report.view.Chart;
import org.plastigrid.spark.report.view.NumberFormats;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.spark.store.RankedSummaries;

/** The results of forward selection and of PCA, each for the best configuration that uses it. */
final class InputsSection implements Section {
    private static final int MAX_SELECTION_SPLIT_COUNT = 100;
    private static final int MAX_BAR_COUNT = 20;

    @Override
    public String getTitle() {
        return "Inputs";
    }

    /** PCA comes first because it needs only one split, whereas the selection uses as many as the budget allows. */
    @Override
    public List<ReplayRequest> listReplayRequests(RankedSummaries summaries) {
        return Stream.<ReplayRequest>concat(
                        createPcaRequest(summaries).stream(), createSelectionRequest(summaries).stream())
                .toList();
    }

    @Override
    public List<ReportElement> createElements(SectionContext context) {
        List<ReportElement> elements = new ArrayList<>();
        createSelectionRequest(context.summaries()).ifPresent(request -> {
            List<FittedPreprocessing> splits = context.replays().preprocessing().get(request);
            elements.addAll(
                    splits == null
                            ? context.explainMissingReplay(request)
                            : createSelectionFigures(context, request.rank(), splits));
        });
        createPcaRequest(context.summaries()).ifPresent(request -> {
            List<FittedPreprocessing> splits = context.replays().preprocessing().get(request);
            elements.addAll(
                    splits == null
                            ? context.explainMissingReplay(request)
                            : List.of(createVariancePlot(context, request.rank(), splits.getFirst())));
        });
        // Both requests give the same note if they are for the same configuration.
        return elements.stream().distinct().toList();
    }

    private static Optional<ReplayRequest.Preprocessing> createSelectionRequest(RankedSummaries summaries) {
        return createRequest(summaries.ranking(), options -> options.maxSelectedCount() > 0, MAX_SELECTION_SPLIT_COUNT);
    }

    private static Optional<ReplayRequest.Preprocessing> createPcaRequest(RankedSummaries summaries) {
        return createRequest(summaries.ranking(), InputOptions::hasComponents, 1);
    }

    /** Requests the best configuration whose options pass {@code filter}. */
    private static Optional<ReplayRequest.Preprocessing> createRequest(
            Ranking ranking, Predicate<InputOptions> filter, int maxSplitCount) {
        return IntStream.range(0, ranking.getValidCount())
                .filter(rank -> filter.test(
                        InputOptions.of(ranking.getExperiment().grid().get(ranking.getConfigurationIndex(rank)))))
                .mapToObj(rank -> new ReplayRequest.Preprocessing(rank, maxSplitCount))
                .findFirst();
    }

    private static List<ReportElement> createSelectionFigures(
            SectionContext context, int rank, List<FittedPreprocessing> splits) {
        List<FeatureSelection> selections = splits.stream()
                .map(split -> (FeatureSelection) split.reductions().getLast())
                .toList();
        String source = context.formatLabel(rank) + ", over "
                + (splits.size() < context.getExperiment().runsPerConfiguration() ? "its first " : "")
                + NumberFormats.formatCount(splits.size(), "split") + ".";
        return List.of(createErrorPlot(selections, source), createFrequencyChart(splits, source));
    }

    private static ReportElement createErrorPlot(List<FeatureSelection> selections, String source) {
        int stepCount = selections.stream()
                .mapToInt(selection -> selection.errors().length)
                .min()
                .orElseThrow();
        double[] means = new double[stepCount];
        Arrays.setAll(
                means,
                step -> selections.stream()
                        .mapToDouble(selection -> selection.errors()[step])
                        .average()
                        .orElseThrow());
        Chart.Series selectedCounts = new Chart.Series(
                "kept in a split",
                Chart.Style.DOTS,
                selections.stream().mapToDouble(FeatureSelection::getWidth).toArray(),
                selections.stream()
                        .mapToDouble(selection -> selection.errors()[selection.getWidth() - 1])
                        .toArray());
        return new ReportElement.Figure(
                "Error against the number of inputs",
                source
                        + " The error is the selecting network's, on training rows held back from it. Selection favours it,"
                        + " so it is no estimate for new rows.",
                new Chart.XyPlot(
                        "inputs",
                        "validation mse",
                        List.of(
                                new Chart.Series("mean", Chart.Style.LINE, createCounts(stepCount), means),
                                selectedCounts),
                        false));
    }

    private static ReportElement createFrequencyChart(List<FittedPreprocessing> splits, String source) {
        Map<String, Integer> counts = new TreeMap<>();
        splits.forEach(split -> split.getInputNames().forEach(name -> counts.merge(name, 1, Integer::sum)));
        List<Map.Entry<String, Integer>> frequentInputs = counts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .limit(MAX_BAR_COUNT)
                .toList();
        return new ReportElement.Figure(
                "How often each input was chosen",
                source
                        + (counts.size() > frequentInputs.size()
                                ? " The commonest of " + counts.size() + " that were ever chosen."
                                : " No other was ever chosen."),
                new Chart.BarChart(
                        "share of splits",
                        frequentInputs.stream().map(Map.Entry::getKey).toList(),
                        frequentInputs.stream()
                                .mapToDouble(entry -> (double) entry.getValue() / splits.size())
                                .toArray()));
    }

    private static ReportElement createVariancePlot(SectionContext context, int rank, FittedPreprocessing split) {
        double[] cumulative = ((PcaProjection) split.reductions().getFirst())
                .varianceFractions()
                .clone();
        for (int index = 1; index < cumulative.length; index++) {
            cumulative[index] += cumulative[index - 1];
        }
        Chart.Style style = cumulative.length > 1 ? Chart.Style.LINE : Chart.Style.DOTS;
        return new ReportElement.Figure(
                "Variance held by the principal components",
                context.formatLabel(rank) + ", on the training rows of its first split.",
                new Chart.XyPlot(
                        "components",
                        "share of variance",
                        List.of(new Chart.Series("", style, createCounts(cumulative.length), cumulative)),
                        false));
    }

    private static double[] createCounts(int maxCount) {
        return IntStream.rangeClosed(1, maxCount).asDoubleStream().toArray();
    }
}
