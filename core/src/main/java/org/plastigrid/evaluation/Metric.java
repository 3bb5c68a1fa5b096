package org.plastigrid.evaluation;

import static org.plastigrid.data.Task.CLASSIFICATION;
import static org.plastigrid.data.Task.NAVIGATION;
import static org.plastigrid.data.Task.REGRESSION;
import static org.plastigrid.data.Task.UNLABELLED;
import static org.plastigrid.evaluation.Metric.Direction.MAXIMIZE;
import static org.plastigrid.evaluation.Metric.Direction.MINIMIZE;
import static org.plastigrid.evaluation.Metric.Direction.NONE;

import java.util.List;
import org.plastigrid.data.Task;
import org.plastigrid.evaluation.MetricFormula.OfCounts;
import org.plastigrid.evaluation.MetricFormula.OfOutputs;
import org.plastigrid.evaluation.MetricFormula.OfResiduals;
import org.plastigrid.evaluation.MetricFormula.OfSquares;
import org.plastigrid.evaluation.MetricFormula.Supplied;
import org.plastigrid.input.Keyed;

/** A numeric column of {@code runs/}. Each constant holds all facts of its metric, and their order is that of the columns. */
public enum Metric implements Keyed {
    ACCURACY(
            "accuracy",
            MAXIMIZE,
            Range.UNIT,
            new OfOutputs(outputs -> outputs.counts().computeAccuracy())),
    BALANCED_ACCURACY("balanced_accuracy", MAXIMIZE, Range.UNIT, new OfCounts(ClassCounts::computeBalancedAccuracy)),
    SENSITIVITY("sensitivity", MAXIMIZE, Range.UNIT, new OfCounts(ClassCounts::computeSensitivity)),
    SPECIFICITY("specificity", MAXIMIZE, Range.UNIT, new OfCounts(ClassCounts::computeSpecificity)),
    F1("f1", MAXIMIZE, Range.UNIT, new OfCounts(ClassCounts::computeF1)),
    MCC("mcc", MAXIMIZE, new Range(-1, 1), new OfCounts(ClassCounts::computeMcc)),
    AUC("auc", MAXIMIZE, Range.UNIT, new OfOutputs(RocAuc::compute)),
    MSE("mse", MINIMIZE, Range.NON_NEGATIVE, new OfOutputs(ClassOutputs::computeMse), new OfResiduals(Residuals::mse)),
    RMSE(
            "rmse",
            MINIMIZE,
            Range.NON_NEGATIVE,
            new OfResiduals(Residuals::computeRmse),
            new OfSquares(SumsOfSquares::computeRmse)),
    MAE("mae", MINIMIZE, Range.NON_NEGATIVE, new OfResiduals(Residuals::computeMae)),
    R2(
            "r2",
            MAXIMIZE,
            new Range(Double.NEGATIVE_INFINITY, 1),
            new OfResiduals(Residuals::computeR2),
            new OfSquares(SumsOfSquares::computeR2)),
    TRAIN_ACCURACY("train_accuracy", MAXIMIZE, Range.UNIT, Supplied.forTasks(CLASSIFICATION)),
    TRAIN_MSE("train_mse", MINIMIZE, Range.NON_NEGATIVE, Supplied.forTasks(CLASSIFICATION, REGRESSION)),
    QUANTIZATION_ERROR(
            "quantization_error",
            MINIMIZE,
            Range.NON_NEGATIVE,
            Supplied.forTasks(CLASSIFICATION, REGRESSION, UNLABELLED)),
    TOPOGRAPHIC_ERROR(
            "topographic_error", MINIMIZE, Range.UNIT, Supplied.forTasks(CLASSIFICATION, REGRESSION, UNLABELLED)),
    GOAL_REACHED("goal_reached", MAXIMIZE, Range.UNIT, Supplied.forTasks(NAVIGATION)),
    UNTRAINED_GOAL_REACHED("untrained_goal_reached", NONE, Range.UNIT),
    COLLISIONS("collisions", MINIMIZE, Range.NON_NEGATIVE, Supplied.forTasks(NAVIGATION)),
    CORRECTIONS("corrections", MINIMIZE, Range.NON_NEGATIVE, Supplied.forTasks(NAVIGATION)),
    STEPS_TO_LEARN("steps_to_learn", MINIMIZE, Range.NON_NEGATIVE, Supplied.forTasks(NAVIGATION)),
    MEAN_MULTIPLIER("mean_multiplier", NONE, Range.NON_NEGATIVE),
    EFFECTIVE_ROWS("effective_rows", NONE, Range.NON_NEGATIVE),
    ;

    /** The direction of optimization; {@code NONE} for a metric that cannot rank. */
    public enum Direction {
        MAXIMIZE,
        MINIMIZE,
        NONE
    }

    private record Range(double min, double max) {
        static final Range UNIT = new Range(0, 1);
        static final Range NON_NEGATIVE = new Range(0, Double.POSITIVE_INFINITY);
    }

    private final String key;
    private final Direction direction;
    private final Range range;
    private final List<MetricFormula> formulas;

    Metric(String key, Direction direction, Range range, MetricFormula... formulas) {
        this.key = key;
        this.direction = direction;
        this.range = range;
        this.formulas = List.of(formulas);
    }

    /** The metric that ranks a study of {@code task} that names none. */
    static Metric getDefault(Task task) {
        return switch (task) {
            case CLASSIFICATION -> ACCURACY;
            case REGRESSION -> RMSE;
            case UNLABELLED -> QUANTIZATION_ERROR;
            case NAVIGATION -> GOAL_REACHED;
        };
    }

    /** The column name, which is also the value of {@code evaluation.metric}. */
    @Override
    public String getKey() {
        return key;
    }

    public Direction getDirection() {
        return direction;
    }

    /** Negates {@code value} if this metric is minimized, so that higher is better. */
    public double orient(double value) {
        return direction == MINIMIZE ? -value : value;
    }

    /** The nearest value that this metric can take. */
    public double clampToRange(double value) {
        return Math.clamp(value, range.min(), range.max());
    }

    boolean canRank(Task task) {
        return direction != NONE && formulas.stream().anyMatch(formula -> formula.appliesTo(task));
    }

    /** Whether it has a formula of type {@code formulaType}. */
    boolean hasFormula(Class<? extends MetricFormula> formulaType) {
        return formulas.stream().anyMatch(formulaType::isInstance);
    }

    /** NaN if this metric is undefined for {@code input}, or has no formula for it. */
    double compute(MetricInput input) {
        for (MetricFormula formula : formulas) {
            double value = formula.apply(input);
            if (!Double.isNaN(value)) {
                return value;
            }
        }
        return Double.NaN;
    }
}
