package org.plastigrid.kernel;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Prototypes in a {@link KernelMemory}, one per lane, with nearest-neighbour search and updates. A squared distance is one
 * chain of fused multiply-adds in input order, and the lower index wins a tie, so no result depends on the vector width.
 */
public final class NearestPrototypeSearch {
    /** A weight that decays toward 0 would otherwise become subnormal, and CPUs are slow on subnormal numbers. */
    private static final double MIN_WEIGHT_MAGNITUDE = 1e-18;

    private static final Variable WEIGHT = new Variable("weight");
    private static final Variable FINITE_CHECK = new Variable("finiteCheck");

    /** The check stays 0 unless a weight is infinite or NaN, whose product with 0 is NaN. */
    private static final Formula FLUSH_AND_CHECK = Formula.builder()
            .declare(AccessPattern.VECTOR_PER_STEP, WEIGHT)
            .declare(AccessPattern.VECTOR_PER_ROW, FINITE_CHECK)
            .assign(WEIGHT, WEIGHT.abs().ifLess(Expr.of(MIN_WEIGHT_MAGNITUDE), Expr.of(0), WEIGHT))
            .assign(FINITE_CHECK, WEIGHT.fma(Expr.of(0), FINITE_CHECK))
            .build();

    private final KernelMemory memory;
    private final int prototypeCount;
    private final int inputCount;
    private final int tileSize;
    private final int paddedCount;
    /** The weights are laid out as [tile][input][prototype within the tile]. */
    private final int weightsOffset;

    private final int[] prototypeOffsets;
    private final int distancesOffset;
    private final int ratesOffset;
    private final int rowOffset;
    private final int previousRowOffset;
    private final int resultOffset;
    private final int finiteCheckOffset;
    private final int initialSumsOffset;
    private final Kernel[] distanceKernels;
    private final Kernel argMin;
    // Bound on first use, so that prediction does not compile them.
    private Kernel[] updateKernels = {};
    private @Nullable Kernel flushKernel;

    private boolean isReversed;
    private int nearestIndex;

    /** @param weights {@code prototypeCount} rows of {@code inputCount} floats, both above 0 */
    public NearestPrototypeSearch(KernelMemory memory, float[] weights, int prototypeCount, int inputCount) {
        this.memory = memory;
        this.prototypeCount = prototypeCount;
        this.inputCount = inputCount;
        tileSize = DistanceTile.chooseVectorCount(Math.ceilDiv(prototypeCount, LANE_COUNT)) * LANE_COUNT;
        paddedCount = Math.ceilDiv(prototypeCount, tileSize) * tileSize;
        weightsOffset = memory.allocate(Math.multiplyExact(paddedCount, inputCount));
        prototypeOffsets = new int[prototypeCount];
        Arrays.setAll(
                prototypeOffsets,
                prototype -> weightsOffset + prototype / tileSize * tileSize * inputCount + prototype % tileSize);
        distancesOffset = memory.allocate(paddedCount);
        ratesOffset = memory.allocate(paddedCount);
        initialSumsOffset = memory.allocate(paddedCount);
        int indexesOffset = memory.allocate(paddedCount);
        rowOffset = memory.allocate(inputCount);
        previousRowOffset = memory.allocate(inputCount);
        resultOffset = memory.allocate(1);
        finiteCheckOffset = memory.allocate(LANE_COUNT);
        memory.fill(initialSumsOffset + prototypeCount, paddedCount - prototypeCount, Float.POSITIVE_INFINITY);
        memory.fill(indexesOffset + prototypeCount, paddedCount - prototypeCount, prototypeCount - 1f);
        float[] array = memory.getArray();
        for (int prototype = 0; prototype < prototypeCount; prototype++) {
            array[indexesOffset + prototype] = prototype;
            for (int input = 0, offset = prototypeOffsets[prototype]; input < inputCount; input++, offset += tileSize) {
                array[offset] = weights[prototype * inputCount + input];
            }
        }
        distanceKernels = bindTiles(false);
        argMin =
                ArgMinKernel.bind(distancesOffset, indexesOffset, CpuFeatures.padToLanes(prototypeCount), resultOffset);
    }

    private Kernel[] bindTiles(boolean updatesWeights) {
        DistanceTile tile = new DistanceTile(tileSize / LANE_COUNT, updatesWeights);
        Kernel[] kernels = new Kernel[paddedCount / tileSize];
        for (int first = 0; first < paddedCount; first += tileSize) {
            kernels[first / tileSize] = DistanceTile.newBinder()
                    .set(DistanceTile.WEIGHT_OFFSET, weightsOffset + first * inputCount)
                    .set(DistanceTile.INPUT_COUNT, inputCount)
                    .set(DistanceTile.ROW_OFFSET, rowOffset)
                    .set(DistanceTile.INITIAL_SUM_OFFSET, initialSumsOffset + first)
                    .set(DistanceTile.DISTANCE_OFFSET, distancesOffset + first)
                    .set(DistanceTile.PREVIOUS_ROW_OFFSET, previousRowOffset)
                    .set(DistanceTile.RATE_OFFSET, ratesOffset + first)
                    .bind(tile, tile::writeLoop);
        }
        return kernels;
    }

