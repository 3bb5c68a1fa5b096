package org.plastigrid.study;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.plastigrid.data.Column;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Table;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.model.MemoryFootprint;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.preprocess.InputOptions;
import org.plastigrid.preprocess.features.FeatureExtractor;
import org.plastigrid.preprocess.features.FeatureParameters;
import org.plastigrid.training.ForwardSelection;
import org.plastigrid.training.PreparedSplit;
import org.plastigrid.training.PreprocessingCache;

/** Estimates the heap that an experiment needs, in bytes, from its dimensions alone. No result depends on it. */
public final class MemoryEstimate {
    /** Row indexes, targets, labels and weights. */
    private static final int BYTES_PER_ROW = 32;
    /** The column's object, name and map entry. */
    private static final int BYTES_PER_COLUMN = 160;

    private static final int MAX_SAMPLED_LEVEL_COUNT = 256;

    private final Experiment experiment;
    private final DatasetShape shape;
    private final long testRowCount;
    private final long runRowCount;
    private final long featureCount;
    private final boolean hasReductions;

    public MemoryEstimate(Experiment experiment) {
        this.experiment = experiment;
        Protocol protocol = experiment.protocol();
        shape = protocol.getShape();
        testRowCount = Math.round(protocol.getTestToTrainRatio() * shape.trainingRowCount());
        runRowCount = shape.trainingRowCount() + testRowCount + protocol.getExternalRows().length;
        featureCount = findExtractors(experiment.grid()).stream()
                .mapToLong(extractor -> extractor.getFeatureCount(shape.inputCount()))
                .sum();
        hasReductions =
                findMaximum(configuration -> InputOptions.of(configuration).hasReduction() ? 1 : 0) > 0;
    }

    private static Set<FeatureExtractor> findExtractors(Grid grid) {
        Set<FeatureExtractor> extractors = new HashSet<>();
        for (Block block : grid.getBlocks()) {
            SequencedMap<String, Axis> axes = new LinkedHashMap<>();
            FeatureParameters.ALL.forEach(key -> axes.put(key.getName(), block.getAxis(key.getName())));
            Block featureBlock = new Block(axes);
            for (long index = 0; index < featureBlock.size(); index++) {
                FeatureExtractor.of(featureBlock.get(index)).ifPresent(extractors::add);
            }
        }
        return extractors;
    }

    /**
     * Estimates what all threads share: the data set and its {@link PreprocessingCache}.
     *
     * @param regionBytes G1's region size; an array of more than half a region takes whole regions
     */
    public long estimateSharedBytes(long regionBytes) {
        Table table = experiment.getDataset().getInputs();
        long numberColumnBytes = BYTES_PER_COLUMN + roundToRegions((long) Double.BYTES * table.rows(), regionBytes);
        long bytes = (long) BYTES_PER_ROW * table.rows() + featureCount * numberColumnBytes;
        for (Column column : table.columns()) {
            bytes += switch (column) {
                case Column.Numeric _ -> numberColumnBytes;
                case Column.Categorical _ ->
                    BYTES_PER_COLUMN + roundToRegions((long) Integer.BYTES * table.rows(), regionBytes);
                case Column.Images images ->
                    images.images().stream()
                            .mapToLong(image -> BYTES_PER_COLUMN + (long) Character.BYTES * image.pixels().length)
                            .sum();
            };
        }
        return bytes + (hasReductions ? PreprocessingCache.MAX_REDUCTION_BYTES : 0);
    }

    private static long roundToRegions(long bytes, long regionBytes) {
        return bytes > regionBytes / 2 ? Math.ceilDiv(bytes, regionBytes) * regionBytes : bytes;
    }

