package org.plastigrid.kernel;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A {@link Product} fused with the weight update of online training. Each weight is loaded once, updated for the previous
 * example, stored, and then used for the current example. Each row of the operands is a separate network.
 *
 * @param product the current example's sums; its right matrix is the weights, whose columns are consecutive vectors
 * @param previousInputs the previous example's left matrix, which has the strides of the current one
 * @param previousDeltas the previous example's delta for each column
 * @param stateStride the floats from a weight to its next optimizer state
 * @param coefficients a vector for each of the rule's coefficients
 */
public record LearningProduct(
        Product product,
        Operand previousInputs,
        Operand previousDeltas,
        UpdateRule rule,
        int stateStride,
        Operand coefficients) {

    private static final KernelSignature SIGNATURE = new KernelSignature("LearningProduct");
    private static final IntArgument ROW_COUNT = SIGNATURE.declareInt("rowCount");
    private static final IntArgument ROW_INCREMENT = SIGNATURE.declareInt("rowIncrement");
    private static final IntArgument INPUT_OFFSET = SIGNATURE.declareInt("inputOffset");
    private static final IntArgument INPUT_ROW_STRIDE = SIGNATURE.declareInt("inputRowStride");
    private static final IntArgument INPUT_COLUMN_STRIDE = SIGNATURE.declareInt("inputColumnStride");
    private static final IntArgument INPUT_ROW_LENGTH = SIGNATURE.declareInt("inputRowLength");
    private static final IntArgument PREVIOUS_INPUT_SHIFT = SIGNATURE.declareInt("previousInputShift");
    private static final IntArgument DELTA_OFFSET = SIGNATURE.declareInt("deltaOffset");
    private static final IntArgument DELTA_STRIDE = SIGNATURE.declareInt("deltaStride");
    private static final IntArgument WEIGHT_OFFSET = SIGNATURE.declareInt("weightOffset");
    private static final IntArgument BIAS_OFFSET = SIGNATURE.declareInt("biasOffset");
    private static final IntArgument NETWORK_STRIDE = SIGNATURE.declareInt("networkStride");
    private static final IntArgument WEIGHT_ROW_STRIDE = SIGNATURE.declareInt("weightRowStride");
    private static final IntArgument STATE_STRIDE = SIGNATURE.declareInt("stateStride");
    private static final IntArgument COEFFICIENT_OFFSET = SIGNATURE.declareInt("coefficientOffset");
    private static final IntArgument COEFFICIENT_STRIDE = SIGNATURE.declareInt("coefficientStride");
    private static final IntArgument RESULT_OFFSET = SIGNATURE.declareInt("resultOffset");
    private static final IntArgument RESULT_STRIDE = SIGNATURE.declareInt("resultStride");

    public LearningProduct {
        if (product.right().columnStride() != LANE_COUNT) {
            throw new IllegalArgumentException(
                    "product.right.columnStride is " + product.right().columnStride() + ", but must be " + LANE_COUNT);
        }
    }

    /** Returns the kernels for {@code result = biases + product}. They update the biases too. */
    public List<Kernel> bindAdd(Operand biases, Operand result) {
        return bindTiles(false, biases, result);
    }

    /** Returns the kernels for {@code result = result * product}, element-wise. */
    public List<Kernel> bindMultiply(Operand result) {
        return bindTiles(true, result, result);
    }

    /**
     * Rebinds {@code kernel} to read the current example at {@code inputOffset} and the previous example at
     * {@code previousInputOffset}, without allocating. Both are offsets into {@link KernelMemory}.
     */
    public static void rebindInputs(Kernel kernel, int inputOffset, int previousInputOffset) {
        // This runs for every row. The call site in Kernel.rebind also sees formulas, and would become megamorphic.
        kernel.setField(kernel.getFieldIndex(INPUT_OFFSET), inputOffset);
        kernel.setField(kernel.getFieldIndex(PREVIOUS_INPUT_SHIFT), previousInputOffset - inputOffset);
    }

    private List<Kernel> bindTiles(boolean multiplies, Operand biases, Operand result) {
        // Each column keeps a sum and a delta in registers. More states make C2 slower to compile each column.
        int maxSingleStateWidth = CpuFeatures.REGISTER_COUNT == 32 ? 8 : 6;
        int maxWidth = Math.max(2, maxSingleStateWidth / (rule.getStateCount() > 2 ? 4 : rule.getStateCount()));
        int width = Product.computeTileSize(product.columnCount(), maxWidth);
        MatrixView inputs = product.left();
        List<Kernel> kernels = new ArrayList<>();
        for (int column = 0; column < product.columnCount(); column += width) {
            Tile tile =
                    new Tile(Math.min(width, product.columnCount() - column), product.broadcast(), multiplies, rule);
            int shift = column * LANE_COUNT;
            kernels.add(SIGNATURE
                    .newBinder()
                    .set(ROW_COUNT, product.rowCount())
                    .set(ROW_INCREMENT, 1)
                    .set(INPUT_OFFSET, inputs.offset())
                    .set(INPUT_ROW_STRIDE, inputs.rowStride())
                    .set(INPUT_COLUMN_STRIDE, inputs.columnStride())
                    .set(INPUT_ROW_LENGTH, product.depth() * inputs.columnStride())
                    .set(PREVIOUS_INPUT_SHIFT, previousInputs.offset() - inputs.offset())
                    .set(DELTA_OFFSET, previousDeltas.offset() + shift)
                    .set(DELTA_STRIDE, previousDeltas.stride())
                    .set(WEIGHT_OFFSET, product.right().offset() + shift)
                    .set(BIAS_OFFSET, biases.offset() + shift)
                    .set(NETWORK_STRIDE, product.rightMatrixStride())
                    .set(WEIGHT_ROW_STRIDE, product.right().rowStride())
                    .set(STATE_STRIDE, stateStride)
                    .set(COEFFICIENT_OFFSET, coefficients.offset())
                    .set(COEFFICIENT_STRIDE, coefficients.stride())
                    .set(RESULT_OFFSET, result.offset() + shift)
                    .set(RESULT_STRIDE, result.stride())
                    .bind(tile, tile::writeLoop));
        }
        return kernels;
    }

    private record Tile(int columnCount, boolean broadcast, boolean multiplies, UpdateRule rule) {
        /** The input variable of a bias, which has no input. */
        private static final String NO_INPUT = "";

        void writeLoop(KernelSourceBuilder code) {
            code.beginLoop("row");
            List<String> coefficients =
                    loadRow(code, COEFFICIENT_OFFSET, COEFFICIENT_STRIDE, rule.getCoefficientCount());
            List<String> deltas = loadRow(code, DELTA_OFFSET, DELTA_STRIDE, columnCount);
            List<String> sums = new ArrayList<>();
            if (multiplies) {
                deltas.forEach(_ -> sums.add(code.defineZero()));
            } else {
                List<String> biasIndexes = defineStateIndexes(code, BIAS_OFFSET + " + row * " + NETWORK_STRIDE);
                for (int c = 0; c < columnCount; c++) {
                    sums.add(code.defineFloats(
                            writeUpdate(code, biasIndexes, c, NO_INPUT, deltas.get(c), coefficients)));
                }
            }
            code.addLine(
                    "int a = $ + row * $, end = a + $, w = $ + row * $;",
                    INPUT_OFFSET,
                    INPUT_ROW_STRIDE,
                    INPUT_ROW_LENGTH,
                    WEIGHT_OFFSET,
                    NETWORK_STRIDE);
            code.addLine("do {");
            String input = code.loadOrBroadcast(broadcast, "a");
            String previousInput = code.loadOrBroadcast(broadcast, "a + $", PREVIOUS_INPUT_SHIFT);
            List<String> weightIndexes = defineStateIndexes(code, "w");
            for (int c = 0; c < columnCount; c++) {
                String weight = writeUpdate(code, weightIndexes, c, previousInput, deltas.get(c), coefficients);
                code.accumulate(sums.get(c), input, weight);
            }
            code.addLine("w += $;", WEIGHT_ROW_STRIDE);
            code.endLoop("a", INPUT_COLUMN_STRIDE, "end");
            String resultIndex = code.defineIndex("$ + row * $", RESULT_OFFSET, RESULT_STRIDE);
            for (int c = 0; c < columnCount; c++) {
                String address = resultIndex + " + " + c * LANE_COUNT;
                code.store(
                        multiplies ? code.defineFloats("$.mul($)", sums.get(c), code.load(address)) : sums.get(c),
                        address);
            }
            code.endLoop("row", ROW_INCREMENT, ROW_COUNT);
        }

        private static List<String> loadRow(
                KernelSourceBuilder code, IntArgument offset, IntArgument stride, int vectorCount) {
            String index = code.defineIndex("$ + row * $", offset, stride);
            return IntStream.range(0, vectorCount)
                    .mapToObj(c -> code.load("$ + $", index, c * LANE_COUNT))
                    .toList();
        }

        private List<String> defineStateIndexes(KernelSourceBuilder code, String weightIndex) {
            return IntStream.range(0, rule.getStateCount())
                    .mapToObj(state -> code.defineIndex("$ + $ * $", weightIndex, state, STATE_STRIDE))
                    .toList();
        }

        /** Applies the rule to one weight or bias, stores its states, and returns the variable of its new value. */
        private String writeUpdate(
                KernelSourceBuilder code,
                List<String> stateIndexes,
                int column,
                String input,
                String delta,
                List<String> coefficients) {
            List<String> variables = new ArrayList<>();
            Function<String, Expr> declareInput = variable -> {
                variables.add(variable);
                return Expr.ofInput(variables.size() - 1);
            };
            List<Expr> states = new ArrayList<>();
            stateIndexes.forEach(
                    index -> states.add(declareInput.apply(code.load("$ + $", index, column * LANE_COUNT))));
            boolean isBias = input.equals(NO_INPUT);
            List<Expr> nextStates = rule.computeNextStates(
                    states,
                    isBias ? Expr.of(1) : declareInput.apply(input),
                    declareInput.apply(delta),
                    coefficients.stream().map(declareInput).toList(),
                    isBias);
            List<String> results = code.evaluate(nextStates, variables);
            for (int state = 0; state < states.size(); state++) {
                code.store(results.get(state), stateIndexes.get(state) + " + " + column * LANE_COUNT);
            }
            return results.getFirst();
        }
    }
}
