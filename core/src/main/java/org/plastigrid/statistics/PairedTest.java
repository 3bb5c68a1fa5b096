package org.plastigrid.statistics;

import org.apache.commons.statistics.distribution.TDistribution;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.statistics.Difference.Test;

/**
 * The paired t-test, with the correction of Nadeau and Bengio (2003) where runs resample one table. For one thread.
 */
public final class PairedTest {
    private static final double POWER = 0.8;
    /** Differences that agree to this fraction of the scores differ by rounding alone. */
    private static final double ROUNDING = 1e-11;

    private final boolean corrected;
    private final MeanConfidenceInterval interval;

    /** {@code overlap} is n_test/n_train, or 0 for the plain test. */
    public PairedTest(double overlap) {
        corrected = overlap > 0;
        interval = new MeanConfidenceInterval(overlap);
    }

    public static PairedTest under(Protocol protocol) {
        return new PairedTest(MeanConfidenceInterval.getOverlap(protocol));
    }

    /** Tests {@code scores} minus {@code against}, skipping a pair with a NaN. */
    public Difference of(double[] scores, double[] against) {
        Spread.Builder differences = new Spread.Builder();
        double size = 0;
        for (int run = 0; run < scores.length; run++) {
            double difference = scores[run] - against[run];
            if (!Double.isNaN(difference)) {
                differences.add(difference);
                size = Math.max(size, Math.max(Math.abs(scores[run]), Math.abs(against[run])));
            }
        }
        Spread spread = differences.build();
        int pairs = (int) spread.count();
        boolean higher = spread.mean() > 0;
        if (pairs < 2) {
            return new Difference(Test.NONE, pairs, spread.mean(), Double.NaN, Double.NaN, Double.NaN, higher);
        }
        if (spread.max() - spread.min() <= ROUNDING * size) {
            // Two scores that move in steps often differ by the same step twice; t would be infinite.
            double p = Math.abs(spread.mean()) <= ROUNDING * size ? 1 : Math.scalb(1.0, 1 - pairs);
            return new Difference(Test.SIGN, pairs, spread.mean(), Double.NaN, Double.NaN, p, higher);
        }
        double error = interval.computeStandardError(spread);
        double p = 2 * TDistribution.of(pairs - 1.0).survivalProbability(Math.abs(spread.mean() / error));
        Test test = corrected ? Test.CORRECTED_T : Test.PAIRED_T;
        return new Difference(
                test, pairs, spread.mean(), error, interval.computeHalfWidth(spread), StableDigits.round(p), higher);
    }

    /** Tests ranks in place of values (Conover and Iman 1981), and reports {@code mean}, in the values' own units. */
    public Difference ofRanks(double[] ranks, double[] against, double mean) {
        Difference ranked = of(ranks, against);
        Test test = switch (ranked.test()) {
            case CORRECTED_T -> Test.CORRECTED_RANK_T;
            case PAIRED_T -> Test.PAIRED_RANK_T;
            default -> ranked.test();
        };
        return new Difference(test, ranked.pairs(), mean, Double.NaN, Double.NaN, ranked.p(), ranked.higher());
    }

    /** The true difference that this test would detect with 80% power, as one of {@code tests}; NaN if unknown. */
    public static double computeDetectableDifference(Difference difference, int tests) {
        if (Double.isNaN(difference.standardError())) {
            return Double.NaN;
        }
        TDistribution t = TDistribution.of(difference.pairs() - 1.0);
        double errors =
                t.inverseSurvivalProbability(Difference.ALPHA / 2 / tests) + t.inverseCumulativeProbability(POWER);
        return StableDigits.round(errors) * difference.standardError();
    }
}
