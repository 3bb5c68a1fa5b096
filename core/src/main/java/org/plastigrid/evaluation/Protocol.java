package org.plastigrid.evaluation;

import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.data.Split;
import org.plastigrid.data.Splitter;
import org.plastigrid.evaluation.SplitStrategy.Folds;
import org.plastigrid.evaluation.SplitStrategy.GeneratedEnvironments;
import org.plastigrid.evaluation.SplitStrategy.Holdout;
import org.plastigrid.evaluation.SplitStrategy.TestFile;
import org.plastigrid.evaluation.SplitStrategy.TrainingRows;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.DataProfile;
import org.plastigrid.preprocess.DataProfiler;
import org.plastigrid.preprocess.PreprocessingFitter;

/** A data set with its split strategy and ranking metric. Immutable, so threads can share it. */
public final class Protocol {
    private final Dataset dataset;
    private final SplitStrategy strategy;
    private final Grouping grouping;
    private final DataProfile profile;
    private final @Nullable FoldPooling pooling;
    private final Optional<Integer> splitSeed;
    private final Metric metric;
    private final Splitter splitter;
    private final int[] mainRows;
    private final int[] testFileRows;
    private final DatasetShape shape;

    Protocol(Dataset dataset, SplitStrategy strategy, Grouping grouping, Optional<Integer> splitSeed, Metric metric) {
        this.grouping = grouping;
        this.dataset = dataset;
        this.strategy = strategy;
        this.splitSeed = splitSeed;
        this.metric = metric;
        splitter = new Splitter(dataset, grouping.groups());

        mainRows = IntStream.range(0, dataset.getMainRowCount()).toArray();
        testFileRows = grouping.testRows();
        profile = DataProfiler.computeProfile(dataset);
        shape = new DatasetShape(
                dataset.getTask(),
                dataset.getClasses().size(),
                dataset.getPositiveClass(),
                PreprocessingFitter.computeEncodedWidth(dataset, mainRows),
                split(new RandomStreams(1, 1)).training().length,
                DatasetShape.InputKind.of(dataset.getInputs()));
        pooling = getFoldCount() > 1 && dataset.getTask().hasTarget()
                ? FoldPooling.createIfRequired(dataset, getFoldCount(), this::assignFolds)
                : null;
    }

    public Dataset getDataset() {
        return dataset;
    }

    public DatasetShape getShape() {
        return shape;
    }

    public Splitter getSplitter() {
        return splitter;
    }

    public DataProfile getProfile() {
        return profile;
    }

    /** For each main row its group, by the group column and by duplicates; empty if rows are independent. */
    public int[] getGroups() {
        return grouping.groups();
    }

    /** Present where the folds are too small for some metrics, which are then computed from each seed's pooled folds. */
    public Optional<FoldPooling> getPooling() {
        return Optional.ofNullable(pooling);
    }

    /** The pooling, if it applies to the ranking metric. */
    public Optional<FoldPooling> getRankingPooling() {
        return getPooling().filter(present -> present.isPooled(metric));
    }

    /** 1 without cross-validation. */
    public int getFoldCount() {
        return strategy instanceof Folds folds ? folds.count() : 1;
    }

    /** The ranking metric. */
    public Metric metric() {
        return metric;
    }

    /** Whether {@code data.test} is scored beside the test rows, and so takes no part in ranking. */
    public boolean hasExternalSet() {
        return testFileRows.length > 0 && !(strategy instanceof TestFile);
    }

    public boolean isTestedOnTrainingRows() {
        return strategy instanceof TrainingRows;
    }

    public boolean isTestedOnTestFile() {
        return strategy instanceof TestFile;
    }

    /** The rows of the external set, if there is one. */
    public int[] getExternalRows() {
        return hasExternalSet() ? testFileRows.clone() : new int[0];
    }

    /** The split strategy in the form that enters {@code config_id}. The group column is part of the data's fingerprint. */
    public String toCanonicalString() {
        return toCanonicalString(false);
    }

    /** As {@link #toCanonicalString()}, for a run that may also divide its training rows, as for validation. */
    public String toCanonicalString(boolean splitsTrainingRows) {
        boolean usesGroups = splitsTrainingRows || strategy instanceof Holdout || strategy instanceof Folds;
        return encodeStrategy()
                + (usesGroups && grouping.duplicateCount() > 0 ? ";duplicates=group" : "")
                + (getExcludedTestRowCount() > 0 ? ";test_rows=unseen" : "");
    }

