package org.plastigrid.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.statistics.FriedmanTest;
import org.plastigrid.statistics.Multiplicity;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Grid;

/**
 * How far several data sets agree on an order: of the configurations that they share, or of the levels of one axis.
 *
 * @param level names a candidate: by its {@code params_id}, or by the axis's value
 * @param configurations each candidate's index in the first data set's grid; empty for an axis
 * @param adjustedP the p-value, by Holm's method over all rankings of the study
 */
public record CrossDatasetRanking(
        String term, IntFunction<String> level, int[] configurations, FriedmanTest friedman, double adjustedP) {
    /** Beyond this, Nemenyi's critical difference is too wide to be informative. */
    public static final int MAX_LEVEL_COUNT = 12;

    /** None for a single data set. */
    public static List<CrossDatasetRanking> of(List<DatasetAnalysis> datasets) {
        List<CrossDatasetRanking> rankings = new ArrayList<>();
        if (datasets.size() > 1) {
            ofConfigurations(datasets.stream().map(DatasetAnalysis::getRanking).toList())
                    .ifPresent(rankings::add);
            getMainEffects(datasets.getFirst()).stream()
                    .filter(term -> term.means().length <= MAX_LEVEL_COUNT)
                    .forEach(term -> ofAxis(term, datasets).ifPresent(rankings::add));
        }
        double[] adjusted = Multiplicity.holm(
                rankings.stream().mapToDouble(ranking -> ranking.friedman().p()).toArray());
        return IntStream.range(0, adjusted.length)
                .mapToObj(index -> rankings.get(index).withAdjustedP(adjusted[index]))
                .toList();
    }

    /** NaN for more than {@link #MAX_LEVEL_COUNT} candidates. */
    public double computeCriticalDifference() {
        return friedman.meanRanks().length <= MAX_LEVEL_COUNT ? friedman.computeCriticalDifference() : Double.NaN;
    }

    private CrossDatasetRanking withAdjustedP(double p) {
        return new CrossDatasetRanking(term, level, configurations, friedman, p);
    }

    /** A configuration with a diverged run ties for last. */
    private static Optional<CrossDatasetRanking> ofConfigurations(List<Ranking> rankings) {
        Grid grid = rankings.getFirst().getExperiment().grid();
        int[] shared = new int[(int) grid.size()];
        double[][] losses = new double[rankings.size()][shared.length];
        int count = 0;
        for (int index = 0; index < shared.length; index++) {
            Configuration configuration = grid.get(index);
            boolean isInAllDatasets = true;
            for (int dataset = 0; isInAllDatasets && dataset < losses.length; dataset++) {
                Ranking ranking = rankings.get(dataset);
                long gridIndex = ranking.getExperiment().grid().indexOf(configuration);
                isInAllDatasets = gridIndex >= 0 && ranking.isFinished(gridIndex);
                losses[dataset][count] = isInAllDatasets && ranking.isValid(gridIndex)
                        ? -ranking.orient(ranking.getMean(gridIndex))
                        : Double.MAX_VALUE;
            }
            shared[count] = index;
            count += isInAllDatasets ? 1 : 0;
        }
        int[] sharedIndexes = Arrays.copyOf(shared, count);
        if (sharedIndexes.length < 2) {
            return Optional.empty();
        }
        FriedmanTest friedman = FriedmanTest.of(Arrays.stream(losses)
                .map(loss -> Arrays.copyOf(loss, sharedIndexes.length))
                .toList());
        return Optional.of(new CrossDatasetRanking(
                "configuration",
                index -> Experiment.computeParamsId(grid.get(sharedIndexes[index])),
                sharedIndexes,
                friedman,
                Double.NaN));
    }

    private static Optional<CrossDatasetRanking> ofAxis(EffectTerm axis, List<DatasetAnalysis> datasets) {
        List<double[]> losses = new ArrayList<>();
        for (DatasetAnalysis dataset : datasets) {
            getMainEffects(dataset).stream()
                    .filter(term -> term.getName().equals(axis.getName())
                            && term.factors()
                                    .getFirst()
                                    .levels()
                                    .equals(axis.factors().getFirst().levels()))
                    .forEach(term -> losses.add(Arrays.stream(term.means())
                            .map(mean -> -dataset.getRanking().orient(mean))
                            .toArray()));
        }
        return losses.size() < datasets.size()
                ? Optional.empty()
                : Optional.of(new CrossDatasetRanking(
                        axis.getName(), axis::getLevel, new int[0], FriedmanTest.of(losses), Double.NaN));
    }

    /** Returns the main effects of the largest block. */
    private static List<EffectTerm> getMainEffects(DatasetAnalysis dataset) {
        return dataset.getEffects().stream()
                .filter(effects -> effects.getNumber() == 1)
                .flatMap(effects -> effects.getTerms().stream())
                .filter(EffectTerm::isMain)
                .toList();
    }
}
