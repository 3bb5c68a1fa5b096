package org.plastigrid.study;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.input.InputException;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.preprocess.InputParameters;
import org.plastigrid.preprocess.PreprocessingFitter;
import org.plastigrid.preprocess.PreprocessingParameters;

/**
 * Rejects a study that would fail during training, or end with no score. A stored study is not validated, since its
 * result directory must remain readable.
 */
final class PlanValidator {
    /** Splits are not enumerated if the expected number of failing ones is below this. */
    private static final double NEGLIGIBLE_COUNT = 1e-9;

    private PlanValidator() {}

    static void requireTrainable(Plan plan) {
        String location = plan.study().getGrids().getFirst().getLocation();
        for (int index = 0; index < plan.experiments().size(); index++) {
            Experiment experiment = plan.experiments().get(index);
            plan.study().getDatasetEntries().get(index).evaluation().requireDefinedMetric(experiment.protocol());
            requireFamilyWithMetric(experiment, location);
            requireTrainingRows(experiment, location);
        }
    }

    private static void requireFamilyWithMetric(Experiment experiment, String location) {
        Metric metric = experiment.protocol().metric();
        List<String> familyNames = ModelFamilies.getAll().stream()
                .filter(family -> family.getSpecificMetrics().contains(metric))
                .map(ModelFamily::getName)
                .toList();
        Set<Optional<?>> models = experiment.grid().getLevels(ModelFamilies.MODEL);
        if (!familyNames.isEmpty() && familyNames.stream().map(Optional::of).noneMatch(models::contains)) {
            throw new InputException(
                    location,
                    "no model of the grid has the metric %s; add model %s, or set evaluation.metric to another metric"
                            .formatted(metric.getKey(), String.join(" or ", familyNames)));
        }
    }

    private static void requireTrainingRows(Experiment experiment, String location) {
        String name = experiment.getDataset().getName();
        boolean dropsRows =
                experiment.grid().getLevels(PreprocessingParameters.MISSING).contains(Optional.of("drop"));
        boolean selectsInputs =
                experiment.grid().getLevels(InputParameters.SELECT).contains(Optional.of("sfs"));
        if (!dropsRows && !selectsInputs) {
            return;
        }
        boolean[] complete = PreprocessingFitter.findCompleteRows(experiment.getDataset());
        IntPredicate isUsable = row -> !dropsRows || complete[row];
        Optional<RandomStreams> emptySplit =
                dropsRows ? findSplitWithFewerUnits(experiment, isUsable, 1) : Optional.empty();
        if (emptySplit.isPresent()) {
            throw new InputException(
                    location,
                    ("\"missing: drop\" keeps %d of the %d rows of %s, and leaves seed %d, fold %d no training rows; use"
                                    + " \"missing: impute\", or list the columns with many missing cells under data.ignore")
                            .formatted(
                                    IntStream.range(0, complete.length)
                                            .filter(isUsable)
                                            .count(),
                                    complete.length,
                                    name,
                                    emptySplit.get().seed(),
                                    emptySplit.get().fold()));
        }
        Optional<RandomStreams> singleUnitSplit =
                selectsInputs ? findSplitWithFewerUnits(experiment, isUsable, 2) : Optional.empty();
        if (singleUnitSplit.isPresent()) {
            throw new InputException(
                    location,
                    ("select sfs has no validation rows, because seed %d, fold %d of %s trains on one row or one group;"
                                    + " reduce the test fraction under evaluation, or remove select")
                            .formatted(
                                    singleUnitSplit.get().seed(),
                                    singleUnitSplit.get().fold(),
                                    name));
        }
    }

    /** Finds the first split whose usable training rows lie in fewer than {@code minCount} units: groups, or else rows. */
    private static Optional<RandomStreams> findSplitWithFewerUnits(
            Experiment experiment, IntPredicate isUsable, int minCount) {
        Protocol protocol = experiment.protocol();
        long unitCount = countUnits(
                protocol,
                IntStream.range(0, protocol.getDataset().getMainRowCount()).filter(isUsable));
        // Groups of unequal size are tested with unequal probabilities, so the bound is conservative.
        double testProbability = Math.sqrt(protocol.getTestToTrainRatio() / (1 + protocol.getTestToTrainRatio()));
        if (experiment.runsPerConfiguration() * Math.pow(testProbability, (double) unitCount - minCount)
                < NEGLIGIBLE_COUNT) {
            return Optional.empty();
        }
        for (int seedIndex = 0; seedIndex < experiment.seeds().getCount(); seedIndex++) {
            for (int fold = 1; fold <= protocol.getFoldCount(); fold++) {
                RandomStreams randomStreams =
                        new RandomStreams(experiment.seeds().get(seedIndex), fold);
                if (countUnits(
                                protocol,
                                Arrays.stream(protocol.split(randomStreams).training())
                                        .filter(isUsable))
                        < minCount) {
                    return Optional.of(randomStreams);
                }
            }
        }
        return Optional.empty();
    }

    private static long countUnits(Protocol protocol, IntStream rows) {
        int[] groups = protocol.getGroups();
        return groups.length == 0
                ? rows.count()
                : rows.map(row -> groups[row]).distinct().count();
    }
}
