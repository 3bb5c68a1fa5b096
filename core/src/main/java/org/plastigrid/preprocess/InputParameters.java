package org.plastigrid.preprocess;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Task;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.input.ValueType;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.preprocess.features.FeatureParameters;

/**
 * The grid keys of {@link InputOptions}. Families list them first, because their own keys depend on the input count.
 */
public final class InputParameters {
    private static final int DEFAULT_SELECTED_COUNT = 10;
    private static final int MAX_CANDIDATE_COUNT = 5_000;
    private static final int MIN_SELECTION_ROWS = 10;

    static final Parameter<Integer> PCA = Parameter.builder(
                    "pca", ValueType.ofInteger(1), "Replaces the scaled inputs by this number of principal components.")
            .withUnsetKeyword("off")
            .withValidator((count, context) -> validateComponentCount(count, context.getShape()))
            .build();

    static final Parameter<Double> PCA_VARIANCE = Parameter.builder(
                    "pca_variance",
                    ValueType.ofNumber("a fraction above 0 and at most 1", fraction -> fraction > 0 && fraction <= 1),
                    "Replaces the scaled inputs by the fewest principal components that explain this fraction of their variance.")
            .withUnsetKeyword("off")
            .withCondition("pca is off", context -> context.find(PCA).isEmpty())
            .withValidator((_, context) -> validateComponentCount(1, context.getShape()))
            .build();

    public static final Parameter<String> SELECT = Parameter.builder(
                    "select",
                    ValueType.ofChoice("selection method", List.of("sfs")),
                    "With sfs, inputs are chosen one by one by a small network's validation error on the training rows.")
            .withUnsetKeyword("off")
            .withCondition(
                    "the data has a target", context -> context.getRawShape().task() != Task.UNLABELLED)
            .withValidator((_, context) -> validateSelection(context.getShape()))
            .build();

    static final Parameter<Integer> SELECT_MAX = Parameter.builder(
                    "select_max", ValueType.ofInteger(1, 200), "The maximum number of inputs that selection adds.")
            .withDefault(DEFAULT_SELECTED_COUNT)
            .withCondition("select is sfs", context -> context.find(SELECT).isPresent())
            .build();

    public static final List<Parameter<?>> ALL = Stream.concat(
                    FeatureParameters.ALL.stream(), Stream.<Parameter<?>>of(PCA, PCA_VARIANCE, SELECT, SELECT_MAX))
            .toList();

    private InputParameters() {}

    private static Optional<String> validateComponentCount(int count, DatasetShape shape) {
        int maxCount = Math.min(shape.inputCount(), shape.trainingRowCount());
        String size = shape.inputCount() + " inputs and " + shape.trainingRowCount() + " training rows";
        if (maxCount > PcaProjection.MAX_MATRIX_SIZE) {
            return Optional.of(
                    "principal components need at most " + SizeLimits.formatCount(PcaProjection.MAX_MATRIX_SIZE)
                            + " inputs or rows, and there are " + size + "; use fewer of either");
        }
        return Optional.of("pca " + count + " is more components than " + size + " have; use at most " + maxCount)
                .filter(_ -> count > maxCount);
    }

    private static Optional<String> validateSelection(DatasetShape shape) {
        if (shape.trainingRowCount() < MIN_SELECTION_ROWS) {
            return Optional.of("select sfs needs " + MIN_SELECTION_ROWS
                    + " training rows to validate on, and there are " + shape.trainingRowCount() + "; remove it");
        }
        return Optional.of("select sfs chooses among at most " + SizeLimits.formatCount(MAX_CANDIDATE_COUNT)
                        + " inputs, and there are " + SizeLimits.formatCount(shape.inputCount())
                        + "; reduce them with pca or features first")
                .filter(_ -> shape.inputCount() > MAX_CANDIDATE_COUNT);
    }
}
