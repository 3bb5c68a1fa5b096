package org.plastigrid.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.plastigrid.analysis.FactorialDesign.Factor;
import org.plastigrid.statistics.Spread;

/**
 * A main effect or a two-way interaction of a balanced design.
 *
 * @param means for each level, or each pair of levels with the second varying fastest
 * @param varianceFraction of the variance between the design's cells; NaN if they are all equal
 */
public record EffectTerm(List<Factor> factors, double[] means, double varianceFraction) {
    /** The main effects in the order of the factors, and then the interactions, from a value for each cell. */
    public static List<EffectTerm> of(List<Factor> factors, double[] values) {
        Spread.Builder all = new Spread.Builder();
        Arrays.stream(values).forEach(all::add);
        Spread spread = all.build();
        double grandMean = spread.mean();
        double totalVariance =
                spread.min() == spread.max() ? Double.NaN : spread.variance() * (values.length - 1) / values.length;
        List<EffectTerm> terms = new ArrayList<>();
        for (Factor factor : factors) {
            double[] means = new double[factor.levels().size()];
            for (int cell = 0; cell < values.length; cell++) {
                means[factor.getLevelIndex(cell)] += values[cell] - grandMean;
            }
            terms.add(fromDeviationSums(List.of(factor), means, values.length, grandMean, totalVariance, 0));
        }
        for (int first = 0; first < factors.size(); first++) {
            for (int second = first + 1; second < factors.size(); second++) {
                Factor rows = factors.get(first);
                Factor columns = factors.get(second);
                int width = columns.levels().size();
                double[] means = new double[rows.levels().size() * width];
                for (int cell = 0; cell < values.length; cell++) {
                    means[rows.getLevelIndex(cell) * width + columns.getLevelIndex(cell)] += values[cell] - grandMean;
                }
                double mainEffectFraction =
                        terms.get(first).varianceFraction() + terms.get(second).varianceFraction();
                terms.add(fromDeviationSums(
                        List.of(rows, columns), means, values.length, grandMean, totalVariance, mainEffectFraction));
            }
        }
        return terms;
    }

    /** Overwrites the sums of deviations with means. */
    private static EffectTerm fromDeviationSums(
            List<Factor> factors,
            double[] sums,
            int cellCount,
            double grandMean,
            double totalVariance,
            double mainEffectFraction) {
        double squares = 0;
        for (int level = 0; level < sums.length; level++) {
            double deviation = sums[level] * sums.length / cellCount;
            squares += deviation * deviation;
            sums[level] = grandMean + deviation;
        }
        return new EffectTerm(
                factors, sums, Math.min(1, Math.max(0, squares / sums.length / totalVariance - mainEffectFraction)));
    }

    public boolean isMain() {
        return factors.size() == 1;
    }

    /** As in {@code activation_1} or {@code hidden:activation_1}. */
    public String getName() {
        return factors.stream().map(Factor::name).collect(Collectors.joining(":"));
    }

    /** As in {@code tansig} or {@code 8:tansig}. */
    public String getLevel(int index) {
        List<String> last = factors.get(factors.size() - 1).levels();
        return (isMain() ? "" : factors.getFirst().levels().get(index / last.size()) + ":")
                + last.get(index % last.size());
    }
}
