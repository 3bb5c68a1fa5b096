package org.plastigrid.model.rbf;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import org.plastigrid.data.Examples;
import org.plastigrid.data.Matrix;
import org.plastigrid.kernel.AccessPattern;
import org.plastigrid.kernel.Expr;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.kernel.NearestPrototypeSearch;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.Variable;
import org.plastigrid.model.prototype.Codebook;
import org.plastigrid.model.prototype.TrainingState;

/**
 * The hidden layer: each unit outputs exp(-d² / 2 width²) for a row at distance d from its centre.
 *
 * @param centres a row for each unit
 * @param widths a row for each unit, with one column
 */
record RbfLayer(Matrix centres, Matrix widths) {
    private static final int NEIGHBOUR_COUNT = 2;
    /** Products of smaller activations would be subnormal, and CPUs are slow on subnormal numbers. */
    private static final double MIN_EXPONENT = -30;
    /** Keeps a width and the inverse of its square finite in single precision. */
    private static final double MAX_WIDTH = 1e18;

    private static final Variable SQUARED_DISTANCE = new Variable("squaredDistance");
    private static final Variable EXPONENT_FACTOR = new Variable("exponentFactor");

    /** Overwrites each squared distance with the unit's activation. */
    private static final Formula GAUSSIAN = createGaussianFormula();

    private static Formula createGaussianFormula() {
        Expr exponent = SQUARED_DISTANCE.times(EXPONENT_FACTOR);
        return Formula.builder()
                .declare(AccessPattern.VECTOR_PER_STEP, SQUARED_DISTANCE, EXPONENT_FACTOR)
                .assign(SQUARED_DISTANCE, exponent.ifLess(Expr.of(MIN_EXPONENT), Expr.of(0), exponent.exp()))
                .build();
    }

    /**
     * Uses the trained prototypes as centres. A unit's width is {@code spread} times the root mean square distance to
     * its nearest centres, excluding duplicates of its own. If all centres coincide, the distance to the training rows
     * is used.
     */
    static RbfLayer from(TrainingState state, double spread) {
        Matrix centres = state.copyPrototypes();
        NearestPrototypeSearch search = state.prototypes();
        Matrix widths = new Matrix(centres.rows(), 1);
        for (int unit = 0; unit < centres.rows(); unit++) {
            double sum = 0;
            int neighbourCount = 0;
            for (int rank = 0; rank < centres.rows() && neighbourCount < NEIGHBOUR_COUNT; rank++) {
                float squaredDistance = search.getSquaredDistance(
                        rank == 0 ? search.findNearest(centres.values(), unit) : search.findNextNearest());
                sum += squaredDistance;
                neighbourCount += squaredDistance > 0 ? 1 : 0;
            }
            double width =
                    spread * Math.sqrt(neighbourCount > 0 ? sum / neighbourCount : computeMeanSquaredDistance(state));
            widths.set(unit, 0, (float) Math.clamp(width, 1 / MAX_WIDTH, MAX_WIDTH));
        }
        return new RbfLayer(centres, widths);
    }

    private static double computeMeanSquaredDistance(TrainingState state) {
        double sum = 0;
        for (int row = 0; row < state.examples().getRowCount(); row++) {
            sum += state.prototypes().getSquaredDistance(state.findNearest(row));
        }
        return sum / state.examples().getRowCount();
    }

    /** Returns a row for each input row, with a column for each unit. */
    Matrix computeActivations(Matrix inputs) {
        int unitCount = centres.rows();
        KernelMemory memory = KernelMemory.createSmall();
        NearestPrototypeSearch search = Codebook.createSearch(memory, centres);
        int factorsOffset = memory.allocate(unitCount);

        for (int unit = 0; unit < unitCount; unit++) {
            double width = widths.get(unit, 0);
            memory.set(factorsOffset + unit, (float) (-0.5 / (width * width)));
        }
        Kernel gaussian = GAUSSIAN.bind(
                1,
                Math.ceilDiv(unitCount, LANE_COUNT),
                SQUARED_DISTANCE.bindTo(new Operand(search.getDistancesOffset(), 0)),
                EXPONENT_FACTOR.bindTo(new Operand(factorsOffset, 0)));
        Matrix activations = new Matrix(inputs.rows(), unitCount);
        for (int row = 0; row < inputs.rows(); row++) {
            search.computeDistances(inputs.values(), row);
            gaussian.run(memory.getArray());
            memory.copyTo(search.getDistancesOffset(), activations.values(), row * unitCount, unitCount);
        }
        return activations;
    }

    /** Returns the output layer's examples: the activations, the same targets, and {@code weights}. */
    Examples computeActivations(Examples examples, float[] weights) {
        return new Examples(computeActivations(examples.inputs()), examples.targets(), weights);
    }
}
