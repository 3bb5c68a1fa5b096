package org.plastigrid.model.prototype;

import java.util.Arrays;
import org.plastigrid.data.Matrix;
import org.plastigrid.kernel.AccessPattern;
import org.plastigrid.kernel.CpuFeatures;
import org.plastigrid.kernel.Expr;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.Variable;

/**
 * Batch SOM: in each epoch, every prototype becomes the mean of all rows, weighted by the neighbourhood function of
 * each row's winner. A unit outside every neighbourhood is unchanged.
 */
final class BatchSomPhase implements TrainingPhase {
    private static final Variable WEIGHT = new Variable("weight");
    private static final Variable TOTAL = new Variable("total");

    /** Replaces each weight by its fraction of the total so far, which is the step size of a running mean. */
    private static final Formula RUNNING_MEAN = createRunningMeanFormula();

    private final TrainingState state;
    private final Neighbourhood neighbourhood;
    private final long epochCount;
    private final double initialRadius;
    private final int totalsOffset;
    private final Kernel runningMean;
    private final double[] unitWeights;
    private final double[] sums;
    private final float[] mean;

    /** @param stepCount rounded up to a multiple of the row count */
    BatchSomPhase(TrainingState state, Neighbourhood neighbourhood, long stepCount, double initialRadius) {
        this.state = state;
        this.neighbourhood = neighbourhood;
        this.initialRadius = initialRadius;
        int rowCount = state.examples().getRowCount();
        int unitCount = state.prototypes().getPrototypeCount();
        epochCount = Math.ceilDiv(stepCount, rowCount);
        totalsOffset = state.memory().allocate(unitCount);
        runningMean = RUNNING_MEAN.bind(
                1,
                CpuFeatures.padToLanes(unitCount) / CpuFeatures.LANE_COUNT,
                WEIGHT.bindTo(new Operand(state.prototypes().getRatesOffset(), 0)),
                TOTAL.bindTo(new Operand(totalsOffset, 0)));
        unitWeights = new double[unitCount];
        mean = new float[state.examples().inputs().columns()];
        sums = new double[unitCount * mean.length];
    }

    private static Formula createRunningMeanFormula() {
        Expr nextTotal = TOTAL.plus(WEIGHT);
        return Formula.builder()
                .declare(AccessPattern.VECTOR_PER_STEP, WEIGHT, TOTAL)
                .assign(TOTAL, nextTotal)
                .assign(WEIGHT, Expr.of(0).ifLess(nextTotal, WEIGHT.over(nextTotal), Expr.of(0)))
                .build();
    }

    @Override
    public long stepCount() {
        return epochCount * state.examples().getRowCount();
    }

    @Override
    public void trainEpoch(int[] order, int rowCount, long completedStepCount) {
        long remainingEpochCount = epochCount - 1 - completedStepCount / rowCount;
        neighbourhood.setRadius(Neighbourhood.interpolateRadius(
                initialRadius, epochCount == 1 ? 1 : (double) remainingEpochCount / (epochCount - 1)));
        double total = sumRowsByWinner();
        state.memory().fill(totalsOffset, CpuFeatures.padToLanes(unitWeights.length), 0);
        for (int unit = 0; unit < unitWeights.length; unit++) {
            if (unitWeights[unit] > 0) {
                for (int input = 0; input < mean.length; input++) {
                    mean[input] = (float) (sums[unit * mean.length + input] / unitWeights[unit]);
                }
                state.prototypes().setTargetRow(mean, 0);
                neighbourhood.computeRates(unit, (float) (unitWeights[unit] / total));
                runningMean.run(state.memory().getArray());
                neighbourhood.updateAndFindNearest(mean, 0);
            }
        }
    }

    /** Sums the weighted rows and the row weights for each winning unit, and returns the total weight. */
    private double sumRowsByWinner() {
        Matrix inputs = state.examples().inputs();
        Arrays.fill(unitWeights, 0);
        Arrays.fill(sums, 0);
        double total = 0;
        for (int row = 0; row < inputs.rows(); row++) {
            int winner = state.findNearest(row);
            double weight = state.rowWeights()[row];
            total += weight;
            unitWeights[winner] += weight;
            for (int input = 0; input < mean.length; input++) {
                sums[winner * mean.length + input] += weight * inputs.get(row, input);
            }
        }
        return total;
    }
}
