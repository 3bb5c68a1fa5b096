package org.plastigrid.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.plastigrid.analysis.Comparison.Kind;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.statistics.Difference;
import org.plastigrid.statistics.Multiplicity;
import org.plastigrid.statistics.PairedTest;
import org.plastigrid.study.Grid;

/**
 * All tests and effects of one data set, in one pass that retains the runs of only the top configurations. Call
 * {@link #addGroup} for each group and then {@link #finish}. The last bits of the results depend on the groups' order.
 */
public final class DatasetAnalysis {
    /** How many of the best configurations keep their runs' scores. */
    public static final int TOP_COUNT = 10;

    private record BlockOffset(FactorEffects effects, int firstCell) {}

    private final Ranking ranking;
    private final Grid grid;
    private final PairedTest test;
    private final ControlComparisons controlComparator;
    private final int blockCount;
    private final List<FactorEffects> effects = new ArrayList<>();
    private final TreeMap<Long, BlockOffset> blockOffsets = new TreeMap<>();
    private final Map<Long, double[]> topScores = new HashMap<>();
    private final double[] adjustedPAgainstBest;
    private List<Comparison> controlComparisons = List.of();
    private final RunScores best;

    /** {@code best} holds the runs of the configuration that ranks first. */
    public DatasetAnalysis(Ranking ranking, RunScores best) {
        this.best = best;
        this.ranking = ranking;
        grid = ranking.getExperiment().grid();
        test = PairedTest.under(ranking.getExperiment().protocol());
        controlComparator = new ControlComparisons(test);
        List<FactorialDesign> designs = FactorialDesign.of(grid);
        blockCount = designs.size();
        for (int block = 0; block < blockCount; block++) {
            FactorEffects.of(block + 1, designs.get(block), ranking).ifPresent(effects::add);
        }
        for (FactorEffects blockEffects : effects) {
            FactorialDesign design = blockEffects.getDesign();
            for (int cell = 0; cell < design.size(); cell += design.blockSize()) {
                blockOffsets.put(design.getConfigurationIndex(cell), new BlockOffset(blockEffects, cell));
            }
        }
        for (int rank = 0; rank < Math.min(TOP_COUNT, ranking.getValidCount()); rank++) {
            topScores.put((long) ranking.getConfigurationIndex(rank), new double[0]);
        }
        adjustedPAgainstBest = new double[(int) grid.size()];
        Arrays.fill(adjustedPAgainstBest, Double.NaN);
    }

    /**
     * Adds a configuration and the metaplastic configurations whose {@link MetaplasticityVariant#findControlIndex control} it is.
     *
     * @param control null if it has no stored run
     * @return the comparisons of each of them with the best
     * @throws IllegalArgumentException if a configuration is not in the group of its control
     */
    public List<Comparison> addGroup(@Nullable RunScores control, List<RunScores> treatments) {
        List<Comparison> comparisons = new ArrayList<>();
        if (control != null) {
            requireControl(control.configuration(), -1);
            comparisons.addAll(addConfiguration(control));
        }
        for (RunScores treatment : treatments) {
            long index = treatment.configuration();
            requireControl(index, control == null ? -1 : control.configuration());
            comparisons.addAll(addConfiguration(treatment));
            if (control != null && ranking.isValid(control.configuration()) && ranking.isValid(index)) {
                boolean isFinished = ranking.isFinished(index) && ranking.isFinished(control.configuration());
                controlComparator.add(
                        MetaplasticityVariant.of(grid.get(index)).orElseThrow(), treatment, control, isFinished);
            }
        }
        return comparisons;
    }

    /** {@code givenIndex} is -1 for a configuration that was added without a control. */
    private void requireControl(long index, long givenIndex) {
        long controlIndex = MetaplasticityVariant.findControlIndex(grid.get(index), grid);
        long expectedIndex = controlIndex >= 0 && ranking.getRunCount(controlIndex) > 0 ? controlIndex : -1;
        if (givenIndex != expectedIndex) {
            throw new IllegalArgumentException("configuration %d has the control %d, but was added with %d"
                    .formatted(index, expectedIndex, givenIndex));
        }
    }

