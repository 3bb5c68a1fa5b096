package org.plastigrid.evaluation;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.data.Task;
import org.plastigrid.input.ConfigNode;
import org.plastigrid.input.InputException;
import org.plastigrid.input.ValueType;
import org.plastigrid.parameter.DefaultsVersion;

/** The {@code evaluation} section of a study, checked as far as it can be without the data. */
public final class EvaluationSpec {
    private static final List<String> KEYS =
            List.of("holdout", "folds", "on_training_rows", "split_seed", "group", "duplicates", "metric");
    private static final double DEFAULT_HOLDOUT = 0.3;

    private final Optional<ConfigNode> section;
    private final Optional<Double> holdout;
    private final Optional<Integer> folds;
    private final boolean onTrainingRows;
    private final Optional<Integer> splitSeed;
    private final Optional<Grouping.Duplicates> duplicates;
    private final Optional<Metric> metric;

    private EvaluationSpec(Optional<ConfigNode> section) {
        this.section = section.filter(value -> !value.isBlank()).map(value -> value.requireKeysIn(KEYS));
        holdout =
                parseKey("holdout", ValueType.ofNumber("the test fraction, above 0 and below 1", v -> v > 0 && v < 1));
        folds = parseKey("folds", ValueType.ofInteger(2));
        onTrainingRows = parseKey("on_training_rows", ValueType.ofBoolean()).orElse(false);
        splitSeed = parseKey("split_seed", ValueType.ofInteger(0));
        duplicates = parseKey(
                "duplicates", ValueType.ofEnum("treatment of duplicate rows", List.of(Grouping.Duplicates.values())));
        List<Metric> rankingMetrics = Arrays.stream(Metric.values())
                .filter(candidate -> candidate.getDirection() != Metric.Direction.NONE)
                .toList();
        metric = parseKey("metric", ValueType.ofEnum("metric", rankingMetrics));
        if (holdout.isPresent() && folds.isPresent()) {
            throw createError("folds", "holdout and folds are two ways to test; keep one of them");
        }
        if (onTrainingRows && (holdout.isPresent() || folds.isPresent())) {
            throw createError(
                    "on_training_rows",
                    "on_training_rows and " + (folds.isPresent() ? "folds" : "holdout")
                            + " are two ways to test; keep one of them");
        }
    }

    public static EvaluationSpec from(Optional<ConfigNode> section) {
        return new EvaluationSpec(section);
    }

    /** The column that keeps related rows on one side. Loading the data set needs it. */
    public Optional<ConfigNode> getGroup() {
        return find("group");
    }

    /** Applies this section to {@code dataset}, or throws an {@link InputException} that names the key at fault. */
    public Protocol createProtocol(Dataset dataset, DefaultsVersion defaultsVersion) {
        Grouping grouping = Grouping.of(
                dataset,
                duplicates.orElse(
                        defaultsVersion == DefaultsVersion.V1
                                ? Grouping.Duplicates.INDEPENDENT
                                : Grouping.Duplicates.AUTO));
        if (dataset.getTask() == Task.NAVIGATION) {
            for (String key : KEYS) {
                if (!key.equals("metric") && find(key).isPresent()) {
                    throw createError(
                            key,
                            "evaluation." + key
                                    + " does not apply, because the model is tested on generated worlds and has no rows to split; remove it");
                }
            }
            return new Protocol(
                    dataset, new SplitStrategy.GeneratedEnvironments(), grouping, splitSeed, selectMetric(dataset));
        }
        if (dataset.getTestRowCount() > 0 && grouping.testRows().length == 0) {
            throw createError(
                    "duplicates",
                    "all " + dataset.getTestRowCount() + " rows of the test file of " + dataset.getName()
                            + " repeat the inputs of a training row, so none can be scored; give data.test other rows, or set"
                            + " evaluation.duplicates to independent if equal rows are separate observations");
        }
        SplitStrategy strategy = selectSplitStrategy(dataset, grouping);
        boolean isRandom = strategy instanceof SplitStrategy.Holdout || strategy instanceof SplitStrategy.Folds;
        if (splitSeed.isPresent() && !isRandom) {
            throw createError("split_seed", "split_seed has no split to pin; add holdout or folds, or remove it");
        }
        if (isRandom) {
            requireEnoughRows(dataset);
            requireEnoughGroups(dataset, grouping, strategy);
        }
        Protocol protocol = new Protocol(dataset, strategy, grouping, splitSeed, selectMetric(dataset));
        if (protocol.split(new RandomStreams(1, 1)).test().length == 0) {
            throw createError(
                    "holdout",
                    dataset.getName() + " has too few " + (grouping.duplicateCount() > 0 ? "distinct " : "")
                            + "rows to hold any out, since each class keeps one to train on;"
                            + " add rows, or set evaluation.on_training_rows");
        }
        return protocol;
    }

