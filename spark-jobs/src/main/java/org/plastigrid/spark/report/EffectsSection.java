package org.plastigrid.spark.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.plastigrid.analysis.EffectTerm;
import org.plastigrid.analysis.FactorEffects;
import org.plastigrid.analysis.FactorEffects.LevelContrast;
import org.plastigrid.analysis.FactorialDesign;
import org.plastigrid.spark.report.view.Chart;
import org.plastigrid.spark.report.view.Finding;
import org.plastigrid.spark.report.view.NumberFormats;
import org.plastigrid.spark.report.view.ReportColumn;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.spark.report.view.ReportTable;

/** The main effects and interactions of the grid's axes, for each balanced block. */
final class EffectsSection implements Section {
    private static final int MAX_BLOCK_COUNT = 8;
    private static final int MAX_FINDING_COUNT = 3;
    private static final int MAX_LEVEL_COUNT = 24;
    private static final int MAX_TERM_COUNT = 10;
    private static final int MAX_AXIS_CHART_COUNT = 4;
    private static final String LAYER_PATTERN = "(activation_\\d+|output)";

    @Override
    public String getTitle() {
        return "Effects";
    }

    @Override
    public List<Finding> createFindings(SectionContext context) {
        List<Finding> findings = new ArrayList<>();
        Set<String> reportedTerms = new HashSet<>();
        boolean isAnyTested = false;
        for (FactorEffects block : context.analysis().getEffects()) {
            for (LevelContrast contrast : sortByVarianceFraction(block)) {
                isAnyTested |= !Double.isNaN(contrast.adjustedP());
                if (contrast.isSignificant()
                        && findings.size() < MAX_FINDING_COUNT
                        && reportedTerms.add(contrast.term().getName())) {
                    findings.add(describeSignificantEffect(context, block, contrast));
                }
            }
        }
        if (findings.isEmpty() && isAnyTested) {
            FactorEffects block = context.analysis().getEffects().getFirst();
            LevelContrast contrast = sortByVarianceFraction(block).getFirst();
            double[] means = contrast.term().means();
            findings.add(Finding.of(
                    "No axis has an effect that is distinguishable from noise.",
                    "In " + describeBlock(context, block) + " the largest is that of "
                            + contrast.term().getName() + ", whose means run from "
                            + NumberFormats.formatScore(means[contrast.worst()]) + " ("
                            + contrast.term().getLevel(contrast.worst()) + ") to "
                            + NumberFormats.formatScore(means[contrast.best()]) + " ("
                            + contrast.term().getLevel(contrast.best()) + ")."));
        }
        return findings;
    }

    private static Finding describeSignificantEffect(
            SectionContext context, FactorEffects block, LevelContrast contrast) {
        EffectTerm term = contrast.term();
        // The test excludes diverged configurations and the means do not, so the two may favour different levels.
        double advantage = context.orient(contrast.difference().mean());
        boolean coversGrid =
                block.getDesign().size() == context.getExperiment().grid().size();
        return Finding.of(
                term.getName() + (coversGrid ? " matters: " : " matters in part of the grid: ")
                        + term.getLevel(advantage > 0 ? contrast.best() : contrast.worst()) + " beats "
                        + term.getLevel(advantage > 0 ? contrast.worst() : contrast.best()) + " by "
                        + NumberFormats.formatDifference(Math.abs(advantage))
                        + " in " + context.getMetricName()
                        + (block.getFailedCount() > 0 ? ", where neither diverged." : "."),
                "It accounts for " + NumberFormats.formatPercent(term.varianceFraction()) + " of the variance in "
                        + describeBlock(context, block) + "; the adjusted p is "
                        + NumberFormats.formatPValue(contrast.adjustedP()) + ".");
    }

    @Override
    public List<ReportElement> createElements(SectionContext context) {
        List<FactorEffects> blocks = context.analysis().getEffects();
        List<ReportElement> elements = new ArrayList<>();
        if (!blocks.isEmpty()) {
            elements.add(new ReportElement.ViewSelector(
                    "Balanced block",
                    blocks.stream()
                            .limit(MAX_BLOCK_COUNT)
                            .map(block -> new ReportElement.View(
                                    describeBlock(context, block) + ", over "
                                            + block.getDesign().factors().stream()
                                                    .map(FactorialDesign.Factor::name)
                                                    .collect(Collectors.joining(", ")),
                                    createBlockElements(context, block)))
                            .toList()));
        }
        if (blocks.size() > MAX_BLOCK_COUNT) {
            elements.add(new ReportElement.Note("These are the " + MAX_BLOCK_COUNT + " largest of "
                    + NumberFormats.formatInteger(blocks.size()) + " blocks; effects/ has them all."));
        }
        int omittedBlockCount = context.analysis().getBlockCount() - blocks.size();
        if (omittedBlockCount > 0 && context.getRanking().getValidCount() > 0) {
            elements.add(new ReportElement.Note("Left out: " + NumberFormats.formatCount(omittedBlockCount, "block")
                    + " with missing runs, or with under two configurations that never diverged."));
        }
        return elements;
    }

