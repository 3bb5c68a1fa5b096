package org.plastigrid.model.prototype;

import org.plastigrid.data.Matrix;
import org.plastigrid.model.CodebookModel;

/**
 * Sammon's mapping of a codebook: points in the plane whose distances d approximate the prototypes' distances D. It
 * starts from the principal plane and updates one point at a time by majorization, so the stress never increases.
 *
 * @param stress the sum of (D - d)² / D divided by the sum of D, over the pairs with D above 0
 */
public record SammonMapping(double[] x, double[] y, double stress) {
    /** Time and memory are quadratic in the unit count. */
    public static final int MAX_UNIT_COUNT = 1024;

    private static final int MAX_ITERATION_COUNT = 200;
    private static final double MIN_RELATIVE_IMPROVEMENT = 1e-5;

    public static SammonMapping of(CodebookModel codebook) {
        Matrix prototypes = codebook.prototypes();
        int unitCount = prototypes.rows();
        if (unitCount > MAX_UNIT_COUNT) {
            throw new IllegalArgumentException(
                    "the codebook has " + unitCount + " units, but the limit is " + MAX_UNIT_COUNT);
        }
        PrincipalPlane plane = PrincipalPlane.of(prototypes);
        double[] x = new double[unitCount];
        double[] y = new double[unitCount];
        double[][] distances = new double[unitCount][unitCount];
        for (int unit = 0; unit < unitCount; unit++) {
            x[unit] = plane.projectRow(0, prototypes, unit);
            y[unit] = plane.projectRow(1, prototypes, unit);
            for (int other = 0; other < unit; other++) {
                distances[unit][other] = codebook.computeDistance(unit, other);
                distances[other][unit] = distances[unit][other];
            }
        }
        double stress = computeStress(distances, x, y);
        double previousStress = Double.POSITIVE_INFINITY;
        for (int iteration = 0;
                iteration < MAX_ITERATION_COUNT && previousStress - stress > MIN_RELATIVE_IMPROVEMENT * stress;
                iteration++) {
            for (int unit = 0; unit < unitCount; unit++) {
                updatePoint(unit, distances[unit], x, y);
            }
            previousStress = stress;
            stress = computeStress(distances, x, y);
        }
        return new SammonMapping(x, y, stress);
    }

    /**
     * Moves a point to the mean, weighted by 1 / D, of the positions at distance D from each other point along their
     * current direction.
     */
    private static void updatePoint(int unit, double[] distances, double[] x, double[] y) {
        double sumX = 0;
        double sumY = 0;
        double total = 0;
        for (int other = 0; other < distances.length; other++) {
            if (distances[other] > 0) {
                double dx = x[unit] - x[other];
                double dy = y[unit] - y[other];
                double planeDistance = Math.sqrt(dx * dx + dy * dy);
                double inverse = planeDistance > 0 ? 1 / planeDistance : 0;
                double weight = 1 / distances[other];
                sumX += weight * x[other] + dx * inverse;
                sumY += weight * y[other] + dy * inverse;
                total += weight;
            }
        }
        if (total > 0) {
            x[unit] = sumX / total;
            y[unit] = sumY / total;
        }
    }

    private static double computeStress(double[][] distances, double[] x, double[] y) {
        double errorSum = 0;
        double total = 0;
        for (int unit = 0; unit < x.length; unit++) {
            for (int other = 0; other < unit; other++) {
                double distance = distances[unit][other];
                double dx = x[unit] - x[other];
                double dy = y[unit] - y[other];
                double error = distance - Math.sqrt(dx * dx + dy * dy);
                errorSum += distance > 0 ? error * error / distance : 0;
                total += distance;
            }
        }
        return total > 0 ? errorSum / total : 0;
    }
}