    /** Rejects a ranking metric that the test rows leave undefined. Only the split of seed 1 is checked. */
    public void requireDefinedMetric(Protocol protocol) {
        Dataset dataset = protocol.getDataset();
        Metric metric = protocol.metric();
        if (metric == Metric.AUC
                && protocol.getPooling().filter(FoldPooling::hasIncompleteFold).isPresent()) {
            throw createError(
                    "metric",
                    "auc needs every class in each fold, and a fold of " + dataset.getName()
                            + " lacks one. The outputs of"
                            + " different folds' models cannot be pooled; lower folds, or rank by balanced_accuracy or mcc");
        }
        // A default metric is a mean over rows, and so is always defined.
        if (metric == Metric.getDefault(dataset.getTask()) || metric.hasFormula(MetricFormula.Supplied.class)) {
            return;
        }
        int[] rows = protocol.getFoldCount() > 1
                ? IntStream.range(0, dataset.getMainRowCount()).toArray()
                : protocol.split(new RandomStreams(1, 1)).test();
        double[] targets = Arrays.stream(rows)
                .mapToDouble(row -> dataset.getTargets()[row])
                .toArray();
        MetricValues scores = dataset.getTask() == Task.REGRESSION
                ? MetricValues.ofValues(targets, targets)
                : MetricValues.ofClasses(
                        new Matrix(rows.length, dataset.getClasses().size()),
                        Arrays.stream(targets).mapToInt(label -> (int) label).toArray(),
                        dataset.getPositiveClass());
        if (!scores.metrics().containsKey(metric)) {
            throw createError(
                    "metric",
                    metric.getKey() + " is undefined, because the " + rows.length + " test row(s) of "
                            + dataset.getName()
                            + " all have the same target; test on more rows, or rank by "
                            + Metric.getDefault(dataset.getTask()).getKey());
        }
    }

    private SplitStrategy selectSplitStrategy(Dataset dataset, Grouping grouping) {
        if (onTrainingRows) {
            return new SplitStrategy.TrainingRows();
        }
        if (folds.isPresent()) {
            // Leave-one-out leaves equal rows out together, and so has fewer folds than rows.
            boolean mergesFolds = grouping.duplicateCount() > 0 && folds.get() == dataset.getMainRowCount();
            return new SplitStrategy.Folds(mergesFolds ? Math.max(2, grouping.getGroupCount()) : folds.get());
        }
        return holdout.isEmpty() && dataset.getTestRowCount() > 0
                ? new SplitStrategy.TestFile()
                : new SplitStrategy.Holdout(holdout.orElse(DEFAULT_HOLDOUT));
    }

