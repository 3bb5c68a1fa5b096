package org.plastigrid.model.mlp.optimizer;

import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_ROW;
import static org.plastigrid.kernel.AccessPattern.VECTOR_PER_STEP;
import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.plastigrid.kernel.Expr;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.Variable;
import org.plastigrid.model.mlp.engine.ActivationBuffers;
import org.plastigrid.model.mlp.engine.BlockKernelCache;
import org.plastigrid.model.mlp.engine.GradientAccumulator;

/** Applies a {@link StochasticUpdateRule} to the mean gradient of each minibatch. */
final class MinibatchOptimizer extends StochasticOptimizer {
    private static final Variable SCALE = new Variable("scale");
    private static final Variable NEGATIVE_GRADIENT = new Variable("negativeGradient");

    private final List<Variable> stateVariables;
    private final List<Variable> coefficientVariables;
    private final Formula weightUpdate;
    private final Formula biasUpdate;
    private final int batchSize;
    private final int blockSize;
    private final ActivationBuffers buffers;
    private final GradientAccumulator gradientAccumulator;
    private final Kernel[] updateKernels;

    /** For the epoch's last minibatch, which may be shorter. */
    private final Kernel[] lastUpdateKernels;

    /** Non-null if a minibatch is one block and the rule only adds the gradient. It gives the same bits, faster. */
    private final @Nullable BlockKernelCache directUpdate;

    MinibatchOptimizer(RunGroup group, StochasticUpdateRule rule) {
        super(group, rule);
        stateVariables = createVariables("state", rule.getStateCount());
        coefficientVariables = createVariables("coefficient", rule.getCoefficientCount());
        weightUpdate = createUpdateFormula(false);
        biasUpdate = createUpdateFormula(true);
        batchSize = group.getBatchSize();
        blockSize = Math.min(BlockKernelCache.MAX_BLOCK_SIZE, batchSize);
        buffers = ActivationBuffers.allocate(batch, blockSize);
        Operand ones = batch.allocatePerRun(_ -> 1);
        gradientAccumulator = new GradientAccumulator(batch, buffers, blockSize, pass -> bindOutputDeltas(pass, ones));
        updateKernels = bindUpdate(batchSize);
        lastUpdateKernels = bindUpdate((group.getRowCount() - 1) % batchSize + 1);
        directUpdate = rule.onlyAddsGradient() && batchSize == blockSize
                ? gradientAccumulator.createDirectUpdate(this::allocateScale)
                : null;
    }

    private static List<Variable> createVariables(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> new Variable(prefix + index))
                .toList();
    }

    private Formula createUpdateFormula(boolean isBias) {
        Formula.Builder builder = Formula.builder();
        stateVariables.forEach(state -> builder.declare(VECTOR_PER_STEP, state));
        coefficientVariables.forEach(coefficient -> builder.declare(VECTOR_PER_ROW, coefficient));
        builder.declare(VECTOR_PER_ROW, SCALE).declare(VECTOR_PER_STEP, NEGATIVE_GRADIENT);
        // The rule multiplies its input by its delta, so the scale takes the role of the input.
        List<Expr> nextStates = rule.computeNextStates(
                List.copyOf(stateVariables), SCALE, NEGATIVE_GRADIENT, List.copyOf(coefficientVariables), isBias);
        for (int index = 0; index < stateVariables.size(); index++) {
            builder.assign(stateVariables.get(index), nextStates.get(index));
        }
        return builder.build();
    }

    /** The factor that converts a gradient sum over {@code rowCount} rows to the rule's scaled mean. */
    private Operand allocateScale(int rowCount) {
        return group.allocatePerRun(options -> rule.getGradientScale(options) / rowCount);
    }

    private Kernel[] bindUpdate(int rowCount) {
        Operand scale = allocateScale(rowCount);
        int biasOffset = batch.getLayout().getBiasOffset(0);
        List<Kernel> kernels = new ArrayList<>(schedule.getKernels());
        kernels.add(bindRange(weightUpdate, 0, biasOffset, scale));
        kernels.add(bindRange(biasUpdate, biasOffset, batch.getLayout().getFloatCount(), scale));
        return Kernel.toArray(kernels);
    }

    private Kernel bindRange(Formula update, int fromOffset, int toOffset, Operand scale) {
        List<Variable.Binding> bindings = new ArrayList<>();
        for (int index = 0; index < stateVariables.size(); index++) {
            bindings.add(stateVariables.get(index).bindTo(batch.getState(index).shiftBy(fromOffset)));
        }
        for (int index = 0; index < coefficientVariables.size(); index++) {
            bindings.add(coefficientVariables.get(index).bindTo(getCoefficient(index)));
        }
        bindings.add(SCALE.bindTo(scale));
        bindings.add(NEGATIVE_GRADIENT.bindTo(
                gradientAccumulator.getNegativeGradient().shiftBy(fromOffset)));
        return update.bind(1, (toOffset - fromOffset) / LANE_COUNT, bindings.toArray(Variable.Binding[]::new));
    }

    @Override
    public double[] trainEpoch(int epoch) {
        int[] rowOrder = createRowOrder(epoch, group.getRowCount());
        for (int start = 0; start < rowOrder.length; start += batchSize) {
            int end = Math.min(start + batchSize, rowOrder.length);
            if (directUpdate != null) {
                group.examples().gatherRows(rowOrder, start, end, buffers.examples());
                directUpdate.runBlock(0, end - start);
            } else {
                for (int blockStart = start; blockStart < end; blockStart += blockSize) {
                    int rowCount = Math.min(blockSize, end - blockStart);
                    group.examples().gatherRows(rowOrder, blockStart, blockStart + rowCount, buffers.examples());
                    gradientAccumulator.addBlock(rowCount, blockStart == start);
                }
                Kernel.runAll(end == rowOrder.length ? lastUpdateKernels : updateKernels, batch.getMemory());
            }
            flushSumsIfDue(start, end);
        }
        flushTinyStates();
        return drainErrors();
    }
}
