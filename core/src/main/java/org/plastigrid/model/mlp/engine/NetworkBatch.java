package org.plastigrid.model.mlp.engine;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.Variable;
import org.plastigrid.model.mlp.network.Activation;
import org.plastigrid.model.mlp.network.LayerSizes;
import org.plastigrid.model.mlp.network.NetworkSpec;

/**
 * Networks of equal layer sizes, stored in {@link KernelMemory} under one {@link WeightLayout}. Its weights, states and
 * per-run operands have one row per lane group.
 */
public final class NetworkBatch {
    private final KernelMemory memory;
    private final WeightLayout layout;
    private final List<NetworkSpec> networks;
    private final int groupCount;
    private final Operand weights;
    private final int stateStride;
    private final List<List<MaskedActivation>> activationsByLayer = new ArrayList<>();

    /** @param stateCount the number of floats to store for each weight, including the weight itself */
    public NetworkBatch(KernelMemory memory, WeightLayout layout, List<NetworkSpec> networks, int stateCount) {
        this.memory = memory;
        this.layout = layout;
        this.networks = networks;
        groupCount = Math.ceilDiv(networks.size(), layout.getRunsPerGroup());
        // Five vectors of padding keep a weight and its states out of the same cache set.
        stateStride = groupCount * layout.getFloatCount() + 5 * LANE_COUNT;
        weights = new Operand(memory.allocate(stateCount * stateStride), layout.getFloatCount());
        boolean hasSteepness = networks.stream().anyMatch(network -> network.steepness() != 1);
        Operand steepness =
                hasSteepness ? allocatePerRun(run -> networks.get(run).steepness()) : getUnusedOperand();
        for (int layer = 0; layer < layout.getSizes().getLayerCount(); layer++) {
            activationsByLayer.add(createActivations(layer, hasSteepness, steepness));
        }
    }

    private List<MaskedActivation> createActivations(int layer, boolean hasSteepness, Operand steepness) {
        List<Activation> activationByRun = new ArrayList<>();
        List<Activation> distinct = new ArrayList<>();
        for (NetworkSpec network : networks) {
            Activation activation = network.activations().get(layer);
            activationByRun.add(activation);
            if (!distinct.contains(activation)) {
                distinct.add(activation);
            }
        }
        boolean needsMask = distinct.size() > 1;
        List<MaskedActivation> activations = new ArrayList<>();
        for (Activation activation : distinct) {
            activations.add(new MaskedActivation(
                    new MaskedActivation.Variant(activation, hasSteepness, needsMask).getFormula(),
                    steepness,
                    needsMask
                            ? allocatePerRun(run -> activationByRun.get(run).equals(activation) ? 1 : 0)
                            : getUnusedOperand()));
        }
        return activations;
    }

    /** A valid operand for a variable that a formula declares but does not read. */
    private Operand getUnusedOperand() {
        return new Operand(weights.offset(), 0);
    }

    public WeightLayout getLayout() {
        return layout;
    }

    public LayerSizes getSizes() {
        return layout.getSizes();
    }

    public NetworkSpec getNetwork(int run) {
        return networks.get(run);
    }

    public int getRunCount() {
        return networks.size();
    }

    public int getGroupCount() {
        return groupCount;
    }

    public KernelMemory getMemory() {
        return memory;
    }

    public Operand getWeights() {
        return weights;
    }

    /** State 0 is the weights. The others belong to the optimizer, and have the same layout. */
    public Operand getState(int stateIndex) {
        return weights.shiftBy(stateIndex * stateStride);
    }

    /** The distance in floats between consecutive states of a weight. */
    public int getStateStride() {
        return stateStride;
    }

    List<MaskedActivation> getActivations(int layer) {
        return activationsByLayer.get(layer);
    }

    /** Allocates {@code rowCount} rows of {@code rowLength} zeros. */
    public Operand allocate(int rowCount, int rowLength) {
        return new Operand(memory.allocate(Math.multiplyExact(rowCount, rowLength)), rowLength);
    }

    public Operand allocateLikeWeights() {
        return allocate(groupCount, layout.getFloatCount());
    }

    /** Allocates one vector per lane group, with each run's value in the lanes of that run. */
    public Operand allocatePerRun(IntToDoubleFunction valueByRun) {
        Operand operand = allocate(groupCount, LANE_COUNT);
        setPerRun(operand, valueByRun);
        return operand;
    }

    public void setPerRun(Operand operand, IntToDoubleFunction valueByRun) {
        for (int run = 0; run < getRunCount(); run++) {
            memory.fill(getRunOffset(operand, run), LANE_COUNT / layout.getRunsPerGroup(), (float)
                    valueByRun.applyAsDouble(run));
        }
    }

    /** The offset of the first float of {@code run} in an operand that has one row per lane group. */
    public int getRunOffset(Operand operand, int run) {
        return layout.isRunPerLane()
                ? operand.getRowOffset(run / LANE_COUNT) + run % LANE_COUNT
                : operand.getRowOffset(run);
    }

    /** Returns the kernel that applies {@code formula} to every weight and bias. */
    public Kernel bindOverWeights(Formula formula, Variable.Binding... bindings) {
        return formula.bind(groupCount, layout.getFloatCount() / LANE_COUNT, bindings);
    }

    /** Returns one run's values, in canonical order, from an operand that has the layout of the weights. */
    public float[] readRun(Operand operand, int run) {
        int[] offsets = layout.getWeightOffsets();
        float[] values = new float[offsets.length];
        float[] array = memory.getArray();
        int runOffset = getRunOffset(operand, run);
        for (int index = 0; index < values.length; index++) {
            values[index] = array[runOffset + offsets[index]];
        }
        return values;
    }

    /** The inverse of {@link #readRun}. It also writes the transposes. */
    public void writeRun(Operand operand, int run, float[] values) {
        int[] offsets = layout.getWeightOffsets();
        int[] transposedOffsets = layout.getTransposedWeightOffsets();
        float[] array = memory.getArray();
        int runOffset = getRunOffset(operand, run);
        for (int index = 0; index < values.length; index++) {
            array[runOffset + offsets[index]] = values[index];
            array[runOffset + transposedOffsets[index]] = values[index];
        }
    }

    /** Returns each run's dot product, in double precision, of two operands that have the layout of the weights. */
    public double[] computeDotProducts(Operand left, Operand right, boolean includesBiases) {
        double[] products = new double[getRunCount()];
        float[] array = memory.getArray();
        int end = includesBiases ? layout.getFloatCount() : layout.getBiasOffset(0);
        for (int run = 0; run < products.length; run++) {
            int leftOffset = getRunOffset(left, run);
            int rightOffset = getRunOffset(right, run);
            double sum = 0;
            for (int offset : layout.getWeightOffsets()) {
                sum += offset < end ? (double) array[leftOffset + offset] * array[rightOffset + offset] : 0;
            }
            products[run] = sum;
        }
        return products;
    }
}
