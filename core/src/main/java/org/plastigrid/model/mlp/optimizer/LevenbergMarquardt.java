package org.plastigrid.model.mlp.optimizer;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.model.StopReason;
import org.plastigrid.model.mlp.engine.ActivationBuffers;
import org.plastigrid.model.mlp.engine.Backpropagation;
import org.plastigrid.model.mlp.network.LayerSizes;

/** Levenberg-Marquardt for networks (Hagan and Menhaj 1994), as in MATLAB's trainlm. */
final class LevenbergMarquardt extends FullBatchOptimizer {
    /** Only the weight itself. */
    private static final int STATE_COUNT = 1;

    /** A Jacobian row for each example and output, and a Cholesky factorisation per epoch. */
    private static final OptimizerCost COST = new OptimizerCost() {
        @Override
        public double estimateRowCycles(double gradientCycles, LayerSizes sizes, int runCount, int rowCount) {
            double weightCount = (double) sizes.getWeightCount();
            return 3 * gradientCycles
                    + sizes.getOutputCount() * (weightCount * weightCount / 18 + 3 * weightCount + 500)
                    + weightCount * weightCount * (weightCount / 20 + 10) / rowCount;
        }

        @Override
        public long estimateWorkspaceBytes(LayerSizes sizes) {
            return Double.BYTES * sizes.getWeightCount() * sizes.getWeightCount();
        }
    };

    static final OptimizerType TYPE = OptimizerType.ofFullBatch(
                    "trainlm",
                    Map.of(),
                    Set.of(OptimizerType.Trait.SINGLE_RUN),
                    STATE_COUNT,
                    COST,
                    LevenbergMarquardt::new)
            .withValidator(LevenbergMarquardt::findNetworkError);

    /** Two triangular matrices of doubles of this order take 128 MB. */
    private static final int MAX_WEIGHT_COUNT = 4000;

    private static final double INITIAL_MU = 0.001;
    private static final double MIN_MU = 1e-20;
    private static final double MAX_MU = 1e10;

    private record State(double mu) {}

    private final ActivationBuffers buffers;
    private final Kernel[] forward;
    private final Kernel[] backward;
    private final NormalEquations equations;

    /** The damping factor. */
    private double mu;

    private LevenbergMarquardt(RunGroup group) {
        super(group, true);
        mu = group.getRun(0)
                .getOptimizerState(State.class, new State(INITIAL_MU))
                .mu();
        buffers = ActivationBuffers.allocate(batch, 1);
        Backpropagation pass = new Backpropagation(batch, buffers, 1, 0);
        forward = Kernel.toArray(pass.bindForward());
        backward = Kernel.toArray(pass.bindBackward());
        equations = new NormalEquations((int) batch.getSizes().getWeightCount());
    }

    private static Optional<String> findNetworkError(
            long weightCount, boolean usesCrossEntropy, String sizeDescription) {
        if (usesCrossEntropy) {
            return Optional.of("trainlm solves least squares, and output softmax trains on cross-entropy;"
                    + " use trainscg, or output logsig");
        }
        if (weightCount > MAX_WEIGHT_COUNT) {
            return Optional.of(String.format(
                    Locale.ROOT,
                    "%s, so trainlm's Jacobian products would take %,d MB a run, beyond its limit of %,d weights;"
                            + " use trainscg or trainrp, or fewer units",
                    sizeDescription,
                    Math.round(8e-6 * weightCount * weightCount),
                    MAX_WEIGHT_COUNT));
        }
        return Optional.empty();
    }

    @Override
    void updateWeights(int epoch) {
        float[] weights = batch.readRun(batch.getWeights(), 0);
        buildEquations(weights);
        objective.saveCheckpoint();
        for (; mu <= MAX_MU; mu *= 10) {
            Optional<double[]> step = equations.solve(mu);
            if (step.isPresent()) {
                float[] trialWeights = new float[weights.length];
                for (int index = 0; index < trialWeights.length; index++) {
                    trialWeights[index] = (float) (weights[index] + step.get()[index]);
                }
                batch.writeRun(batch.getWeights(), 0, trialWeights);
                objective.evaluate();
                if (objective.getTrialLoss(0) < objective.getCheckpointLoss(0)) {
                    mu = Math.max(mu * 0.1, MIN_MU);
                    return;
                }
                objective.restoreCheckpoint(_ -> true);
            }
        }
    }

    /** Adds one equation for each row and output, and the weight decay on the diagonal. */
    private void buildEquations(float[] weights) {
        equations.clear();
        KernelMemory memory = batch.getMemory();
        float[] array = memory.getArray();
        CachedPosteriorWeights posteriorWeights = objective.getPosteriorWeights();
        int outputCount = batch.getSizes().getOutputCount();
        for (int row = 0; row < group.getRowCount(); row++) {
            group.examples().copyRow(row, 0, 1, buffers.examples().offset());
            double rowWeight = array[buffers.rowWeights().offset()];
            double scale =
                    Math.sqrt(posteriorWeights == null ? rowWeight : rowWeight * posteriorWeights.getMultiplier(row));
            for (int output = 0; output < outputCount; output++) {
                Kernel.runAll(forward, memory);
                for (int unit = 0; unit < outputCount; unit++) {
                    array[buffers.getOutputDeltas().offset() + unit] *= unit == output ? 1 : 0;
                }
                Kernel.runAll(backward, memory);
                double error = (double) array[buffers.targets().offset() + output]
                        - array[buffers.getNetworkOutputs().offset() + output];
                writeJacobianRow(equations.addEquation(scale * error), scale);
            }
        }
        double penalty = group.getOptions(0).weightDecay() * group.getRowCount() * outputCount / 2;
        int[] offsets = batch.getLayout().getWeightOffsets();
        for (int index = 0; index < offsets.length; index++) {
            if (offsets[index] < batch.getLayout().getBiasOffset(0)) {
                equations.addPenalty(index, penalty, weights[index]);
            }
        }
    }

    private void writeJacobianRow(double[] derivatives, double scale) {
        float[] array = batch.getMemory().getArray();
        LayerSizes sizes = batch.getSizes();
        int index = 0;
        for (int layer = 0; layer < sizes.getLayerCount(); layer++) {
            int inputCount = sizes.getInputCount(layer);
            int unitCount = sizes.getUnitCount(layer);
            int deltaOffset = buffers.getDeltas(layer).offset();
            for (int input = 0; input <= inputCount; input++) {
                double scaledInput = input == inputCount
                        ? scale
                        : scale * array[buffers.getInputs(layer).offset() + input];
                for (int unit = 0; unit < unitCount; unit++) {
                    derivatives[index++] = scaledInput * array[deltaOffset + unit];
                }
            }
        }
    }

    @Override
    public Optional<StopReason> findStopReason(int run) {
        return super.findStopReason(run).or(() -> mu > MAX_MU ? Optional.of(StopReason.MU) : Optional.empty());
    }

    @Override
    public void saveState() {
        group.getRun(0).saveOptimizerState(new State(mu));
    }
}
