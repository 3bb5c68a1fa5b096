package org.plastigrid.analysis;

import java.util.Arrays;
import org.apache.commons.statistics.ranking.NaNStrategy;
import org.apache.commons.statistics.ranking.NaturalRanking;
import org.apache.commons.statistics.ranking.TiesStrategy;
import org.plastigrid.statistics.Spread;

/**
 * Two configurations' epochs to converge, ranked together. Of a run that hit its limit we know only that it needed
 * more, so it ties with every run that went beyond the lowest limit that was hit.
 *
 * @param meanDifference in epochs, each cut at that limit
 */
record EpochRanks(double[] first, double[] second, double meanDifference) {
    static EpochRanks of(RunScores first, RunScores second) {
        int runCount = first.epochs().length;
        double limit = Math.min(findLowestEpochLimit(first), findLowestEpochLimit(second));
        double[] both = new double[2 * runCount];
        Spread.Builder differences = new Spread.Builder();
        for (int run = 0; run < runCount; run++) {
            double difference = Math.min(first.epochs()[run], limit) - Math.min(second.epochs()[run], limit);
            differences.add(difference);
            both[run] = Double.isNaN(difference) ? difference : censorEpochs(first, run, limit);
            both[runCount + run] = Double.isNaN(difference) ? difference : censorEpochs(second, run, limit);
        }
        double[] ranks = new NaturalRanking(NaNStrategy.FIXED, TiesStrategy.AVERAGE).apply(both);
        return new EpochRanks(
                Arrays.copyOf(ranks, runCount),
                Arrays.copyOfRange(ranks, runCount, 2 * runCount),
                differences.build().mean());
    }

    private static double censorEpochs(RunScores runScores, int run, double limit) {
        return runScores.converged()[run] && runScores.epochs()[run] <= limit
                ? runScores.epochs()[run]
                : limit + 1;
    }

    private static double findLowestEpochLimit(RunScores runScores) {
        double limit = Double.POSITIVE_INFINITY;
        for (int run = 0; run < runScores.epochs().length; run++) {
            if (!runScores.converged()[run] && runScores.epochs()[run] < limit) {
                limit = runScores.epochs()[run];
            }
        }
        return limit;
    }
}
