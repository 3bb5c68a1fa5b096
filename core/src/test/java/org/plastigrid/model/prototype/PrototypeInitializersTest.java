package org.plastigrid.model.prototype;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.plastigrid.data.Examples;
import org.plastigrid.data.Matrix;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.model.Lattice;

class PrototypeInitializersTest {
    /** Returns classes with these row counts, well separated on a line. */
    private static Examples createClusters(int... sizes) {
        Matrix inputs = new Matrix(Arrays.stream(sizes).sum(), 1);
        float[] labels = new float[inputs.rows()];
        for (int label = 0, row = 0; label < sizes.length; label++) {
            for (int member = 0; member < sizes[label]; member++, row++) {
                inputs.set(row, 0, 1000 * label + member);
                labels[row] = label;
            }
        }
        return PrototypeReferenceValues.createExamples(inputs, labels);
    }

    private static int[] countPrototypesPerClass(
            Examples examples, int classCount, int prototypeCount, boolean proportional) {
        int[] counts = new int[classCount];
        for (int row : LvqInitializer.selectRows(
                KernelMemory.createSmall(), examples, classCount, prototypeCount, proportional)) {
            counts[(int) examples.targets()[row]]++;
        }
        return counts;
    }

    @Test
    void allocatesPrototypesEvenlyOrProportionally() {
        assertThat(countPrototypesPerClass(createClusters(10, 60, 30), 3, 10, false))
                .containsExactly(3, 4, 3);
        assertThat(countPrototypesPerClass(createClusters(10, 60, 30), 3, 10, true))
                .containsExactly(1, 6, 3);
        assertThat(countPrototypesPerClass(createClusters(5, 500), 2, 3, true)).containsExactly(1, 2);
    }

    @Test
    void reallocatesPrototypesOfExhaustedClass() {
        assertThat(countPrototypesPerClass(createClusters(1, 4, 30, 30), 5, 24, false))
                .containsExactly(0, 4, 10, 10, 0);
    }

    @Test
    void fallsBackToMisclassifiedRowsAndThenDuplicates() {
        assertThat(countPrototypesPerClass(createClusters(1, 6), 2, 7, false)).containsExactly(1, 6);
        assertThat(countPrototypesPerClass(createClusters(1, 1), 2, 4, false)).containsExactly(2, 2);
    }

    @Test
    void selectsRowsThatRKnnClassifiesCorrectly() {
        float[] labels = PrototypeReferenceValues.getFloats("labels");
        for (int row = 0; row < labels.length; row++) {
            labels[row] = labels[row] == 0 ? 1 : 0;
        }
        int[] correct = PrototypeReferenceValues.getInts("knn.correct");
        Examples examples = PrototypeReferenceValues.createExamples(PrototypeReferenceValues.getMatrix("rows"), labels);
        assertThat(LvqInitializer.selectRows(KernelMemory.createSmall(), examples, 2, correct.length, false))
                .containsExactlyInAnyOrder(correct);
    }

    @Test
    void repeatsRowsOnlyWhenDistinctRowsAreExhausted() {
        Matrix rows = new Matrix(4, 1, new float[] {5, 5, 7, 9});
        assertThat(PrototypeInitializers.sampleRows(rows, 2).values()).containsExactly(5, 7);
        assertThat(PrototypeInitializers.sampleRows(rows, 5).values()).containsExactly(5, 7, 9, 5, 7);
    }

    @Test
    void spansComponentsOfRPrcompWithLongerSideOnFirst() {
        Matrix prototypes = PrototypeInitializers.spanPrincipalPlane(
                PrototypeReferenceValues.getMatrix("rows"), new Lattice(3, 5, false));
        double[] axes = PrototypeReferenceValues.getDoubles("pca.axes");
        double[] deviations = PrototypeReferenceValues.getDoubles("pca.deviations");
        for (int input = 0; input < 3; input++) {
            float middle = prototypes.get(7, input);
            assertThat((double) middle).isCloseTo(PrototypeReferenceValues.getDoubles("pca.mean")[input], within(1e-5));
            assertThat((double) Math.abs(prototypes.get(13, input) - middle))
                    .isCloseTo(Math.abs(deviations[0] * axes[input]), within(1e-5));
            assertThat((double) Math.abs(prototypes.get(8, input) - middle))
                    .isCloseTo(Math.abs(deviations[1] * axes[3 + input]), within(1e-5));
        }
    }

    @Test
    void staysWithinDataRangeForRankDeficientInputs() {
        Lattice lattice = new Lattice(3, 2, false);
        assertThat(PrototypeInitializers.spanPrincipalPlane(new Matrix(2, 1, new float[] {1, 3}), lattice)
                        .values())
                .containsExactlyInAnyOrder(1, 1, 2, 2, 3, 3);
        assertThat(PrototypeInitializers.spanPrincipalPlane(new Matrix(2, 1, new float[] {4, 4}), lattice)
                        .values())
                .containsOnly(4);
    }
}
