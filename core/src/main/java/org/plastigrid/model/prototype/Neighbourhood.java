package org.plastigrid.model.prototype;

import static org.plastigrid.kernel.CpuFeatures.LANE_COUNT;

import org.plastigrid.kernel.AccessPattern;
import org.plastigrid.kernel.Expr;
import org.plastigrid.kernel.Formula;
import org.plastigrid.kernel.Kernel;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.kernel.NearestPrototypeSearch;
import org.plastigrid.kernel.Operand;
import org.plastigrid.kernel.Variable;
import org.plastigrid.model.Lattice;

/** The neighbourhood function of a SOM: computes each unit's rate from the winner's, and updates the units. */
final class Neighbourhood {
    /** In radii. Beyond it the Gaussian is below 2e-8, which is lost when added to 1 in single precision. */
    private static final double GAUSSIAN_CUTOFF = 6;

    private static final Variable UNIT_RATE = new Variable("unitRate");
    private static final Variable UNIT_X = new Variable("unitX");
    private static final Variable UNIT_ROW = new Variable("unitRow");
    private static final Variable WINNER_X = new Variable("winnerX");
    private static final Variable WINNER_ROW = new Variable("winnerRow");
    private static final Variable WINNER_RATE = new Variable("winnerRate");
    private static final Variable SQUARED_CUTOFF = new Variable("squaredCutoff");
    private static final Variable EXPONENT_FACTOR = new Variable("exponentFactor");
    private static final Variable SQUARED_ROW_SPACING = new Variable("squaredRowSpacing");

    private static final Formula BUBBLE = createRateFormula(false);
    private static final Formula GAUSSIAN = createRateFormula(true);

    private final Lattice lattice;
    private final boolean gaussian;
    private final KernelMemory memory;
    private final NearestPrototypeSearch prototypes;
    private final int xOffset;
    private final int rowIndexOffset;
    private final int winnerXOffset;
    private final int winnerRowOffset;
    private final int winnerRateOffset;
    private final int squaredCutoffOffset;
    private final int exponentFactorOffset;
    private final Kernel kernel;
    private final double inverseRowSpacing;
    private int rowRadius;
    private int winnerRow;

    Neighbourhood(TrainingState state, Lattice lattice, boolean gaussian) {
        this.lattice = lattice;
        this.gaussian = gaussian;
        memory = state.memory();
        prototypes = state.prototypes();
        inverseRowSpacing = 1 / lattice.getRowSpacing();
        xOffset = memory.allocate(lattice.getUnitCount());
        rowIndexOffset = memory.allocate(lattice.getUnitCount());
        winnerXOffset = memory.allocate(1);
        winnerRowOffset = memory.allocate(1);
        winnerRateOffset = memory.allocate(1);
        squaredCutoffOffset = memory.allocate(1);
        exponentFactorOffset = memory.allocate(1);
        int squaredRowSpacingOffset = memory.allocate(1);
        for (int unit = 0; unit < lattice.getUnitCount(); unit++) {
            memory.set(xOffset + unit, (float) lattice.getX(unit));
            memory.set(rowIndexOffset + unit, lattice.getRow(unit));
        }
        memory.set(squaredRowSpacingOffset, (float) lattice.getSquaredRowSpacing());
        kernel = (gaussian ? GAUSSIAN : BUBBLE)
                .bind(
                        Math.ceilDiv(lattice.getUnitCount(), LANE_COUNT),
                        1,
                        UNIT_RATE.bindTo(new Operand(prototypes.getRatesOffset(), LANE_COUNT)),
                        UNIT_X.bindTo(new Operand(xOffset, LANE_COUNT)),
                        UNIT_ROW.bindTo(new Operand(rowIndexOffset, LANE_COUNT)),
                        WINNER_X.bindTo(new Operand(winnerXOffset, 0)),
                        WINNER_ROW.bindTo(new Operand(winnerRowOffset, 0)),
                        WINNER_RATE.bindTo(new Operand(winnerRateOffset, 0)),
                        SQUARED_CUTOFF.bindTo(new Operand(squaredCutoffOffset, 0)),
                        EXPONENT_FACTOR.bindTo(new Operand(exponentFactorOffset, 0)),
                        SQUARED_ROW_SPACING.bindTo(new Operand(squaredRowSpacingOffset, 0)));
    }

    private static Formula createRateFormula(boolean gaussian) {
        Expr dx = UNIT_X.minus(WINNER_X);
        Expr dy = UNIT_ROW.minus(WINNER_ROW);
        Expr squaredDistance = dy.times(dy).fma(SQUARED_ROW_SPACING, dx.times(dx));
        Expr rate = gaussian
                ? WINNER_RATE.times(squaredDistance.times(EXPONENT_FACTOR).exp())
                : WINNER_RATE;
        return Formula.builder()
                .declare(AccessPattern.VECTOR_PER_STEP, UNIT_RATE, UNIT_X, UNIT_ROW)
                .declare(
                        AccessPattern.SCALAR_PER_STEP,
                        WINNER_X,
                        WINNER_ROW,
                        WINNER_RATE,
                        SQUARED_CUTOFF,
                        EXPONENT_FACTOR,
                        SQUARED_ROW_SPACING)
                .assign(UNIT_RATE, SQUARED_CUTOFF.ifLess(squaredDistance, Expr.of(0), rate))
                .build();
    }

    /** The radius decays linearly to 1 as {@code remainingFraction} falls to 0. A radius below 1 is constant. */
    static double interpolateRadius(double initialRadius, double remainingFraction) {
        return initialRadius <= 1 ? initialRadius : 1 + (initialRadius - 1) * remainingFraction;
    }

    void setRadius(double radius) {
        double cutoff = gaussian ? GAUSSIAN_CUTOFF * radius : radius;

        memory.set(squaredCutoffOffset, (float) (cutoff * cutoff));
        memory.set(exponentFactorOffset, cutoff < 1 ? 0 : (float) (-0.5 / (radius * radius)));
        // The 0.01 covers rounding, because the kernel compares distances in single precision.
        rowRadius = (int) Math.min(lattice.rowCount(), cutoff * inverseRowSpacing + 0.01);
    }

    /** Stores each unit's rate at {@link NearestPrototypeSearch#getRatesOffset}. The winner gets {@code rate}. */
    void computeRates(int winner, float rate) {
        memory.set(winnerXOffset, memory.get(xOffset + winner));
        memory.set(winnerRowOffset, memory.get(rowIndexOffset + winner));
        memory.set(winnerRateOffset, rate);
        winnerRow = (int) memory.get(rowIndexOffset + winner);
        kernel.run(memory.getArray());
    }

    /**
     * Updates the units within the cutoff of the last {@link #computeRates}, and returns the winner for
     * {@code nextRow}.
     */
    int updateAndFindNearest(float[] inputs, int nextRow) {
        return prototypes.updateAndFindNearest(
                Math.max(0, winnerRow - rowRadius) * lattice.columnCount(),
                Math.min(lattice.rowCount(), winnerRow + rowRadius + 1) * lattice.columnCount(),
                inputs,
                nextRow);
    }
}