    /** Estimates what a finished {@link Replay} retains: its prepared rows, its preprocessing and its model. */
    public long estimateReplayBytes(Configuration configuration) {
        InputOptions inputs = InputOptions.of(configuration);
        long componentCount = inputs.hasComponents() ? inputs.getCandidateCount(shape) : 0;
        return runRowCount
                        * (BYTES_PER_ROW
                                + (long) Float.BYTES
                                        * inputs.computeModelShape(shape).inputCount())
                + inputs.getEncodedCount(shape) * (PreparedSplit.BYTES_PER_ENCODING + Double.BYTES * componentCount)
                + estimateFootprint(configuration).bytesPerRun();
    }

    /** Estimates the peak of one thread that prepares, trains and scores runs with a {@link Runner} without a cache. */
    public long estimateRunBytes(Configuration configuration) {
        InputOptions inputs = InputOptions.of(configuration);
        long classCount = shape.classCount();
        long scoringBytes = runRowCount * (BYTES_PER_ROW + Float.BYTES * classCount) + 12 * classCount * classCount;
        long columnBytes =
                inputs.featureExtractor().isPresent() ? (long) BYTES_PER_COLUMN * inputs.getEncodedCount(shape) : 0;
        return estimateReplayBytes(configuration)
                + Math.max(estimateReductionBytes(inputs), scoringBytes)
                + columnBytes
                + estimateFootprint(configuration).workingBytes()
                + Runner.MIN_MODEL_BYTES
                + KernelMemory.ALIGNED_BYTES;
    }

    private long estimateReductionBytes(InputOptions inputs) {
        if (!inputs.hasReduction()) {
            return 0;
        }
        long bytes = runRowCount * Float.BYTES * inputs.getEncodedCount(shape);
        if (inputs.hasComponents()) {
            // The eigendecomposition holds about five square matrices.
            long order = Math.min(inputs.getEncodedCount(shape), shape.trainingRowCount());
            bytes += 5 * Double.BYTES * order * order;
        }
        if (inputs.maxSelectedCount() > 0) {
            bytes += ForwardSelection.estimateBytes(shape, inputs.getCandidateCount(shape), inputs.maxSelectedCount());
        }
        return bytes;
    }

    private MemoryFootprint estimateFootprint(Configuration configuration) {
        return ModelFamilies.of(configuration)
                .estimateFootprint(configuration, InputOptions.of(configuration).computeModelShape(shape));
    }

    /** Estimates the test predictions of all folds of one seed. */
    public long estimatePredictionBytes() {
        return testRowCount
                * experiment.protocol().getFoldCount()
                * (Integer.BYTES + 2L * Double.BYTES + (long) Float.BYTES * Math.max(1, shape.classCount()));
    }

    public Experiment getExperiment() {
        return experiment;
    }

    /**
     * Returns the maximum of {@code size} over the grid. A block is a Cartesian product, and sizes are monotonic in each key, so one pass of
     * coordinate ascent finds it without listing the configurations.
     */
    public long findMaximum(ToLongFunction<Configuration> size) {
        return experiment.grid().getBlocks().stream()
                .mapToLong(block -> findMaximum(block, size))
                .max()
                .orElse(0);
    }

    private static long findMaximum(Block block, ToLongFunction<Configuration> size) {
        ModelFamily family = ModelFamilies.of(block.get(0));
        long maximum = size.applyAsLong(block.get(0));
        long bestIndex = 0;
        long stride = block.size();
        for (Map.Entry<String, Axis> axis : block.axes().entrySet()) {
            long lastLevel = axis.getValue().size() - 1L;
            stride /= lastLevel + 1;
            long sampleCount =
                    family.isBatchableAcross(axis.getKey()) ? 0 : Math.min(lastLevel, MAX_SAMPLED_LEVEL_COUNT);
            long firstIndex = bestIndex;
            for (long sample = 1; sample <= sampleCount; sample++) {
                long index = firstIndex + lastLevel * sample / sampleCount * stride;
                long value = size.applyAsLong(block.get(index));
                if (value > maximum) {
                    maximum = value;
                    bestIndex = index;
                }
            }
        }
        return maximum;
    }
}
