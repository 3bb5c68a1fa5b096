package org.plastigrid.spark.report;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.plastigrid.analysis.Comparison;
import org.plastigrid.analysis.Comparison.Kind;
import org.plastigrid.analysis.MetaplasticityVariant;
import org.plastigrid.analysis.Ranking;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.spark.report.view.Finding;
import org.plastigrid.spark.report.view.NumberFormats;
import org.plastigrid.statistics.Difference;
import org.plastigrid.study.Grid;

/** States for each metaplasticity variant how it compares with its controls, or why the study cannot tell. */
final class MetaplasticityFindings {
    private MetaplasticityFindings() {}

    static List<Finding> of(SectionContext context) {
        Grid grid = context.getExperiment().grid();
        Set<MetaplasticityVariant> gridVariants = EnumSet.noneOf(MetaplasticityVariant.class);
        Set<MetaplasticityVariant> controlledVariants = EnumSet.noneOf(MetaplasticityVariant.class);
        for (int index = 0; index < grid.size(); index++) {
            Configuration configuration = grid.get(index);
            Optional<MetaplasticityVariant> variant = MetaplasticityVariant.of(configuration)
                    .filter(candidate -> !controlledVariants.contains(candidate));
            variant.ifPresent(gridVariants::add);
            variant.filter(candidate -> MetaplasticityVariant.findControlIndex(configuration, grid) >= 0)
                    .ifPresent(controlledVariants::add);
        }
        List<Finding> findings = new ArrayList<>();
        for (MetaplasticityVariant variant : gridVariants) {
            Optional<Comparison> pooled = findComparisons(context, Kind.POOLED, false, variant).stream()
                    .findFirst();
            if (!controlledVariants.contains(variant)) {
                findings.add(Finding.ofWarning(
                        "Whether " + formatSubject(variant) + " helps cannot be answered: the grid has no control.",
                        "Add none under metaplasticity, with the other keys alike."));
            } else if (pooled.isPresent()) {
                findings.add(describePooledComparison(context, variant, pooled.get()));
                if (variant.changesMeanStep() && hasSingleLearningRate(context, variant)) {
                    findings.add(Finding.ofWarning(
                            capitalize(formatSubject(variant))
                                    + " also changes the mean step, and the learning rate was not swept.",
                            "The difference may be that of another learning rate. List several under learning_rate."));
                }
            } else if (context.getRanking().getValidCount() > 0) {
                findings.add(Finding.ofWarning(
                        "Whether " + formatSubject(variant) + " helps cannot be answered.",
                        "Each of its configurations, or that one's control, has runs that diverged or are missing."));
            }
        }
        return findings;
    }

    static String getName(MetaplasticityVariant variant) {
        return variant == MetaplasticityVariant.GAUSSIAN_NUMERIC_A ? "gaussian, numeric A" : variant.getKey();
    }

    static String getName(Comparison comparison) {
        return getName(Objects.requireNonNull(comparison.variant()));
    }

    private static String formatSubject(MetaplasticityVariant variant) {
        return variant == MetaplasticityVariant.GAUSSIAN_NUMERIC_A
                ? "gaussian metaplasticity with a numeric A"
                : getName(variant) + " metaplasticity";
    }