    public int getPrototypeCount() {
        return prototypeCount;
    }

    /** Where each search stores a squared distance for each prototype. */
    public int getDistancesOffset() {
        return distancesOffset;
    }

    /** Where {@link #updateAndFindNearest} reads a rate for each prototype. */
    public int getRatesOffset() {
        return ratesOffset;
    }

    /** Makes row {@code rowIndex} of {@code rows} the target that prototypes move toward. Every search does this too. */
    public void setTargetRow(float[] rows, int rowIndex) {
        memory.copyFrom(rows, rowIndex * inputCount, rowOffset, inputCount);
    }

    /** Stores the squared distances from row {@code rowIndex} of {@code rows} at {@link #getDistancesOffset}. */
    public void computeDistances(float[] rows, int rowIndex) {
        runTiles(rows, rowIndex, 0, 0);
    }

    /** Returns the index of the prototype that is nearest to row {@code rowIndex} of {@code rows}. */
    public int findNearest(float[] rows, int rowIndex) {
        computeDistances(rows, rowIndex);
        return findMinDistance();
    }

    /** Returns the nearest prototype after the one returned last, whose distance it overwrites with NaN. */
    public int findNextNearest() {
        memory.set(distancesOffset + nearestIndex, Float.NaN);
        return findMinDistance();
    }

    public float getSquaredDistance(int prototype) {
        return memory.get(distancesOffset + prototype);
    }

    /** Moves a prototype by the fraction {@code stepSize} of the way to the target row; away from it if negative. */
    public void movePrototype(int prototype, float stepSize) {
        float[] array = memory.getArray();
        for (int input = 0, offset = prototypeOffsets[prototype]; input < inputCount; input++, offset += tileSize) {
            array[offset] = Math.fma(stepSize, array[rowOffset + input] - array[offset], array[offset]);
        }
    }

    /**
     * Moves every prototype toward the target row by its {@linkplain #getRatesOffset rate}, and finds the nearest to row
     * {@code rowIndex} in the same pass over memory. Rates must be 0 outside {@code from} (inclusive) to {@code to}.
     */
    public int updateAndFindNearest(int from, int to, float[] rows, int rowIndex) {
        if (updateKernels.length == 0) {
            updateKernels = bindTiles(true);
        }
        memory.copyWithin(rowOffset, previousRowOffset, inputCount);
        runTiles(rows, rowIndex, from / tileSize, (to + tileSize - 1) / tileSize);
        return findMinDistance();
    }

    private void runTiles(float[] rows, int rowIndex, int fromUpdatedTile, int toUpdatedTile) {
        float[] array = memory.getArray();
        setTargetRow(rows, rowIndex);
        // Alternating the direction starts each pass with the tiles that are still in the L1 cache.
        isReversed = !isReversed;
        for (int index = 0; index < distanceKernels.length; index++) {
            int tile = isReversed ? distanceKernels.length - 1 - index : index;
            (tile >= fromUpdatedTile && tile < toUpdatedTile ? updateKernels : distanceKernels)[tile].run(array);
        }
    }

    private int findMinDistance() {
        float[] array = memory.getArray();
        argMin.run(array);
        nearestIndex = (int) array[resultOffset];
        return nearestIndex;
    }

    /** Sets weights of negligible magnitude to 0. The same pass checks them for {@link #areWeightsFinite}. */
    public void flushTinyWeights() {
        if (flushKernel == null) {
            flushKernel = FLUSH_AND_CHECK.bind(
                    1,
                    paddedCount * inputCount / LANE_COUNT,
                    WEIGHT.bindTo(new Operand(weightsOffset, 0)),
                    FINITE_CHECK.bindTo(new Operand(finiteCheckOffset, 0)));
        }
        flushKernel.run(memory.getArray());
    }

    /** Whether all weights were finite at every call of {@link #flushTinyWeights}. */
    public boolean areWeightsFinite() {
        boolean isFinite = true;
        for (int lane = 0; lane < LANE_COUNT; lane++) {
            isFinite &= memory.get(finiteCheckOffset + lane) == 0;
        }
        return isFinite;
    }

    /** Returns the weights in row-major order, with a row for each prototype. */
    public float[] copyWeights() {
        float[] array = memory.getArray();
        float[] weights = new float[prototypeCount * inputCount];
        for (int prototype = 0; prototype < prototypeCount; prototype++) {
            for (int input = 0, offset = prototypeOffsets[prototype]; input < inputCount; input++, offset += tileSize) {
                weights[prototype * inputCount + input] = array[offset];
            }
        }
        return weights;
    }
}
