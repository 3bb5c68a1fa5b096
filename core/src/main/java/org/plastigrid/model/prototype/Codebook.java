package org.plastigrid.model.prototype;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Matrix;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.evaluation.MetricValues;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.kernel.NearestPrototypeSearch;
import org.plastigrid.model.CodebookModel;
import org.plastigrid.model.Lattice;

/**
 * A trained competitive layer, SOM or LVQ classifier, which assigns each row to the unit with the nearest prototype.
 *
 * @param prototypes a row for each unit
 * @param outputs a row for each unit: its class fractions or its mean target; no columns for unlabelled data
 * @param lattice null unless this is a SOM
 * @param scoresByDistance whether each unit has one class, and a class is scored by the distance to its nearest unit
 */
public record Codebook(
        Matrix prototypes, Matrix outputs, @Nullable Lattice lattice, boolean scoresByDistance)
        implements CodebookModel {

    public static final int MAX_UNIT_COUNT = 100_000;
    public static final int MAX_WEIGHT_COUNT = 5_000_000;

    static final String PROTOTYPES = "prototypes";
    static final String OUTPUTS = "outputs";

    @Override
    public int getUnitCount() {
        return prototypes.rows();
    }

    @Override
    public int getLabel(int unit) {
        return MetricValues.predictClass(outputs, unit);
    }

    static BestMatchingUnits findBestMatchingUnits(NearestPrototypeSearch search, Matrix inputs) {
        int[] units = new int[inputs.rows()];
        float[] distances = new float[inputs.rows()];
        for (int row = 0; row < units.length; row++) {
            units[row] = search.findNearest(inputs.values(), row);
            distances[row] = (float) Math.sqrt(search.getSquaredDistance(units[row]));
        }
        return new BestMatchingUnits(units, distances);
    }

    @Override
    public BestMatchingUnits findBestMatchingUnits(Matrix inputs) {
        return findBestMatchingUnits(createSearch(), inputs);
    }

    @Override
    public Matrix predict(Matrix inputs) {
        if (scoresByDistance) {
            return scoreByDistance(inputs);
        }
        int[] units = findBestMatchingUnits(inputs).units();
        if (outputs.columns() > 0) {
            return PrototypeInitializers.selectRows(outputs, units);
        }
        Matrix unitIndexes = new Matrix(units.length, 1);
        for (int row = 0; row < units.length; row++) {
            unitIndexes.set(row, 0, units[row]);
        }
        return unitIndexes;
    }

    /** Returns a copy in which each unit that fails {@code hasOutputs} has the outputs of the nearest that passes. */
    public Codebook fillMissingOutputs(IntPredicate hasOutputs) {
        int[] unitsWithOutputs =
                IntStream.range(0, getUnitCount()).filter(hasOutputs).toArray();
        NearestPrototypeSearch search = createSearch(
                KernelMemory.createSmall(), PrototypeInitializers.selectRows(prototypes, unitsWithOutputs));
        int[] outputRows = IntStream.range(0, getUnitCount())
                .map(unit ->
                        hasOutputs.test(unit) ? unit : unitsWithOutputs[search.findNearest(prototypes.values(), unit)])
                .toArray();
        return new Codebook(
                prototypes, PrototypeInitializers.selectRows(outputs, outputRows), lattice, scoresByDistance);
    }

    /** Scores sum to 1 and are inversely proportional to each class's minimum squared distance, for the ROC curve. */
    private Matrix scoreByDistance(Matrix inputs) {
        Matrix scores = new Matrix(inputs.rows(), outputs.columns());
        NearestPrototypeSearch search = createSearch();
        int[] labels = new int[getUnitCount()];
        Arrays.setAll(labels, this::getLabel);
        int[] minDistanceBits = new int[scores.columns()];
        float[] distanceRatios = new float[scores.columns()];
        for (int row = 0; row < inputs.rows(); row++) {
            int winner = search.findNearest(inputs.values(), row);
            Arrays.fill(minDistanceBits, Float.floatToRawIntBits(Float.POSITIVE_INFINITY));
            // A class's units are usually consecutive, so their minimum can stay in a register.
            for (int unit = 0; unit < labels.length; ) {
                int label = labels[unit];
                int bits = minDistanceBits[label];
                do {
                    bits = Math.min(bits, Float.floatToRawIntBits(search.getSquaredDistance(unit++)));
                } while (unit < labels.length && labels[unit] == label);
                minDistanceBits[label] = bits;
            }
            float minDistance = search.getSquaredDistance(winner);
            float sum = 0;
            for (int label = 0; label < distanceRatios.length; label++) {
                distanceRatios[label] =
                        minDistanceBits[label] == 0 ? 1 : minDistance / Float.intBitsToFloat(minDistanceBits[label]);
                sum += distanceRatios[label];
            }
            float maxScore = 1 / sum;
            for (int label = 0; label < distanceRatios.length; label++) {
                float score = distanceRatios[label] * maxScore;
                // The winner's class must score strictly highest, even in a tie.
                scores.set(row, label, score < maxScore ? score : Math.nextDown(maxScore));
            }
            scores.set(row, labels[winner], maxScore);
        }
        return scores;
    }

    /**
     * The quantization error is the mean Euclidean distance to the winner. A SOM adds the topographic error: the
     * fraction of rows whose two nearest units are not neighbours.
     */
    @Override
    public Map<Metric, Double> computeMetrics(Matrix inputs) {
        NearestPrototypeSearch search = createSearch();
        double distanceSum = 0;
        int topographicErrorCount = 0;
        for (int row = 0; row < inputs.rows(); row++) {
            int winner = search.findNearest(inputs.values(), row);
            distanceSum += Math.sqrt(search.getSquaredDistance(winner));
            topographicErrorCount += lattice == null || lattice.areNeighbours(winner, search.findNextNearest()) ? 0 : 1;
        }
        Map<Metric, Double> errors = new EnumMap<>(Metric.class);
        MetricValues.putIfDefined(errors, Metric.QUANTIZATION_ERROR, distanceSum / inputs.rows());
        if (lattice != null) {
            MetricValues.putIfDefined(errors, Metric.TOPOGRAPHIC_ERROR, (double) topographicErrorCount / inputs.rows());
        }
        return errors;
    }

    @Override
    public double computeDistance(int unit, int other) {
        double sum = 0;
        for (int input = 0; input < prototypes.columns(); input++) {
            double difference = (double) prototypes.get(unit, input) - prototypes.get(other, input);
            sum += difference * difference;
        }
        return Math.sqrt(sum);
    }

    @Override
    public double[] computeUMatrix() {
        Lattice map = Objects.requireNonNull(lattice, "a U-matrix requires a lattice");
        double[] meanDistances = new double[getUnitCount()];
        for (int unit = 0; unit < meanDistances.length; unit++) {
            int[] neighbours = map.findNeighbours(unit);
            for (int neighbour : neighbours) {
                meanDistances[unit] += computeDistance(unit, neighbour) / neighbours.length;
            }
        }
        return meanDistances;
    }

    @Override
    public Map<String, Matrix> getArrays() {
        Map<String, Matrix> arrays = new LinkedHashMap<>();
        arrays.put(PROTOTYPES, prototypes);
        if (outputs.columns() > 0) {
            arrays.put(OUTPUTS, outputs);
        }
        return arrays;
    }

    private NearestPrototypeSearch createSearch() {
        return createSearch(KernelMemory.createSmall(), prototypes);
    }

    public static NearestPrototypeSearch createSearch(KernelMemory memory, Matrix points) {
        return new NearestPrototypeSearch(memory, points.values(), points.rows(), points.columns());
    }
}
