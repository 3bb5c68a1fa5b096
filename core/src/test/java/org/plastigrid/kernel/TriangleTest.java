package org.plastigrid.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** The expected values come from scalar loops over the definition of an outer product. */
class TriangleTest {
    @Property(tries = 60, seed = "1")
    void matchesScalarLoopsBitForBit(
            @ForAll @IntRange(min = 1, max = 40) int order,
            @ForAll @IntRange(min = 1, max = 6) int vectorCount,
            @ForAll boolean subtracts,
            @ForAll long seed) {
        Random random = new Random(seed);
        int from = random.nextInt(order);
        double sign = subtracts ? -1 : 1;
        Triangle triangle = new Triangle(order);
        // One more vector than is added, which must be ignored.
        double[][] vectors = triangle.allocateVectors(vectorCount + 1);
        for (double[] vector : vectors) {
            Arrays.setAll(vector, _ -> random.nextGaussian());
        }
        double[][] expected = new double[order][];
        for (int row = 0; row < order; row++) {
            Arrays.setAll(triangle.getRow(row), _ -> random.nextGaussian());
            expected[row] = Arrays.copyOf(triangle.getRow(row), row + 1);
            for (int column = from; column <= row; column++) {
                double sum = 0;
                for (int k = 0; k < vectorCount; k++) {
                    sum = Math.fma(vectors[k][row], vectors[k][column], sum);
                }
                expected[row][column] += sign * sum;
            }
        }

        triangle.addOuterProducts(vectors, vectorCount, from, sign);

        for (int row = 0; row < order; row++) {
            assertThat(Arrays.copyOf(triangle.getRow(row), row + 1)).isEqualTo(expected[row]);
        }
    }
}
