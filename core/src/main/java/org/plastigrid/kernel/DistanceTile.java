package org.plastigrid.kernel;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

/**
 * Squared distances from one row to a few vectors of prototypes, whose sums stay in registers.
 *
 * @param updatesWeights whether each prototype first moves toward the previous row, by its own rate
 */
record DistanceTile(int vectorCount, boolean updatesWeights) {
    private static final KernelSignature SIGNATURE = new KernelSignature("DistanceTile");
    static final IntArgument WEIGHT_OFFSET = SIGNATURE.declareInt("weightOffset");
    static final IntArgument INPUT_COUNT = SIGNATURE.declareInt("inputCount");
    private static final IntArgument INPUT_INCREMENT = SIGNATURE.declareInt("inputIncrement");
    static final IntArgument ROW_OFFSET = SIGNATURE.declareInt("rowOffset");
    /** Each sum starts at 0, or at infinity in a padding lane. */
    static final IntArgument INITIAL_SUM_OFFSET = SIGNATURE.declareInt("initialSumOffset");

    static final IntArgument DISTANCE_OFFSET = SIGNATURE.declareInt("distanceOffset");
    static final IntArgument PREVIOUS_ROW_OFFSET = SIGNATURE.declareInt("previousRowOffset");
    static final IntArgument RATE_OFFSET = SIGNATURE.declareInt("rateOffset");

    /** Each vector needs registers for its sum, weight, rate and difference. */
    private static final int MAX_VECTOR_COUNT = CpuFeatures.REGISTER_COUNT / 4;

    /** Returns the tile size with the least padding, among those large enough to saturate the CPU. */
    static int chooseVectorCount(int totalVectorCount) {
        int best = Math.min(totalVectorCount, MAX_VECTOR_COUNT);
        for (int size = best - 1; size > MAX_VECTOR_COUNT / 2; size--) {
            best = Math.floorMod(-totalVectorCount, size) < Math.floorMod(-totalVectorCount, best) ? size : best;
        }
        return best;
    }

    /** Returns a binder for this class's non-private arguments. */
    static KernelSignature.Binder newBinder() {
        return SIGNATURE.newBinder().set(INPUT_INCREMENT, 1);
    }

    void writeLoop(KernelSourceBuilder code) {
        String[] sums = new String[vectorCount];
        for (int vector = 0; vector < vectorCount; vector++) {
            sums[vector] = code.load("$ + $", INITIAL_SUM_OFFSET, vector * LANE_COUNT);
        }
        String rateIndex = code.defineIndex("$", RATE_OFFSET);
        code.beginLoop("input");
        String value = code.broadcast("$ + input", ROW_OFFSET);
        String previousValue = updatesWeights ? code.broadcast("$ + input", PREVIOUS_ROW_OFFSET) : "";
        String weightIndex = code.defineIndex("$ + input * $", WEIGHT_OFFSET, vectorCount * LANE_COUNT);
        String[] weights = new String[vectorCount];
        for (int vector = 0; vector < vectorCount; vector++) {
            weights[vector] = code.load("$ + $", weightIndex, vector * LANE_COUNT);
        }
        for (int vector = 0; vector < vectorCount; vector++) {
            String weight = weights[vector];
            if (updatesWeights) {
                String rate = code.load("$ + $", rateIndex, vector * LANE_COUNT);
                code.accumulate(weight, rate, previousValue + ".sub(" + weight + ")");
                code.store(weight, weightIndex + " + " + vector * LANE_COUNT);
            }
            String difference = code.defineFloats("$.sub($)", value, weight);
            code.accumulate(sums[vector], difference, difference);
        }
        code.endLoop("input", INPUT_INCREMENT, INPUT_COUNT);
        for (int vector = 0; vector < vectorCount; vector++) {
            code.store(sums[vector], DISTANCE_OFFSET + " + " + vector * LANE_COUNT);
        }
    }
}