    private static String capitalize(String text) {
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    private static List<Comparison> findComparisons(
            SectionContext context, Kind kind, boolean comparesEpochs, MetaplasticityVariant variant) {
        return context.analysis().getControlComparisons(kind, comparesEpochs).stream()
                .filter(comparison -> comparison.variant() == variant)
                .toList();
    }

    private static Finding describePooledComparison(
            SectionContext context, MetaplasticityVariant variant, Comparison pooled) {
        Difference difference = pooled.difference();
        String change = context.getMetricName() + " " + NumberFormats.formatSignedDifference(difference.mean())
                + (Double.isNaN(difference.halfWidth())
                        ? ""
                        : " (95% interval " + NumberFormats.formatInterval(difference.mean(), difference.halfWidth())
                                + ")");
        Optional<Comparison> epochs =
                findComparisons(context, Kind.POOLED, true, variant).stream().findFirst();
        String speed = epochs.filter(Comparison::isSignificant)
                .map(comparison -> comparison.difference().higher() ? " It stops later." : " It stops sooner.")
                .orElse("");
        String epochDetail = epochs.map(comparison -> "Epochs change by "
                        + NumberFormats.formatEpochChange(
                                comparison.difference().mean()) + " on average (adjusted p "
                        + NumberFormats.formatPValue(comparison.adjustedP()) + ", by rank).")
                .orElse("No run stopped early, so the speed of convergence is not compared.");
        return Finding.of(
                capitalize(formatSubject(variant)) + formatConclusion(context, pooled) + change + "." + speed,
                describeEvidence(context, variant, pooled) + epochDetail);
    }

    private static String formatConclusion(SectionContext context, Comparison pooled) {
        if (Double.isNaN(pooled.adjustedP())) {
            return " cannot be tested on one run: ";
        }
        if (!pooled.isSignificant()) {
            return " is not distinguishable from plain training: ";
        }
        return context.orient(pooled.difference().mean()) > 0
                ? " does better than plain training: "
                : " does worse than plain training: ";
    }

    private static String describeEvidence(SectionContext context, MetaplasticityVariant variant, Comparison pooled) {
        StringBuilder detail = new StringBuilder(
                "That is the mean over " + NumberFormats.formatCount(pooled.configurationCount(), "configuration")
                        + ", each against its own control. ");
        if (!pooled.isSignificant() && !Double.isNaN(pooled.detectable())) {
            detail.append("A true difference under about ")
                    .append(NumberFormats.formatDifference(pooled.detectable()))
                    .append(" could well have been missed. ");
        }
        List<Comparison> comparisons = findComparisons(context, Kind.CONTROL, false, variant);
        List<Comparison> significant =
                comparisons.stream().filter(Comparison::isSignificant).toList();
        long betterCount = significant.stream()
                .filter(comparison -> context.orient(comparison.difference().mean()) > 0)
                .count();
        if (!significant.isEmpty()) {
            detail.append("Taken singly, significantly better: ")
                    .append(NumberFormats.formatInteger(betterCount))
                    .append("; worse: ")
                    .append(NumberFormats.formatInteger(significant.size() - betterCount))
                    .append(". ");
        }
        if (context.getRanking().getDivergedRunCount() > 0) {
            detail.append("Any pair with a diverged run is left out. ");
        }
        if (variant.changesMeanStep() && !hasSingleLearningRate(context, variant)) {
            detail.append("It also changes the mean step; at the best settings of each, it scores "
                    + formatBestMean(context, comparisons, Comparison::configuration) + " and plain training "
                    + formatBestMean(context, comparisons, Comparison::against) + ". ");
        }
        return detail.toString();
    }

    /** Whether the variant's configurations have a {@code learning_rate}, and no two differ only in it. */
    private static boolean hasSingleLearningRate(SectionContext context, MetaplasticityVariant variant) {
        Set<Map<String, Object>> distinctValues = new HashSet<>();
        for (Comparison comparison : findComparisons(context, Kind.CONTROL, false, variant)) {
            Map<String, Object> otherValues = new HashMap<>(context.getExperiment()
                    .grid()
                    .get(comparison.configuration())
                    .values());
            if (otherValues.remove("learning_rate") != null && !distinctValues.add(otherValues)) {
                return false;
            }
        }
        return !distinctValues.isEmpty();
    }

    private static String formatBestMean(
            SectionContext context, List<Comparison> comparisons, ToLongFunction<Comparison> configurationIndex) {
        Ranking ranking = context.getRanking();
        double orientedScore = comparisons.stream()
                .mapToDouble(comparison -> context.orient(ranking.getMean(configurationIndex.applyAsLong(comparison))))
                .max()
                .orElseThrow();
        return NumberFormats.formatScore(context.orient(orientedScore));
    }
}