    private int getExcludedTestRowCount() {
        return dataset.getTestRowCount() - testFileRows.length;
    }

    private String encodeStrategy() {
        String seedSuffix = splitSeed.map(seed -> ";split_seed=" + seed).orElse("");
        return switch (strategy) {
            case Holdout(double fraction) -> "holdout=" + Double.toHexString(fraction) + seedSuffix;
            case Folds(int count) -> "folds=" + count + seedSuffix;
            case TestFile() -> "test_file";
            case TrainingRows() -> "on_training_rows";
            case GeneratedEnvironments() -> "unseen_worlds";
        };
    }

    /** The split strategy in prose. It completes "tested on ...". */
    public String describe() {
        return describeStrategy()
                + (grouping.duplicateCount() > 0
                        ? "; equal rows stay on one side (" + grouping.duplicateCount() + " repeated)"
                        : "")
                + (getExcludedTestRowCount() > 0
                        ? "; test rows that repeat a training row are not scored (" + getExcludedTestRowCount() + " of "
                                + dataset.getTestRowCount() + ")"
                        : "")
                + (getRankingPooling().isPresent()
                        ? "; " + metric.getKey() + " is computed from each seed's pooled folds"
                        : "");
    }

    private String describeStrategy() {

        String external = hasExternalSet() ? ", with an external set of " + testFileRows.length + " rows" : "";
        String details = (dataset.getGroups().length > 0 ? ", by group" : "")
                + splitSeed.map(seed -> ", pinned by split_seed " + seed).orElse(", drawn anew for each seed")
                + external;
        return switch (strategy) {
            case Holdout(double fraction) ->
                "a holdout of " + Configuration.formatValue(fraction * 100) + "%" + details;
            case Folds(int count) -> "each of " + count + " folds" + details;
            case TestFile() -> "the " + testFileRows.length + " rows of the test file";
            case TrainingRows() -> "the training rows" + external;
            case GeneratedEnvironments() -> "worlds that the agent has not seen, drawn anew for each seed";
        };
    }

    /** A run's rows. The training rows are in an order drawn from its seed and fold, and the test rows in file order. */
    public Split split(RandomStreams randomStreams) {
        UniformRandomProvider random = createSplitStream(randomStreams.seed());
        Split split = switch (strategy) {
            case Holdout(double fraction) -> splitter.holdOut(mainRows, fraction, random);
            case Folds(int count) -> splitter.splitFold(mainRows, count, randomStreams.fold(), random);
            case TestFile() -> new Split(mainRows.clone(), testFileRows.clone());
            case TrainingRows(), GeneratedEnvironments() -> new Split(mainRows.clone(), mainRows.clone());
        };
        return shuffleTrainingRows(split, randomStreams);
    }

    /** Under cross-validation, the fold, from 0, that tests each main row. */
    private int[] assignFolds(long seed) {
        return splitter.assignFolds(mainRows, getFoldCount(), createSplitStream(seed));
    }

    /** The folds of one seed must partition the rows, so this stream does not depend on the fold. */
    private UniformRandomProvider createSplitStream(long seed) {
        return new RandomStreams(splitSeed.isPresent() ? splitSeed.get() : seed, 0).createStream("split");
    }

    /** Trains and tests on every main row, for a final model. */
    public Split splitAllRows(RandomStreams randomStreams) {
        return shuffleTrainingRows(new Split(mainRows.clone(), mainRows.clone()), randomStreams);
    }

    private static Split shuffleTrainingRows(Split split, RandomStreams randomStreams) {
        RandomStreams.shuffle(split.training(), randomStreams.createStream("row_order"));
        return split;
    }

    /** Whether runs are tested on different rows of one table, which calls for the corrected resampled t-test. */
    public boolean isResampled() {
        return strategy instanceof Folds || (strategy instanceof Holdout && splitSeed.isEmpty());
    }

    /** Test rows over training rows, in a typical run. */
    public double getTestToTrainRatio() {
        if (strategy instanceof Folds folds) {
            return 1.0 / (folds.count() - 1);
        }
        Split split = split(new RandomStreams(1, 1));
        return (double) split.test().length / Math.max(1, split.training().length);
    }
}
