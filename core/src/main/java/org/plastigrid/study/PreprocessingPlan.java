package org.plastigrid.study;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Table;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.preprocess.InputOptions;
import org.plastigrid.preprocess.InputParameters;
import org.plastigrid.preprocess.PreprocessingOptions;
import org.plastigrid.preprocess.PreprocessingParameters;
import org.plastigrid.preprocess.features.FeatureExtractor;
import org.plastigrid.study.PreprocessingTask.Extraction;
import org.plastigrid.study.PreprocessingTask.Reduction;
import org.plastigrid.training.FeatureTable;
import org.plastigrid.training.PreprocessingCache;

/**
 * The preprocessing that an experiment's pending runs share: first feature extraction, then each split's dimension
 * reduction. It lists only as many reductions as a {@link PreprocessingCache} can hold; runners compute the others.
 */
public record PreprocessingPlan(List<Extraction> extractions, List<Reduction> reductions) {
    private static final int MAX_REDUCTION_COUNT = 50_000;
    private static final long MAX_PROJECTION_BYTES = PreprocessingCache.MAX_REDUCTION_BYTES / 2;
    private static final int KEY_BYTES = 1_000;

    /** The keys that {@link PreprocessingOptions#of} reads. */
    private static final Set<String> PREPROCESSING_KEYS = Stream.of(
                    InputParameters.ALL,
                    PreprocessingParameters.ALL,
                    List.<Parameter<?>>of(PreprocessingParameters.TARGET_SCALING, PreprocessingParameters.VALIDATION))
            .flatMap(List::stream)
            .map(Parameter::getName)
            .collect(Collectors.toUnmodifiableSet());

    /**
     * Lists the tasks for the pending runs of {@code experiment}.
     *
     * @param nextPending maps a run index to the first pending index at or after it
     */
    public static PreprocessingPlan of(Experiment experiment, LongUnaryOperator nextPending) {
        Builder builder = new Builder(experiment, nextPending);
        long blockOffset = 0;
        for (Block block : experiment.grid().getBlocks()) {
            if (InputParameters.ALL.stream().anyMatch(key -> block.axes().containsKey(key.getName()))) {
                builder.addBlock(block, blockOffset);
            }
            blockOffset += block.size();
        }
        return new PreprocessingPlan(List.copyOf(builder.extractions), List.copyOf(builder.reductions));
    }

    private static final class Builder {
        private final Experiment experiment;
        private final LongUnaryOperator nextPending;
        private final List<Extraction> extractions = new ArrayList<>();
        private final List<Reduction> reductions = new ArrayList<>();
        private final Set<FeatureExtractor> extractors = new HashSet<>();
        private final Map<PreprocessingOptions, Set<Integer>> runOffsetsByOptions = new HashMap<>();
        private long projectionBytes;

        Builder(Experiment experiment, LongUnaryOperator nextPending) {
            this.experiment = experiment;
            this.nextPending = nextPending;
        }

        /** Decodes one configuration for each group of consecutive ones with equal preprocessing, since grids are huge. */
        void addBlock(Block block, long blockOffset) {
            long groupSize = 1;
            for (Map.Entry<String, Axis> axis : block.axes().entrySet()) {
                boolean variesOptions = axis.getValue().size() > 1 && PREPROCESSING_KEYS.contains(axis.getKey());
                groupSize = variesOptions ? 1 : groupSize * axis.getValue().size();
            }
            long blockEnd = experiment.getFirstRunIndex(blockOffset + block.size());
            for (long runIndex = nextPending.applyAsLong(experiment.getFirstRunIndex(blockOffset));
                    runIndex < blockEnd; ) {
                long indexInBlock = experiment.getConfigurationIndex(runIndex) - blockOffset;
                long groupEnd = experiment.getFirstRunIndex(blockOffset + (indexInBlock / groupSize + 1) * groupSize);
                PreprocessingOptions options = PreprocessingOptions.of(block.get(indexInBlock));
                Optional<FeatureExtractor> extractor = options.inputOptions().featureExtractor();
                if (extractor.isPresent() && extractors.add(extractor.get())) {
                    addExtractions(extractor.get(), runIndex);
                }
                if (options.inputOptions().hasReduction() && hasCapacity()) {
                    addReductions(options, runIndex, groupEnd);
                }
                runIndex = nextPending.applyAsLong(groupEnd);
            }
        }

        private void addExtractions(FeatureExtractor extractor, long runIndex) {
            Table inputs = experiment.getDataset().getInputs();
            int blockRowCount = FeatureTable.getBlockRowCount(inputs, extractor);
            long rowBytes = Double.BYTES
                    * (1L + extractor.getFeatureCount(inputs.columns().size()));
            for (int firstRow = 0; firstRow < inputs.rows(); firstRow += blockRowCount) {
                int rowCount = Math.min(blockRowCount, inputs.rows() - firstRow);
                extractions.add(new Extraction(runIndex, firstRow, rowCount, rowCount * rowBytes));
            }
        }

        /** Adds a task for each new split among the pending runs from {@code from} to before {@code to}. */
        private void addReductions(PreprocessingOptions options, long from, long to) {
            InputOptions inputs = options.inputOptions();
            DatasetShape shape = experiment.protocol().getShape();
            long bytesPerProjection = inputs.hasComponents()
                    ? (2L + inputs.getCandidateCount(shape)) * inputs.getEncodedCount(shape) * Double.BYTES
                    : 0;
            long resultBytes = KEY_BYTES + bytesPerProjection + 2L * Double.BYTES * inputs.maxSelectedCount();
            Set<Integer> runOffsets = runOffsetsByOptions.computeIfAbsent(options, _ -> new HashSet<>());
            for (long runIndex = from;
                    runIndex < to && runOffsets.size() < experiment.runsPerConfiguration() && hasCapacity();
                    runIndex = nextPending.applyAsLong(runIndex + 1)) {
                if (runOffsets.add(experiment.getRunOffset(runIndex))) {
                    reductions.add(new Reduction(runIndex, resultBytes));
                    projectionBytes += bytesPerProjection;
                }
            }
        }

        private boolean hasCapacity() {
            return reductions.size() < MAX_REDUCTION_COUNT && projectionBytes < MAX_PROJECTION_BYTES;
        }
    }
}