    private Metric selectMetric(Dataset dataset) {
        Metric selected = metric.orElse(Metric.getDefault(dataset.getTask()));
        if (!selected.canRank(dataset.getTask())) {
            throw createError(
                    "metric",
                    "the metric %s does not apply to %s, whose task is %s; use one of %s"
                            .formatted(
                                    selected.getKey(),
                                    dataset.getName(),
                                    dataset.getTask().getKey(),
                                    Arrays.stream(Metric.values())
                                            .filter(candidate -> candidate.canRank(dataset.getTask()))
                                            .map(Metric::getKey)
                                            .collect(Collectors.joining(", "))));
        }
        return selected;
    }

    private void requireEnoughRows(Dataset dataset) {
        int[] groups = dataset.getGroups();
        int groupCount = Arrays.stream(groups).max().orElse(-1) + 1;
        if (groups.length > 0 && groupCount < folds.orElse(2)) {
            throw createError(
                    "group",
                    dataset.getName() + " has " + groupCount + " group(s), but the split needs " + folds.orElse(2)
                            + "; group by another column" + (groupCount > 1 ? ", or lower folds" : ""));
        }
        if (folds.orElse(0) > dataset.getMainRowCount()) {
            throw createError(
                    "folds",
                    dataset.getName() + " has " + dataset.getMainRowCount() + " rows, too few for " + folds.get()
                            + " folds; lower folds");
        }
        int classCount = dataset.getClasses().size();
        int[] sizes = new int[classCount];
        int[] lastGroup = new int[classCount];
        boolean[] spansGroups = new boolean[classCount];
        for (int row = 0; row < dataset.getMainRowCount() && classCount > 0; row++) {
            int label = (int) dataset.getTargets()[row];
            if (sizes[label]++ > 0 && groups.length > 0) {
                spansGroups[label] |= groups[row] != lastGroup[label];
            }
            lastGroup[label] = groups.length > 0 ? groups[row] : 0;
        }
        // With a fold for each row or group (leave-one-out), no fold is meant to hold every class.
        boolean leavesOneOut = folds.orElse(0) == (groups.length > 0 ? groupCount : dataset.getMainRowCount());
        int[] smallestFirst = IntStream.range(0, classCount)
                .boxed()
                .sorted(Comparator.comparingInt(label -> sizes[label]))
                .mapToInt(label -> label)
                .toArray();
        for (int label : smallestFirst) {
            String subject = "class \"" + dataset.getClasses().get(label) + "\" of " + dataset.getName();
            if (folds.isPresent() && sizes[label] < (leavesOneOut ? 2 : folds.get())) {
                throw createError(
                        "folds",
                        subject + " has " + sizes[label] + (sizes[label] == 1 ? " row" : " rows") + ", too few for "
                                + folds.get() + " folds; "
                                + (sizes[label] > 1 ? "lower folds to " + sizes[label] + ", or " : "")
                                + "use holdout");
            }
            if (groups.length > 0 && !spansGroups[label]) {
                throw createError(
                        "group",
                        subject + " lies in one group, so no run could both learn it and be tested on it;"
                                + " group by another column, or remove that class");
            }
        }
    }

    private void requireEnoughGroups(Dataset dataset, Grouping grouping, SplitStrategy strategy) {
        int required = strategy instanceof SplitStrategy.Folds(int count) ? count : 2;
        if (grouping.duplicateCount() > 0 && grouping.getGroupCount() < required) {
            throw createError(
                    "duplicates",
                    dataset.getName() + " has " + grouping.getGroupCount()
                            + " group(s) when equal rows stay on one side, but the split needs "
                            + required + "; " + (grouping.getGroupCount() > 1 ? "lower folds, or " : "")
                            + "set evaluation.duplicates to independent if equal rows are separate observations");
        }
    }

    private Optional<ConfigNode> find(String key) {
        return section.flatMap(value -> value.find(key));
    }

    private <T> Optional<T> parseKey(String key, ValueType<T> type) {
        return find(key).map(value -> value.parseAs(type));
    }

    private InputException createError(String key, String problem) {
        return find(key)
                .or(() -> section)
                .map(node -> node.createError(problem))
                .orElseGet(() -> new InputException(problem));
    }
}
