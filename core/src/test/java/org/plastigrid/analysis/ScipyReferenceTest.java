package org.plastigrid.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.Gson;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.plastigrid.analysis.FactorialDesign.Factor;
import org.plastigrid.statistics.Difference;
import org.plastigrid.statistics.FriedmanTest;
import org.plastigrid.statistics.Multiplicity;
import org.plastigrid.statistics.PairedTest;

/** Expected values are SciPy's and statsmodels', from make_fixtures.py, unless a test works them by hand. */
class ScipyReferenceTest {
    private record Paired(
            double[] scores, double[] against, double overlap, double p, double low, double high, double detectable) {}

    private record Epochs(double[] first, double[] second, double p) {}

    private record Holm(double[] p, double[] adjusted) {}

    private record Anova(double[] values, Map<String, Double> shares, Map<String, double[]> means) {}

    private record Ranks(List<double[]> losses, double statistic, double p, double[] ranks, double critical) {}

    private record Fixtures(List<Paired> paired, Epochs epochs, Holm holm, Anova effects, List<Ranks> friedman) {}

    private static final Fixtures EXPECTED = new Gson()
            .fromJson(
                    new InputStreamReader(
                            ScipyReferenceTest.class.getResourceAsStream("fixtures.json"), StandardCharsets.UTF_8),
                    Fixtures.class);
    private static final PairedTest PLAIN = new PairedTest(0);

    @Test
    void pairedTestsMatchSciPy() {
        assertThat(EXPECTED.paired()).hasSize(4).allSatisfy(expected -> {
            Difference actual = new PairedTest(expected.overlap()).of(expected.scores(), expected.against());
            assertThat(actual.p()).isCloseTo(expected.p(), withinPercentage(1e-6));
            assertThat(actual.mean() - actual.halfWidth()).isCloseTo(expected.low(), within(1e-10));
            assertThat(actual.mean() + actual.halfWidth()).isCloseTo(expected.high(), within(1e-10));
            // PairedTest uses the standard central approximation of SciPy's noncentral t.
            assertThat(PairedTest.computeDetectableDifference(actual, 1))
                    .isCloseTo(expected.detectable(), withinPercentage(1));
        });
    }

    @Test
    void treatsRoundingErrorAsNoDifference() {
        Difference same = PLAIN.of(new double[] {0.1 + 0.2, 0.7}, new double[] {0.3, 0.7});
        assertThat(same.p()).isEqualTo(1);
    }

    @Test
    void usesSignTestForConstantDifference() {
        Difference step = PLAIN.of(new double[] {0.97, 0.98, 0.93}, new double[] {0.96, 0.97, 0.92});
        assertThat(step.test()).isEqualTo(Difference.Test.SIGN);
        assertThat(step.p()).isEqualTo(2 * 0.5 * 0.5 * 0.5);
    }

    @Test
    void skipsUnpairedRuns() {
        Difference one = PLAIN.of(new double[] {3, Double.NaN, 5}, new double[] {1, 2, Double.NaN});
        assertThat(one).returns(1, Difference::pairs).returns(2.0, Difference::mean);
        assertThat(one.p()).isNaN();
    }

    @Test
    void testsEpochsByRank() {
        EpochRanks ranks = EpochRanks.of(
                createRunScores(100, EXPECTED.epochs().first()),
                createRunScores(100, EXPECTED.epochs().second()));
        assertThat(PLAIN.ofRanks(ranks.first(), ranks.second(), 0).p())
                .isCloseTo(EXPECTED.epochs().p(), withinPercentage(1e-6));
    }

    @Test
    void censorsEpochsAtLowestLimit() {
        EpochRanks ranks = EpochRanks.of(createRunScores(50, 50, 10), createRunScores(500, 80, 20));
        assertThat(ranks.first()).containsExactly(3.5, 1);
        assertThat(ranks.second()).containsExactly(3.5, 2);
        assertThat(ranks.meanDifference()).isEqualTo(-5);
    }

    @Test
    void holmAgreesWithStatsmodels() {
        assertThat(Multiplicity.holm(EXPECTED.holm().p()))
                .containsExactly(EXPECTED.holm().adjusted(), within(1e-15));
        assertThat(Multiplicity.holm(new double[] {Double.NaN, 0.02})).containsExactly(Double.NaN, 0.02);
    }

    @Test
    void effectsAgreeWithStatsmodels() {
        List<Factor> factors = List.of(
                new Factor("a", List.of("0", "1", "2"), 8),
                new Factor("b", List.of("0", "1", "2", "3"), 2),
                new Factor("c", List.of("0", "1"), 1));
        Anova expected = EXPECTED.effects();
        assertThat(EffectTerm.of(factors, expected.values())).hasSize(6).allSatisfy(term -> {
            assertThat(term.varianceFraction()).isCloseTo(expected.shares().get(term.getName()), within(1e-10));
            assertThat(term.means()).containsExactly(expected.means().get(term.getName()), within(1e-13));
        });
    }

    @Test
    void friedmanAndNemenyiAgreeWithSciPy() {
        assertThat(EXPECTED.friedman()).hasSize(3).allSatisfy(expected -> {
            FriedmanTest actual = FriedmanTest.of(expected.losses());
            assertThat(actual.meanRanks()).containsExactly(expected.ranks(), within(1e-12));
            assertThat(actual.statistic()).isCloseTo(expected.statistic(), within(1e-10));
            assertThat(actual.p()).isCloseTo(expected.p(), withinPercentage(1e-6));
            assertThat(actual.computeCriticalDifference()).isCloseTo(expected.critical(), within(1e-7));
        });
    }

    private static RunScores createRunScores(int limit, double... epochs) {
        RunScores outcome = RunScores.createEmpty(0, epochs.length);
        Arrays.setAll(outcome.epochs(), run -> epochs[run]);
        for (int run = 0; run < epochs.length; run++) {
            outcome.converged()[run] = epochs[run] < limit;
        }
        return outcome;
    }
}
