package org.plastigrid.model.mlp.engine;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import java.util.ArrayList;
import java.util.List;
import org.plastigrid.kernel.Operand;
import org.plastigrid.model.mlp.network.LayerSizes;

/**
 * The working memory of a forward and backward pass over some rows.
 *
 * @param examples the rows in the format of {@link PackedExamples}, which starts with the inputs
 * @param targets the target part of {@code examples}
 * @param rowWeights the weight part of {@code examples}
 * @param deltas for each layer: first its net inputs, then their derivatives, and finally its deltas
 * @param multipliers each row's multiplier under posterior metaplasticity
 * @param scratch one vector per row, for reductions over a layer
 */
public record ActivationBuffers(
        Operand examples,
        Operand targets,
        Operand rowWeights,
        List<Operand> outputs,
        List<Operand> deltas,
        Operand multipliers,
        Operand scratch) {

    public static ActivationBuffers allocate(NetworkBatch batch, int rowCount) {
        WeightLayout layout = batch.getLayout();
        LayerSizes sizes = batch.getSizes();
        Operand examples = batch.allocate(rowCount, PackedExamples.countFloatsPerRow(layout));
        Operand targets = examples.shiftBy(layout.getWidth(sizes.getInputCount(0)));
        Operand rowWeights = targets.shiftBy(layout.getWidth(sizes.getOutputCount()));
        List<Operand> outputs = new ArrayList<>();
        List<Operand> deltas = new ArrayList<>();
        for (int layer = 0; layer < sizes.getLayerCount(); layer++) {
            int width = layout.getWidth(sizes.getUnitCount(layer));
            outputs.add(batch.allocate(rowCount, width));
            deltas.add(batch.allocate(rowCount, width));
        }
        Operand multipliers = batch.allocate(rowCount, LANE_COUNT);
        Operand scratch = batch.allocate(rowCount, LANE_COUNT);
        return new ActivationBuffers(examples, targets, rowWeights, outputs, deltas, multipliers, scratch);
    }

    /** The number of floats that {@link #allocate} takes for each row. */
    static int countFloatsPerRow(WeightLayout layout) {
        int floatCount = PackedExamples.countFloatsPerRow(layout) + 2 * LANE_COUNT;
        for (int layer = 0; layer < layout.getSizes().getLayerCount(); layer++) {
            floatCount += 2 * layout.getWidth(layout.getSizes().getUnitCount(layer));
        }
        return floatCount;
    }

    public Operand getInputs(int layer) {
        return layer == 0 ? examples : outputs.get(layer - 1);
    }

    Operand getOutputs(int layer) {
        return outputs.get(layer);
    }

    public Operand getDeltas(int layer) {
        return deltas.get(layer);
    }

    public Operand getNetworkOutputs() {
        return outputs.getLast();
    }

    public Operand getOutputDeltas() {
        return deltas.getLast();
    }
}
