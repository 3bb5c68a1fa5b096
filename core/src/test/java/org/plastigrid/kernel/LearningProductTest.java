package org.plastigrid.kernel;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** The expected values come from scalar loops that update each weight and then use it. */
class LearningProductTest {
    /** Momentum, with a weight decay that skips biases. Every state and coefficient affects the result differently. */
    private record MomentumRule() implements UpdateRule {
        @Override
        public int getStateCount() {
            return 2;
        }

        @Override
        public int getCoefficientCount() {
            return 2;
        }

        @Override
        public List<Expr> computeNextStates(
                List<Expr> states, Expr input, Expr delta, List<Expr> coefficients, boolean bias) {
            Expr velocity = input.times(delta).plus(states.get(1).times(coefficients.getFirst()));
            Expr weight = states.getFirst();
            return List.of(bias ? weight.plus(velocity) : weight.fma(coefficients.get(1), velocity), velocity);
        }
    }

    /** The scalar form of {@link MomentumRule}, for one lane of one network. */
    private record ScalarRule(float[] array, int stateStride, int coefficientOffset) {
        float updateWeight(int offset, float input, float delta, boolean bias) {
            float velocity = input * delta + array[offset + stateStride] * array[coefficientOffset];
            array[offset + stateStride] = velocity;
            array[offset] = bias
                    ? array[offset] + velocity
                    : Math.fma(array[offset], array[coefficientOffset + LANE_COUNT], velocity);
            return array[offset];
        }
    }

    @Property(tries = 60, seed = "1")
    void matchesScalarLoopsBitForBit(
            @ForAll @IntRange(min = 1, max = 3) int networkCount,
            @ForAll @IntRange(min = 1, max = 10) int columnCount,
            @ForAll @IntRange(min = 1, max = 6) int depth,
            @ForAll boolean broadcast,
            @ForAll boolean multiplies,
            @ForAll boolean rebinds,
            @ForAll long seed) {
        RandomMemory memory = new RandomMemory(seed);
        int inputSize = broadcast ? 1 : LANE_COUNT;
        int width = columnCount * LANE_COUNT;
        Operand inputs = memory.allocateContiguousRows(networkCount, depth * inputSize);
        Operand previousInputs = memory.allocateContiguousRows(networkCount, depth * inputSize);
        Operand previousDeltas = memory.allocateRows(networkCount, width);
        // Each network has depth rows of weights and one of biases; the velocities follow all networks.
        Operand weights = memory.allocateRows(2 * networkCount, (depth + 1) * width);
        Operand biases = weights.shiftBy(depth * width);
        int stateStride = networkCount * weights.stride();
        Operand coefficients = memory.allocateRows(networkCount, 2 * LANE_COUNT);
        Operand result = memory.allocateRows(networkCount, width);

        float[] expected = memory.copyArray();
        for (int network = 0; network < networkCount; network++) {
            for (int index = 0; index < width; index++) {
                int lane = index % LANE_COUNT;
                ScalarRule rule = new ScalarRule(expected, stateStride, coefficients.getRowOffset(network) + lane);
                float delta = expected[previousDeltas.getRowOffset(network) + index];
                float sum = multiplies ? 0 : rule.updateWeight(biases.getRowOffset(network) + index, 1, delta, true);
                for (int k = 0; k < depth; k++) {
                    int input = k * inputSize + (broadcast ? 0 : lane);
                    float weight = rule.updateWeight(
                            weights.getRowOffset(network) + k * width + index,
                            expected[previousInputs.getRowOffset(network) + input],
                            delta,
                            false);
                    sum = Math.fma(expected[inputs.getRowOffset(network) + input], weight, sum);
                }
                int target = result.getRowOffset(network) + index;
                expected[target] = multiplies ? sum * expected[target] : sum;
            }
        }

        // To test rebinding, the two rows of inputs start swapped.
        Operand boundInputs = rebinds ? previousInputs : inputs;
        Product product = new Product(
                networkCount,
                columnCount,
                depth,
                MatrixView.of(boundInputs, inputSize),
                broadcast,
                new MatrixView(weights.offset(), width, LANE_COUNT),
                weights.stride());
        LearningProduct learning = new LearningProduct(
                product,
                rebinds ? inputs : previousInputs,
                previousDeltas,
                new MomentumRule(),
                stateStride,
                coefficients);
        List<Kernel> kernels = multiplies ? learning.bindMultiply(result) : learning.bindAdd(biases, result);
        if (rebinds) {
            kernels.forEach(kernel -> LearningProduct.rebindInputs(kernel, inputs.offset(), previousInputs.offset()));
        }
        memory.assertKernelsProduce(kernels, expected);
    }
}