    private static List<LevelContrast> sortByVarianceFraction(FactorEffects block) {
        return block.getContrasts().stream()
                .sorted(Comparator.comparingDouble(contrast -> -contrast.term().varianceFraction()))
                .toList();
    }

    /** Identifies a block by the parameters that are fixed in it and vary in the study. */
    private static String describeBlock(SectionContext context, FactorEffects block) {
        String keys = context.labels().getNames().stream()
                .filter(block.getDesign().fixed()::containsKey)
                .map(key -> key + " " + block.getDesign().fixed().get(key))
                .collect(Collectors.joining(", "));
        int size = block.getDesign().size();
        if (size == context.getExperiment().grid().size()) {
            return "all " + NumberFormats.formatCount(size, "configuration");
        }
        return "block " + block.getNumber() + " (" + NumberFormats.formatCount(size, "configuration")
                + (keys.isEmpty() ? "" : " with " + keys) + ")";
    }

    private static List<ReportElement> createBlockElements(SectionContext context, FactorEffects block) {
        List<ReportElement> elements = new ArrayList<>();
        // The block's charts share one scale, so that a small effect looks small.
        double centre =
                Arrays.stream(block.getTerms().getFirst().means()).average().orElseThrow();
        double radius = block.getContrasts().stream()
                .flatMapToDouble(contrast -> DoubleStream.concat(
                        Arrays.stream(contrast.term().means()).map(mean -> Math.abs(mean - centre)),
                        DoubleStream.of(contrast.difference().halfWidth())))
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        Chart.ColorScale scale = new Chart.ColorScale(context.getColorScheme(), centre, radius);
        List<EffectTerm> layers = block.getTerms().stream()
                .filter(term -> term.isMain() && term.getName().matches(LAYER_PATTERN + "(/" + LAYER_PATTERN + ")*"))
                .toList();
        if (!layers.isEmpty()) {
            elements.add(createFunctionHeatmap(context, layers, scale));
        }
        List<EffectTerm> sortedTerms = block.getTerms().stream()
                .filter(term -> !Double.isNaN(term.varianceFraction()))
                .sorted(Comparator.comparingDouble(term -> -term.varianceFraction()))
                .toList();
        if (sortedTerms.size() > 1) {
            List<EffectTerm> displayedTerms = sortedTerms.subList(0, Math.min(MAX_TERM_COUNT, sortedTerms.size()));
            elements.add(new ReportElement.Figure(
                    "Shares of variance",
                    "Of the variance between the block's means, noise included. A colon marks an interaction.",
                    new Chart.BarChart(
                            "% of variance",
                            displayedTerms.stream().map(EffectTerm::getName).toList(),
                            displayedTerms.stream()
                                    .mapToDouble(term -> 100 * term.varianceFraction())
                                    .toArray())));
        }
        sortedTerms.stream()
                .filter(term -> !term.isMain()
                        && term.factors().stream()
                                .allMatch(factor -> factor.levels().size() <= MAX_LEVEL_COUNT))
                .limit(1)
                .forEach(term -> elements.add(createInteractionHeatmap(context, term, scale)));
        sortedTerms.stream()
                .filter(term -> term.isMain() && !layers.contains(term))
                .limit(MAX_AXIS_CHART_COUNT)
                .forEach(term -> elements.add(createLevelPlot(context, term, scale)));
        elements.add(createTable(context, block));
        if (block.getFailedCount() > 0) {
            elements.addFirst(new ReportElement.Note(
                    "In these means, each configuration with a diverged run counts with the block's worst mean."));
        }
        return elements;
    }