    private List<Comparison> addConfiguration(RunScores runs) {
        long index = runs.configuration();
        if (!ranking.isValid(index)) {
            return List.of();
        }
        topScores.replace(index, runs.scores());
        Map.Entry<Long, BlockOffset> entry = blockOffsets.floorEntry(index);
        if (entry != null) {
            FactorEffects blockEffects = entry.getValue().effects();
            long offset = index - entry.getKey();
            if (offset < blockEffects.getDesign().blockSize()) {
                blockEffects.add(entry.getValue().firstCell() + (int) offset, runs.scores());
            }
        }
        return index == best.configuration() ? List.of() : compareWithBest(runs);
    }

    private List<Comparison> compareWithBest(RunScores runs) {
        Comparison scores = compareWithBest(runs, false, test.of(runs.scores(), best.scores()));
        adjustedPAgainstBest[(int) runs.configuration()] = scores.adjustedP();
        if (!runs.hasConvergedRun() && !best.hasConvergedRun()) {
            return List.of(scores);
        }
        EpochRanks ranks = EpochRanks.of(runs, best);
        return List.of(
                scores,
                compareWithBest(runs, true, test.ofRanks(ranks.first(), ranks.second(), ranks.meanDifference())));
    }

    /** The best was selected post hoc, so any pair could have been the one tested. */
    private Comparison compareWithBest(RunScores runs, boolean ofEpochs, Difference difference) {
        double adjusted = Multiplicity.bonferroni(difference.p(), Multiplicity.countPairs(ranking.getValidCount()));
        return new Comparison(
                Kind.BEST,
                runs.configuration(),
                ranking.getConfigurationIndex(0),
                null,
                ofEpochs,
                1,
                difference,
                adjusted,
                Double.NaN);
    }

    /** Returns the comparisons with controls, which can be adjusted only when all are known. */
    public List<Comparison> finish() {
        int axisCount = effects.stream()
                .mapToInt(blockEffects -> blockEffects.getDesign().factors().size())
                .sum();
        effects.forEach(blockEffects -> blockEffects.finish(test, axisCount));
        controlComparisons = controlComparator.finish();
        return controlComparisons;
    }

    public Ranking getRanking() {
        return ranking;
    }

    /** Of the blocks that are finished, the largest first. */
    public List<FactorEffects> getEffects() {
        return effects;
    }

    /** How many balanced blocks have more than one configuration, finished or not. */
    public int getBlockCount() {
        return blockCount;
    }

    /** The comparisons of one kind with controls, on the ranking metric or on epochs. */
    public List<Comparison> getControlComparisons(Kind kind, boolean ofEpochs) {
        return controlComparisons.stream()
                .filter(comparison -> comparison.kind() == kind && comparison.ofEpochs() == ofEpochs)
                .toList();
    }

    /** The adjusted p-value of a configuration's score against the best; NaN where there was no test. */
    public double getAdjustedPAgainstBest(long configuration) {
        return adjustedPAgainstBest[(int) configuration];
    }

    /** The scores of one of the {@link #TOP_COUNT}, by seed and then fold. */
    public double[] getScores(long configurationIndex) {
        return Objects.requireNonNull(topScores.get(configurationIndex));
    }

    /** As {@link #getScores}, but with one score for each seed in place of the pseudo-values of a pooled metric. */
    public double[] getObservedScores(long configurationIndex) {
        Protocol protocol = ranking.getExperiment().protocol();
        double[] scores = getScores(configurationIndex);
        int foldCount = protocol.getRankingPooling().isPresent() ? protocol.getFoldCount() : 1;
        return IntStream.range(0, scores.length / foldCount)
                .mapToDouble(seed -> Arrays.stream(scores, seed * foldCount, (seed + 1) * foldCount)
                                .sum()
                        / foldCount)
                .toArray();
    }
}
