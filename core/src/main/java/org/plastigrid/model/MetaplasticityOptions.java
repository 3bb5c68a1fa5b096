package org.plastigrid.model;

import java.util.Arrays;
import java.util.OptionalDouble;
import org.apache.commons.statistics.descriptive.Median;
import org.plastigrid.data.Matrix;
import org.plastigrid.parameter.ParameterValues;

/**
 * The values of the keys of {@link Metaplasticity}, and the row multipliers that follow from them.
 *
 * @param a the constant A of the published Gaussian form; empty for multipliers with mean 1
 * @param b how steeply a multiplier grows with the rarity of its row
 * @param cap the maximum multiplier
 */
public record MetaplasticityOptions(Metaplasticity kind, OptionalDouble a, double b, double cap) {
    public static final MetaplasticityOptions NONE =
            new MetaplasticityOptions(Metaplasticity.NONE, OptionalDouble.empty(), 0, 0);

    /** {@code b} and {@code cap} are 0 where their keys do not apply. */
    public static MetaplasticityOptions from(ParameterValues values) {
        return new MetaplasticityOptions(
                Metaplasticity.of(values),
                values.find(Metaplasticity.A).map(OptionalDouble::of).orElse(OptionalDouble.empty()),
                values.find(Metaplasticity.B).orElse(0.0),
                values.find(Metaplasticity.CAP).orElse(0.0));
    }

    public boolean isPosterior() {
        return kind == Metaplasticity.POSTERIOR;
    }

    /** Returns each row's multiplier. Posterior multipliers depend on the model, so they are 1 here. */
    public double[] computeMultipliers(Matrix inputs) {
        return switch (kind) {
            case NONE, POSTERIOR -> {
                double[] ones = new double[inputs.rows()];
                Arrays.fill(ones, 1);
                yield ones;
            }
            case GAUSSIAN ->
                a.isPresent()
                        ? computePublishedMultipliers(inputs)
                        : computeNormalisedMultipliers(computeSquaredNorms(inputs));
            case DENSITY -> computeNormalisedMultipliers(KernelDensity.computeSurprisals(inputs));
        };
    }

    private static double[] computeSquaredNorms(Matrix inputs) {
        double[] squaredNorms = new double[inputs.rows()];
        for (int row = 0; row < squaredNorms.length; row++) {
            for (int column = 0; column < inputs.columns(); column++) {
                double value = inputs.get(row, column);
                squaredNorms[row] += value * value;
            }
        }
        return squaredNorms;
    }

    /** sqrt((2 pi)^N) exp(B |x|^2) / A, computed in logarithms because either factor can overflow alone. */
    private double[] computePublishedMultipliers(Matrix inputs) {
        double logFactor = inputs.columns() / 2.0 * StrictMath.log(2 * Math.PI) - StrictMath.log(a.orElseThrow());
        return Arrays.stream(computeSquaredNorms(inputs))
                .map(squaredNorm -> StrictMath.exp(logFactor + b * squaredNorm))
                .toArray();
    }

    /** min(exp(B z), cap) scaled to mean 1, where z is (surprisal - median) / standard deviation. */
    private double[] computeNormalisedMultipliers(double[] surprisals) {
        double median = Median.withDefaults().withCopy(true).evaluate(surprisals);
        double mean = computeMean(surprisals);
        double sumOfSquares = 0;
        for (double surprisal : surprisals) {
            sumOfSquares += (surprisal - mean) * (surprisal - mean);
        }
        double deviation = Math.sqrt(sumOfSquares / surprisals.length);
        // Surprisals that differ only by rounding error must give equal multipliers.
        double slope = deviation > 1e-5 * Math.abs(mean) ? b / deviation : 0;
        double[] multipliers = new double[surprisals.length];
        for (int row = 0; row < multipliers.length; row++) {
            multipliers[row] = Math.min(StrictMath.exp(slope * (surprisals[row] - median)), cap);
        }
        double meanMultiplier = computeMean(multipliers);
        for (int row = 0; row < multipliers.length; row++) {
            multipliers[row] /= meanMultiplier;
        }
        return multipliers;
    }

    private static double computeMean(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        return sum / values.length;
    }
}
