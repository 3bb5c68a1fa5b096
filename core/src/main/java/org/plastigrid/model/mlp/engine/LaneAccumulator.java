package org.plastigrid.model.mlp.engine;

import java.util.Arrays;
import org.plastigrid.kernel.Operand;

/** A sum per run. Kernels add to single-precision partial sums, one per unit, which are flushed to a double total. */
public final class LaneAccumulator {
    /** Callers flush at multiples of this row count, so that neither the block size nor the layout changes a bit. */
    public static final int ROWS_PER_FLUSH = 1024;

    private final NetworkBatch batch;
    private final int unitCount;
    private final Operand partialSums;
    private final double[] totals;

    public LaneAccumulator(NetworkBatch batch, int unitCount) {
        this.batch = batch;
        this.unitCount = unitCount;
        partialSums = batch.allocate(batch.getGroupCount(), batch.getLayout().getWidth(unitCount));
        totals = new double[batch.getRunCount()];
    }

    public Operand getPartialSums() {
        return partialSums;
    }

    /** Moves the partial sums into the totals, before they grow large enough to lose small terms. */
    public void flushPartialSums() {
        float[] array = batch.getMemory().getArray();
        int unitStride = batch.getLayout().getUnitStride();
        for (int run = 0; run < totals.length; run++) {
            int offset = batch.getRunOffset(partialSums, run);
            for (int unit = 0; unit < unitCount; unit++) {
                totals[run] += array[offset + unit * unitStride];
            }
        }
        Arrays.fill(array, partialSums.offset(), partialSums.getRowOffset(batch.getGroupCount()), 0);
    }

    /** Returns each run's total divided by {@code divisor}, and resets the sums to 0. */
    public double[] drainTotals(double divisor) {
        flushPartialSums();
        double[] quotients = new double[totals.length];
        for (int run = 0; run < totals.length; run++) {
            quotients[run] = totals[run] / divisor;
            totals[run] = 0;
        }
        return quotients;
    }
}
