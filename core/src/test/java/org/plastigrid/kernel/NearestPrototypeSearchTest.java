package org.plastigrid.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** The expected values come from scalar loops, and are compared bit for bit. */
class NearestPrototypeSearchTest {
    @Property(tries = 40, seed = "1")
    void updatesAndSearchesWithTheBitsOfScalarLoops(
            @ForAll @IntRange(min = 1, max = 300) int count,
            @ForAll @IntRange(min = 1, max = 9) int inputCount,
            @ForAll long seed) {
        Random random = new Random(seed);
        float[] values = generateValues(random, count * inputCount);
        float[] rows = generateValues(random, 2 * inputCount);
        KernelMemory memory = KernelMemory.createSmall();
        NearestPrototypeSearch search = new NearestPrototypeSearch(memory, values, count, inputCount);
        assertThat(search.findNearest(rows, 0)).isEqualTo(sortByDistance(values, rows, 0, inputCount)[0]);

        int from = random.nextInt(count);
        int to = from + 1 + random.nextInt(count - from);
        for (int prototype = from; prototype < to; prototype++) {
            float rate = random.nextFloat();
            memory.set(search.getRatesOffset() + prototype, rate);
            for (int index = prototype * inputCount; index < (prototype + 1) * inputCount; index++) {
                values[index] = Math.fma(rate, rows[index % inputCount] - values[index], values[index]);
            }
        }
        int[] nearestIndexes = new int[Math.min(count, 7)];
        for (int rank = 0; rank < nearestIndexes.length; rank++) {
            nearestIndexes[rank] =
                    rank == 0 ? search.updateAndFindNearest(from, to, rows, 1) : search.findNextNearest();
            assertThat(search.getSquaredDistance(nearestIndexes[rank]))
                    .isEqualTo(computeSquaredDistance(values, nearestIndexes[rank], rows, 1, inputCount));
        }
        assertThat(sortByDistance(values, rows, 1, inputCount)).startsWith(nearestIndexes);
        search.flushTinyWeights();
        assertThat(search.areWeightsFinite()).isTrue();
        assertThat(search.copyWeights()).isEqualTo(values);

        search.movePrototype(count - 1, Float.POSITIVE_INFINITY);
        assertThat(search.findNearest(rows, 0)).isBetween(0, count - 1);
        search.flushTinyWeights();
        assertThat(search.areWeightsFinite()).isFalse();
    }

    /** Few distinct values, so that ties are common. */
    private static float[] generateValues(Random random, int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = 0.3f * (random.nextInt(5) - 2);
        }
        return values;
    }

    private static int[] sortByDistance(float[] values, float[] rows, int row, int inputCount) {
        return IntStream.range(0, values.length / inputCount)
                .boxed()
                .sorted(Comparator.comparingDouble(
                        prototype -> computeSquaredDistance(values, prototype, rows, row, inputCount)))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private static float computeSquaredDistance(float[] values, int prototype, float[] rows, int row, int inputCount) {
        float sum = 0;
        for (int input = 0; input < inputCount; input++) {
            float difference = rows[row * inputCount + input] - values[prototype * inputCount + input];
            sum = Math.fma(difference, difference, sum);
        }
        return sum;
    }
}
