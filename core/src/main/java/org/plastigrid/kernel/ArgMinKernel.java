package org.plastigrid.kernel;

/**
 * Finds the first minimum of non-negative floats. They order as their bits do, with NaN last, and an integer minimum does
 * not depend on the order of the reduction.
 *
 * @param isSingleVector omits the second of two reductions, which dominate a search of so few floats
 */
record ArgMinKernel(boolean isSingleVector) {
    private static final KernelSignature SIGNATURE = new KernelSignature("ArgMin");
    private static final IntArgument VALUE_OFFSET = SIGNATURE.declareInt("valueOffset");
    private static final IntArgument INDEX_OFFSET = SIGNATURE.declareInt("indexOffset");
    private static final IntArgument LENGTH = SIGNATURE.declareInt("length");
    private static final IntArgument STEP_LENGTH = SIGNATURE.declareInt("stepLength");
    private static final IntArgument RESULT_OFFSET = SIGNATURE.declareInt("resultOffset");

    /**
     * Returns a kernel that stores the index of the minimum at {@code resultOffset}.
     *
     * @param indexOffset where each value's index is stored, as non-decreasing floats
     * @param length a multiple of the lane count
     */
    static Kernel bind(int valueOffset, int indexOffset, int length, int resultOffset) {
        ArgMinKernel variant = new ArgMinKernel(length == CpuFeatures.LANE_COUNT);
        return SIGNATURE
                .newBinder()
                .set(VALUE_OFFSET, valueOffset)
                .set(INDEX_OFFSET, indexOffset)
                .set(LENGTH, length)
                .set(STEP_LENGTH, CpuFeatures.LANE_COUNT)
                .set(RESULT_OFFSET, resultOffset)
                .bind(variant, variant.isSingleVector ? ArgMinKernel::writeSingleVector : ArgMinKernel::writeLoop);
    }

    private static void writeSingleVector(KernelSourceBuilder code) {
        String values = code.reinterpretAsInts(code.load("$", VALUE_OFFSET));
        code.addLine(
                "m[$] = m[$ + $.eq($.reduceLanes(VectorOperators.MIN)).firstTrue()];",
                RESULT_OFFSET,
                INDEX_OFFSET,
                values,
                values);
    }

    private static void writeLoop(KernelSourceBuilder code) {
        code.addLine("IntVector minima = IntVector.broadcast(IntVector.SPECIES_PREFERRED, Integer.MAX_VALUE);");
        code.addLine("IntVector indexes = minima;");
        code.beginLoop("i");
        String values = code.reinterpretAsInts(code.load("$ + i", VALUE_OFFSET));
        code.addLine(
                "indexes = $.blend($, $.lt(minima));",
                code.defineInts("indexes"),
                code.reinterpretAsInts(code.load("$ + i", INDEX_OFFSET)),
                values);
        code.addLine("minima = $.min(minima);", values);
        code.endLoop("i", STEP_LENGTH, LENGTH);
        String minima = code.defineInts("minima");
        String candidates = code.defineInts(
                "$.blend(Integer.MAX_VALUE, $.compare(VectorOperators.NE, $.reduceLanes(VectorOperators.MIN)))",
                code.defineInts("indexes"),
                minima,
                minima);
        code.addLine("m[$] = Float.intBitsToFloat($.reduceLanes(VectorOperators.MIN));", RESULT_OFFSET, candidates);
    }
}
