package org.plastigrid.statistics;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.ranking.NaturalRanking;

/**
 * Friedman's test that candidates have equal mean ranks over several data sets, corrected for ties (Demšar 2006).
 *
 * @param meanRanks for each candidate; the best rank is 1
 */
public record FriedmanTest(double[] meanRanks, int datasetCount, double statistic, double p) {
    /** From each data set's loss for each candidate, where lower is better. */
    public static FriedmanTest of(List<double[]> losses) {
        int candidateCount = losses.getFirst().length;
        double meanRank = (candidateCount + 1) / 2.0;
        double[] sums = new double[candidateCount];
        double squares = 0;
        for (double[] loss : losses) {
            double[] ranks = new NaturalRanking()
                    .apply(Arrays.stream(loss).map(value -> value + 0.0).toArray());
            for (int candidate = 0; candidate < candidateCount; candidate++) {
                sums[candidate] += ranks[candidate];
                squares += (ranks[candidate] - meanRank) * (ranks[candidate] - meanRank);
            }
        }
        double between = 0;
        for (double sum : sums) {
            between += (sum - losses.size() * meanRank) * (sum - losses.size() * meanRank);
        }
        double statistic = squares == 0 ? 0 : (candidateCount - 1) * between / squares;
        double p = ChiSquaredDistribution.of(candidateCount - 1.0).survivalProbability(statistic);
        double[] means = Arrays.stream(sums).map(sum -> sum / losses.size()).toArray();
        return new FriedmanTest(means, losses.size(), statistic, StableDigits.round(p));
    }

    /** Nemenyi's: two mean ranks further apart than this differ at the 5% level. */
    public double computeCriticalDifference() {
        int candidateCount = meanRanks.length;
        double low = 0;
        double high = 16;
        for (int halving = 0; halving < 40; halving++) {
            double range = (low + high) / 2;
            if (computeRangeProbability(range, candidateCount) < 1 - Difference.ALPHA) {
                low = range;
            } else {
                high = range;
            }
        }
        return StableDigits.round(low * Math.sqrt(candidateCount * (candidateCount + 1.0) / (12.0 * datasetCount)));
    }

    /** The probability that {@code count} standard normal values lie within a range, by the trapezoid rule over the largest. */
    private static double computeRangeProbability(double range, int count) {
        NormalDistribution normal = NormalDistribution.of(0, 1);
        double step = 0.125;
        double sum = 0;
        for (double largest = -8; largest <= 8; largest += step) {
            sum += normal.density(largest) * StrictMath.pow(normal.probability(largest - range, largest), count - 1.0);
        }
        return count * sum * step;
    }
}
