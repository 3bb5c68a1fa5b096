package org.plastigrid.model.prototype;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Examples;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.Task;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.evaluation.MetricValues;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.model.Lattice;

class CodebookTest {
    private static Matrix createColumn(float... values) {
        return new Matrix(values.length, 1, values);
    }

    private static Codebook createUnlabelledCodebook(Matrix prototypes, Lattice lattice) {
        return new Codebook(prototypes, new Matrix(prototypes.rows(), 0), lattice, false);
    }

    @ParameterizedTest
    @CsvSource({"5, 4, hexagonal", "2, 10, rectangular", "1, 20, hexagonal", "20, 1, rectangular"})
    void matchesRKohonenWinnersErrorsAndUMatrix(int columnCount, int rowCount, String topology) {
        String name = columnCount + "x" + rowCount + "." + topology + ".";
        Codebook map = createUnlabelledCodebook(
                PrototypeReferenceValues.getMatrix(name + "codebook"),
                new Lattice(columnCount, rowCount, topology.equals("hexagonal")));
        Map<Metric, Double> errors = map.computeMetrics(PrototypeReferenceValues.getMatrix("rows"));

        assertThat(map.findBestMatchingUnits(PrototypeReferenceValues.getMatrix("rows"))
                        .units())
                .isEqualTo(PrototypeReferenceValues.getInts(name + "winners"));
        assertThat(errors.get(Metric.QUANTIZATION_ERROR))
                .isCloseTo(PrototypeReferenceValues.getDoubles(name + "quantization")[0], within(1e-6));
        assertThat(errors.get(Metric.TOPOGRAPHIC_ERROR))
                .isCloseTo(PrototypeReferenceValues.getDoubles(name + "topographic")[0], within(1e-6));
        assertThat(map.computeUMatrix()).containsExactly(PrototypeReferenceValues.getDoubles(name + "u"), within(2e-6));
    }

    @Test
    void labelsUnitsWithWeightedClassFractionsAndFillsEmptyUnits() {
        Matrix prototypes = createColumn(0, 10, 13);
        Examples examples = new Examples(createColumn(0, 1, 2, 9), new float[] {0, 0, 1, 0}, new float[] {1, 1, 6, 1});
        Matrix fractions = UnitLabeler.computeOutputs(
                Codebook.createSearch(KernelMemory.createSmall(), prototypes),
                prototypes,
                examples,
                new DatasetShape(Task.CLASSIFICATION, 2, 1, 1, 4));
        assertThat(fractions.values()).containsExactly(0.25f, 0.75f, 1, 0, 1, 0);
    }

    @Test
    void labelsUnitsWithMeanTargetInRegression() {
        Matrix prototypes = createColumn(0, 10);
        Matrix means = UnitLabeler.computeOutputs(
                Codebook.createSearch(KernelMemory.createSmall(), prototypes),
                prototypes,
                PrototypeReferenceValues.createExamples(createColumn(0, 1, 9), 0, 0.5f, 1),
                new DatasetShape(Task.REGRESSION, 0, 0, 1, 3));
        assertThat(new Codebook(prototypes, means, null, false)
                        .predict(createColumn(7, -3))
                        .values())
                .containsExactly(1, 0.25f);
    }

    @Test
    void scoresLvqClassesByDistanceAndBreaksTiesByWinner() {
        Matrix labels = new Matrix(3, 3, new float[] {0, 1, 0, 1, 0, 0, 1, 0, 0});
        Matrix scores = new Codebook(createColumn(0, 3, 50), labels, null, true).predict(createColumn(1, 3, 1.5f));
        // From the definition: squared distances of 4 and 1; then 0 and 9; then equal. The third class has no
        // prototype.
        assertThat(scores.values()).containsExactly(new float[] {0.2f, 0.8f, 0, 1, 0, 0, 0.5f, 0.5f, 0}, within(1e-6f));
        assertThat(MetricValues.predictClass(scores, 2)).isEqualTo(1);
    }

    @Test
    void matchesSammonStressOfRMass() {
        double stress = PrototypeReferenceValues.getDoubles("sammon.stress")[0];
        assertThat(SammonMapping.of(createUnlabelledCodebook(PrototypeReferenceValues.getMatrix("start"), null))
                        .stress())
                .isCloseTo(stress, within(0.02 * stress));
    }

    @Test
    void preservesDistancesOfCoplanarPointsWithDuplicates() {
        Matrix points = new Matrix(4, 3, new float[] {0, 0, 1, 3, 0, 1, 0, 4, 1, 0, 4, 1});
        SammonMapping flat = SammonMapping.of(createUnlabelledCodebook(points, null));
        assertThat(flat.stress()).isLessThan(1e-12);
        assertThat(Math.hypot(flat.x()[1] - flat.x()[3], flat.y()[1] - flat.y()[3]))
                .isCloseTo(5, within(1e-6));

        SammonMapping same = SammonMapping.of(createUnlabelledCodebook(
                PrototypeInitializers.selectRows(points, IntStream.of(1, 1).toArray()), null));
        assertThat(same.x()).containsExactly(0, 0);
    }
}
