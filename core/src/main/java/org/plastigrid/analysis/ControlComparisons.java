package org.plastigrid.analysis;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.plastigrid.analysis.Comparison.Kind;
import org.plastigrid.statistics.Difference;
import org.plastigrid.statistics.Multiplicity;
import org.plastigrid.statistics.PairedTest;

/** Tests metaplastic configurations against their plain controls, singly and pooled by {@link MetaplasticityVariant}. */
final class ControlComparisons {
    /** The accumulated pairs of one variant. */
    private static final class PooledComparison {
        private final PooledMeans scores;
        private final PooledMeans ranks;
        private double epochs;

        PooledComparison(int runCount) {
            scores = new PooledMeans(runCount);
            ranks = new PooledMeans(runCount);
        }
    }

    private final PairedTest test;
    private final List<Comparison> scoreComparisons = new ArrayList<>();
    private final List<Comparison> epochComparisons = new ArrayList<>();
    private final Map<MetaplasticityVariant, PooledComparison> pools = new EnumMap<>(MetaplasticityVariant.class);

    ControlComparisons(PairedTest test) {
        this.test = test;
    }

    /** Pools the pair only if {@code isFinished}, so that each pooled run averages the same configurations. */
    void add(MetaplasticityVariant variant, RunScores treatment, RunScores control, boolean isFinished) {
        long index = treatment.configuration();
        Difference scores = test.of(treatment.scores(), control.scores());
        scoreComparisons.add(createUnadjusted(Kind.CONTROL, index, control.configuration(), variant, false, 1, scores));
        PooledComparison pool = isFinished
                ? pools.computeIfAbsent(variant, _ -> new PooledComparison(treatment.scores().length))
                : null;
        if (pool != null) {
            pool.scores.addFirst(treatment.scores());
            pool.scores.addSecond(control.scores());
        }
        if (treatment.hasConvergedRun() || control.hasConvergedRun()) {
            EpochRanks ranks = EpochRanks.of(treatment, control);
            Difference epochs = test.ofRanks(ranks.first(), ranks.second(), ranks.meanDifference());
            epochComparisons.add(
                    createUnadjusted(Kind.CONTROL, index, control.configuration(), variant, true, 1, epochs));
            if (pool != null) {
                pool.ranks.addFirst(ranks.first());
                pool.ranks.addSecond(ranks.second());
                pool.epochs += ranks.meanDifference();
            }
        }
    }

    /** The single comparisons and then the pooled ones, each family adjusted by Holm's method. */
    List<Comparison> finish() {
        List<Comparison> pooledScores = new ArrayList<>();
        List<Comparison> pooledEpochs = new ArrayList<>();
        pools.forEach((variant, pool) -> {
            Difference scores = test.of(pool.scores.getFirstMeans(), pool.scores.getSecondMeans());
            pooledScores.add(
                    createUnadjusted(Kind.POOLED, -1, -1, variant, false, pool.scores.getFirstCount(), scores));
            int convergedCount = pool.ranks.getFirstCount();
            if (convergedCount > 0) {
                Difference epochs = test.ofRanks(
                        pool.ranks.getFirstMeans(), pool.ranks.getSecondMeans(), pool.epochs / convergedCount);
                pooledEpochs.add(createUnadjusted(Kind.POOLED, -1, -1, variant, true, convergedCount, epochs));
            }
        });
        List<Comparison> all = new ArrayList<>();
        for (List<Comparison> family : List.of(scoreComparisons, epochComparisons, pooledScores, pooledEpochs)) {
            appendAdjusted(family, all);
            family.clear();
        }
        pools.clear();
        return all;
    }

    private static Comparison createUnadjusted(
            Kind kind,
            long configuration,
            long against,
            MetaplasticityVariant variant,
            boolean epochs,
            int count,
            Difference difference) {
        return new Comparison(kind, configuration, against, variant, epochs, count, difference, Double.NaN, Double.NaN);
    }

    private static void appendAdjusted(List<Comparison> family, List<Comparison> output) {
        double[] adjusted = Multiplicity.holm(family.stream()
                .mapToDouble(comparison -> comparison.difference().p())
                .toArray());
        for (int index = 0; index < adjusted.length; index++) {
            Comparison comparison = family.get(index);
            output.add(new Comparison(
                    comparison.kind(),
                    comparison.configuration(),
                    comparison.against(),
                    comparison.variant(),
                    comparison.ofEpochs(),
                    comparison.configurationCount(),
                    comparison.difference(),
                    adjusted[index],
                    comparison.kind() == Kind.POOLED
                            ? PairedTest.computeDetectableDifference(comparison.difference(), family.size())
                            : Double.NaN));
        }
    }
}
