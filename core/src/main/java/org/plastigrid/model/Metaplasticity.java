package org.plastigrid.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.plastigrid.data.Task;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.input.Keyed;
import org.plastigrid.input.ValueType;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.parameter.ParameterValues;

/**
 * Artificial metaplasticity (Marcano-Cedeño 2010): each row's gradient is multiplied by the reciprocal of an assumed
 * density, so that rare rows change the weights more. {@link MetaplasticityOptions} computes the multipliers.
 */
public enum Metaplasticity implements Keyed {
    NONE("none"),
    GAUSSIAN("gaussian"),
    /** The multiplier depends on the model's output, so the trainer computes it during training. */
    POSTERIOR("posterior"),
    DENSITY("density");

    public static final Parameter<String> KIND = Parameter.builder(
                    "metaplasticity",
                    ValueType.ofChoice("kind of metaplasticity", values()),
                    "How rare rows are given more weight.")
            .withDefault(NONE.key)
            .withValidator((kind, context) ->
                    kind.equals(POSTERIOR.key) && context.getShape().task() != Task.CLASSIFICATION
                            ? Optional.of("posterior metaplasticity needs the output for a row's true class, and this"
                                    + " data has no classes; use gaussian or density")
                            : Optional.empty())
            .build();

    public static final Parameter<Double> A = Parameter.builder(
                    "meta_a",
                    ValueType.ofPositive(),
                    "The published constant A, with no cap and no rescaling. With auto, multipliers have mean 1.")
            .withUnsetKeyword("auto")
            .withCondition("metaplasticity is gaussian", context -> of(context) == GAUSSIAN)
            .build();

    public static final Parameter<Double> B = Parameter.builder(
                    "meta_b", ValueType.ofNonNegative(), "How steeply the multiplier grows with a row's rarity.")
            .withDefault(0.5)
            .withCondition(
                    "metaplasticity is gaussian or density",
                    context -> of(context) == GAUSSIAN || of(context) == DENSITY)
            .build();

    public static final Parameter<Double> CAP = Parameter.builder(
                    "meta_cap", ValueType.ofNumber("a number from 1", cap -> cap >= 1), "The maximum multiplier.")
            .withDefault(20.0)
            .withCondition(
                    "metaplasticity is posterior, density, or gaussian with meta_a auto",
                    context -> of(context) != NONE && context.find(A).isEmpty())
            .build();

    public static final List<Parameter<?>> PARAMETERS = List.of(KIND, A, B, CAP);

    private final String key;

    Metaplasticity(String key) {
        this.key = key;
    }

    @Override
    public String getKey() {
        return key;
    }

    public static Metaplasticity of(ParameterValues values) {
        return values.get(KIND, Metaplasticity.class);
    }

    /** Returns the mean multiplier and the effective row count, from sums over {@code termCount} multipliers. */
    public static Map<Metric, Double> computeMetrics(double sum, double sumOfSquares, double termCount, int rowCount) {
        return Map.of(
                Metric.MEAN_MULTIPLIER,
                sum / termCount,
                Metric.EFFECTIVE_ROWS,
                sum / sumOfSquares * (sum / termCount) * rowCount);
    }

    /** The same metrics, for one multiplier per row. */
    public static Map<Metric, Double> computeMetrics(double[] multipliers) {
        double sum = 0;
        double sumOfSquares = 0;
        for (double multiplier : multipliers) {
            sum += multiplier;
            sumOfSquares += multiplier * multiplier;
        }
        return computeMetrics(sum, sumOfSquares, multipliers.length, multipliers.length);
    }
}