    private static ReportElement createFunctionHeatmap(
            SectionContext context, List<EffectTerm> layers, Chart.ColorScale scale) {
        List<String> functions = layers.stream()
                .flatMap(term -> term.factors().getFirst().levels().stream())
                .distinct()
                .toList();
        List<Chart.Cell> cells = new ArrayList<>();
        for (int layer = 0; layer < layers.size(); layer++) {
            EffectTerm term = layers.get(layer);
            for (int level = 0; level < term.means().length; level++) {
                double mean = term.means()[level];
                cells.add(new Chart.Cell(
                        layer, functions.indexOf(term.getLevel(level)), mean, NumberFormats.formatScore(mean)));
            }
        }
        List<String> names = layers.stream()
                .map(term -> term.getName().replace("activation_", "hidden "))
                .toList();
        return new ReportElement.Figure(
                "Function by layer",
                "Mean " + context.getMetricName()
                        + " with that function in that layer. Blue is better than the block's mean, and orange worse.",
                new Chart.Heatmap("layer", names, "function", functions, cells, scale));
    }

    private static ReportElement createInteractionHeatmap(
            SectionContext context, EffectTerm term, Chart.ColorScale scale) {
        List<String> rows = term.factors().getFirst().levels();
        List<String> columns = term.factors().get(1).levels();
        List<Chart.Cell> cells = IntStream.range(0, term.means().length)
                .mapToObj(index -> new Chart.Cell(
                        index % columns.size(),
                        index / columns.size(),
                        term.means()[index],
                        NumberFormats.formatScore(term.means()[index])))
                .toList();
        return new ReportElement.Figure(
                "The largest interaction",
                "Mean " + context.getMetricName() + " for each pair of levels.",
                new Chart.Heatmap(
                        term.factors().get(1).name(),
                        columns,
                        term.factors().getFirst().name(),
                        rows,
                        cells,
                        scale));
    }

    private static ReportElement createLevelPlot(SectionContext context, EffectTerm term, Chart.ColorScale scale) {
        int levelCount = term.means().length;
        int displayedCount = Math.min(MAX_LEVEL_COUNT, levelCount);
        List<Chart.Interval> points = Downsampling.selectIndexes(levelCount, MAX_LEVEL_COUNT)
                .mapToObj(level -> new Chart.Interval(term.getLevel(level), term.means()[level], Double.NaN, true))
                .toList();
        return new ReportElement.Figure(
                "By " + term.getName(),
                "The dashed line is the block's mean."
                        + (displayedCount < levelCount
                                ? " " + displayedCount + " of " + NumberFormats.formatCount(levelCount, "level")
                                        + " are drawn."
                                : ""),
                new Chart.IntervalPlot("mean " + context.getMetricName(), points, scale.centre(), scale.minRadius()));
    }

    private static ReportElement createTable(SectionContext context, FactorEffects block) {
        List<LevelContrast> rows = sortByVarianceFraction(block);
        List<ReportColumn> columns = List.of(
                ReportColumn.of(
                        "axis", ReportColumn.Type.TEXT, rows, row -> row.term().getName()),
                ReportColumn.of(
                        "share of variance",
                        ReportColumn.Type.NUMBER,
                        rows,
                        row -> NumberFormats.formatPercent(row.term().varianceFraction())),
                ReportColumn.of(
                        "best level",
                        ReportColumn.Type.TEXT,
                        rows,
                        row -> row.term().getLevel(row.best())),
                ReportColumn.of(
                        "its mean",
                        ReportColumn.Type.NUMBER,
                        rows,
                        row -> NumberFormats.formatScore(row.term().means()[row.best()])),
                ReportColumn.of(
                        "worst level",
                        ReportColumn.Type.TEXT,
                        rows,
                        row -> row.term().getLevel(row.worst())),
                ReportColumn.of(
                        "its mean",
                        ReportColumn.Type.NUMBER,
                        rows,
                        row -> NumberFormats.formatScore(row.term().means()[row.worst()])),
                ReportColumn.of(
                        "p adjusted",
                        ReportColumn.Type.NUMBER,
                        rows,
                        row -> NumberFormats.formatPValue(row.adjustedP())));
        return new ReportTable(
                "Main effects on " + context.getMetricName(),
                "In " + describeBlock(context, block)
                        + ". Each test sets the best level against the worst, adjusted for every pair of levels."
                        + (block.getFailedCount() == 0
                                ? ""
                                : " The means count "
                                        + NumberFormats.formatCount(block.getFailedCount(), "configuration")
                                        + " with diverged runs as the block's worst; the tests leave such out."),
                "",
                columns,
                ReportTable.Highlight.of("distinguishable from noise", rows, LevelContrast::isSignificant));
    }
}
