package org.plastigrid.study;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Examples;
import org.plastigrid.evaluation.EvaluationSet;
import org.plastigrid.evaluation.Predictions;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.model.Model;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.model.TrainingRequest;
import org.plastigrid.model.TrainingResult;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.preprocess.FittedPreprocessing;
import org.plastigrid.preprocess.PreparedData;
import org.plastigrid.training.PreparedSplit;
import org.plastigrid.training.PreprocessingCache;
import org.plastigrid.training.SplitPreprocessor;

/** Retrains one run, bit for bit, to recover what the tables do not store: its model, predictions and learning curve. */
public final class Replay {
    /** Consecutive points of a curve are {@code max(1, epoch / this)} epochs apart. */
    private static final int CURVE_STEP_DIVISOR = 100;

    /** The metric {@code mse} after an epoch. An error is empty where it has no rows, no targets or no finite value. */
    public record Point(int epoch, OptionalDouble training, OptionalDouble validation, OptionalDouble test) {}

    private final PreparedSplit split;
    private final @Nullable EvaluationSet validation;
    private final List<Point> curve = new ArrayList<>();
    private final RunResult result;
    private final Optional<Model> model;

    private Replay(Protocol protocol, Run run, PreparedSplit split, boolean recordsCurve) {
        this.split = split;
        PreparedData data = split.data();
        Examples validationExamples = data.validation();
        validation = validationExamples == null
                ? null
                : new EvaluationSet(protocol.getDataset(), data, data.split().test(), validationExamples.inputs());
        TrainingRequest request = split.createRequest(run.configuration(), recordsCurve ? this::recordEpoch : null);
        TrainingResult trainingResult = ModelFamilies.of(run.configuration())
                .newTrainer(MemoryBudget.ofCurrentJvm())
                .train(List.of(request))
                .getFirst();
        result = RunScorer.scoreRun(run, split, trainingResult);
        model = result.isDiverged() ? Optional.empty() : Optional.ofNullable(trainingResult.model());
        // Downsampling may have skipped the last epoch. With validation rows, the model is that of an earlier epoch.
        if (!curve.isEmpty() && getLastRecordedEpoch() < trainingResult.epochCount() && validation == null) {
            model.ifPresent(finalModel -> addPoint(trainingResult.epochCount(), finalModel));
        }
    }

    public static Replay of(Protocol protocol, Run run) {
        return of(new PreprocessingCache(protocol), run);
    }

    /** Takes the run's features and dimension reductions from {@code preprocessing}. */
    public static Replay of(PreprocessingCache preprocessing, Run run) {
        return replayRun(preprocessing, run, false);
    }

    /** Also records the {@link #curve}, which takes longer. */
    public static Replay withCurve(Protocol protocol, Run run) {
        return withCurve(new PreprocessingCache(protocol), run);
    }

    /** Records the {@link #curve}, and takes the run's features and dimension reductions from {@code preprocessing}. */
    public static Replay withCurve(PreprocessingCache preprocessing, Run run) {
        return replayRun(preprocessing, run, true);
    }

    private static Replay replayRun(PreprocessingCache preprocessing, Run run, boolean recordsCurve) {
        PreparedSplit split = createPreprocessor(preprocessing, true).prepareSplit(run.toSplitKey());
        return new Replay(preprocessing.getProtocol(), run, split, recordsCurve);
    }

    /** Trains a final model on every row of the main file. Its "test" rows are those same rows. */
    public static Replay trainOnAllRows(Protocol protocol, Configuration configuration, long seed) {
        Run run = new Run(configuration, seed, 1);
        PreparedSplit split =
                createPreprocessor(new PreprocessingCache(protocol), true).prepareAllRows(run.toSplitKey());
        return new Replay(protocol, run, split, false);
    }

    /** Returns the preprocessing that each run fitted, without training its model. */
    public static List<FittedPreprocessing> fitPreprocessing(PreprocessingCache preprocessing, List<Run> runs) {
        SplitPreprocessor preprocessor = createPreprocessor(preprocessing, false);
        return runs.stream()
                .map(run -> preprocessor.prepareSplit(run.toSplitKey()).data().preprocessing())
                .toList();
    }

    private static SplitPreprocessor createPreprocessor(PreprocessingCache preprocessing, boolean forNewData) {
        return new SplitPreprocessor(preprocessing, MemoryBudget.ofCurrentJvm(), forNewData);
    }

    /** Returns a result that equals the stored run except for its timing. */
    public RunResult getResult() {
        return result;
    }

    /** Returns the shape after preprocessing, which {@link ModelFamily#restore} needs. */
    public DatasetShape getDatasetShape() {
        return split.shape();
    }

    /** Returns the fitted preprocessing. It also applies to new tables, whichever of their cells are missing. */
    public FittedPreprocessing getPreprocessing() {
        return split.data().preprocessing();
    }

    /** Returns the preprocessed training rows. */
    public Examples getExamples() {
        return split.data().examples();
    }

    /** Returns empty if the run diverged, as do the methods that return predictions. */
    public Optional<Model> getModel() {
        return model;
    }

    public Optional<Predictions> testPredictions() {
        return predict(split.test());
    }

    /** Excludes the validation rows. */
    public Optional<Predictions> getTrainingPredictions() {
        return predict(split.training());
    }

    /** Also returns empty if there is no external set. */
    public Optional<Predictions> getExternalPredictions() {
        return predict(split.external());
    }

    /** Returns the points in epoch order; none unless this was created by {@code withCurve}. */
    public List<Point> curve() {
        return Collections.unmodifiableList(curve);
    }

    private Optional<Predictions> predict(@Nullable EvaluationSet rows) {
        return rows == null
                ? Optional.empty()
                : model.map(trained -> rows.toPredictions(trained.predict(rows.getInputs())));
    }

    private void recordEpoch(int epoch, Supplier<Model> snapshot) {
        int lastEpoch = getLastRecordedEpoch();
        if (epoch >= lastEpoch + lastEpoch / CURVE_STEP_DIVISOR) {
            addPoint(epoch, snapshot.get());
        }
    }

    private int getLastRecordedEpoch() {
        return curve.isEmpty() ? 0 : curve.getLast().epoch();
    }

    private void addPoint(int epoch, Model snapshot) {
        curve.add(new Point(
                epoch,
                computeMse(snapshot, split.training()),
                computeMse(snapshot, validation),
                computeMse(snapshot, split.test())));
    }

    private static OptionalDouble computeMse(Model snapshot, @Nullable EvaluationSet rows) {
        double mse = rows == null ? Double.NaN : rows.computeMse(snapshot.predict(rows.getInputs()));
        return Double.isFinite(mse) ? OptionalDouble.of(mse) : OptionalDouble.empty();
    }
}
