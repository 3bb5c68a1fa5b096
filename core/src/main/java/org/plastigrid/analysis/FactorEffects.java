package org.plastigrid.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.plastigrid.analysis.FactorialDesign.Factor;
import org.plastigrid.statistics.Difference;
import org.plastigrid.statistics.Multiplicity;
import org.plastigrid.statistics.PairedTest;

/**
 * What each axis of a balanced block contributes to the mean score. A configuration with a diverged run counts with the
 * block's worst mean: leaving it out would unbalance the block, and bias the result towards the levels that diverge.
 */
public final class FactorEffects {
    /**
     * A main effect's best level against its worst, run by run.
     *
     * @param adjustedP for every pair of its levels, and for the number of main effects in the data set
     */
    public record LevelContrast(EffectTerm term, int best, int worst, Difference difference, double adjustedP) {
        public boolean isSignificant() {
            return adjustedP < Difference.ALPHA;
        }
    }

    private record ContrastAccumulator(EffectTerm term, int best, int worst, PooledMeans pool) {}

    private final int number;
    private final FactorialDesign design;
    private final Ranking ranking;
    private final int failedCount;
    private final List<EffectTerm> terms;
    private final List<ContrastAccumulator> accumulators = new ArrayList<>();
    private final List<LevelContrast> contrasts = new ArrayList<>();

    private FactorEffects(int number, FactorialDesign design, Ranking ranking, double[] values, int failedCount) {
        this.number = number;
        this.design = design;
        this.ranking = ranking;
        this.failedCount = failedCount;
        terms = EffectTerm.of(design.factors(), values);
        for (EffectTerm term : terms.subList(0, design.factors().size())) {
            int levels = term.means().length;
            int best = findArgMax(levels, level -> ranking.orient(term.means()[level]));
            int worst = findArgMax(
                    levels, level -> level == best ? Double.NEGATIVE_INFINITY : -ranking.orient(term.means()[level]));
            accumulators.add(new ContrastAccumulator(term, best, worst, new PooledMeans((int)
                    ranking.getExperiment().runsPerConfiguration())));
        }
    }

    /** Empty while any of the block's configurations lacks a run, or if fewer than two are valid. */
    static Optional<FactorEffects> of(int number, FactorialDesign design, Ranking ranking) {
        double[] values = new double[design.size()];
        double worst = Double.NaN;
        int failedCount = 0;
        for (int cell = 0; cell < values.length; cell++) {
            long configuration = design.getConfigurationIndex(cell);
            if (!ranking.isFinished(configuration)) {
                return Optional.empty();
            }
            values[cell] = ranking.getMean(configuration);
            if (!ranking.isValid(configuration)) {
                failedCount++;
            } else if (Double.isNaN(worst) || ranking.orient(values[cell]) < ranking.orient(worst)) {
                worst = values[cell];
            }
        }
        for (int cell = 0; cell < values.length; cell++) {
            values[cell] = ranking.isValid(design.getConfigurationIndex(cell)) ? values[cell] : worst;
        }
        return values.length - failedCount < 2
                ? Optional.empty()
                : Optional.of(new FactorEffects(number, design, ranking, values, failedCount));
    }

    private static int findArgMax(int count, IntToDoubleFunction value) {
        int best = 0;
        for (int index = 1; index < count; index++) {
            best = value.applyAsDouble(index) > value.applyAsDouble(best) ? index : best;
        }
        return best;
    }

    /** Adds a valid cell's scores. They enter a contrast only if the matching cell at the other level is valid too. */
    void add(int cell, double[] scores) {
        for (ContrastAccumulator accumulator : accumulators) {
            Factor factor = accumulator.term().factors().getFirst();
            int level = factor.getLevelIndex(cell);
            int step = (accumulator.worst() - accumulator.best()) * factor.stride();
            if (level == accumulator.best() && ranking.isValid(design.getConfigurationIndex(cell + step))) {
                accumulator.pool().addFirst(scores);
            } else if (level == accumulator.worst() && ranking.isValid(design.getConfigurationIndex(cell - step))) {
                accumulator.pool().addSecond(scores);
            }
        }
    }

    /** Splits alpha equally among the data set's axes, so that one with many levels does not cost the others their power. */
    void finish(PairedTest test, int axisCount) {
        for (ContrastAccumulator accumulator : accumulators) {
            Difference difference = test.of(
                    accumulator.pool().getFirstMeans(), accumulator.pool().getSecondMeans());
            double pairs = Multiplicity.countPairs(accumulator.term().means().length);
            double adjusted = Multiplicity.bonferroni(difference.p(), axisCount * pairs);
            contrasts.add(new LevelContrast(
                    accumulator.term(), accumulator.best(), accumulator.worst(), difference, adjusted));
        }
        accumulators.clear();
    }

    /** From 1, the largest block first. */
    public int getNumber() {
        return number;
    }

    public FactorialDesign getDesign() {
        return design;
    }

    /** How many configurations count with the worst mean. */
    public int getFailedCount() {
        return failedCount;
    }

    /** The main effects, and then the two-way interactions. */
    public List<EffectTerm> getTerms() {
        return terms;
    }

    /** One for each main effect. */
    public List<LevelContrast> getContrasts() {
        return contrasts;
    }
}
