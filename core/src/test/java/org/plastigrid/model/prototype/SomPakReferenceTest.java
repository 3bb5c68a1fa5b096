package org.plastigrid.model.prototype;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.SampleData;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.study.RunResult;
import org.plastigrid.study.StudyFixtures;

/** The demonstrations of SOM_PAK and LVQ_PAK on their own data, as means of 20 seeds. */
class SomPakReferenceTest {
    private static double computeMean(Metric metric, String study) {
        List<RunResult> results = StudyFixtures.trainAllRuns(StudyFixtures.loadExperiment("seeds: 20\n" + study));
        assertThat(results).hasSize(20);
        return results.stream()
                .mapToDouble(result -> result.metrics().get(metric))
                .average()
                .orElseThrow();
    }

    /** SOM_PAK reaches 3.571. */
    @ParameterizedTest
    @ValueSource(strings = {"random", "pca"})
    void matchesSomPakQuantizationError(String start) {
        String study = """
                data: {path: '%s', target: none}
                evaluation: {on_training_rows: true}
                grid: {model: som, scaling: none, map: 12x8, neighbourhood: bubble, start: %s, steps: 1000,
                  learning_rate: 0.05, radius: 10, fine_steps: 10000, fine_rate: 0.02, fine_radius: 3}
                """.formatted(SampleData.getPublicFile("kohonen/ex.dat"), start);
        assertThat(computeMean(Metric.QUANTIZATION_ERROR, study)).isLessThan(1.03 * 3.571);
    }

    /** LVQ_PAK reaches 0.893, and 0.905 after balancing and fine tuning. Class F has one training row. */
    @ParameterizedTest
    @CsvSource({"none, 0.89", "lvq1, 0.895", "lvq2.1, 0.895", "lvq3, 0.895"})
    void matchesLvqPakAccuracy(String fineRule, double minAccuracy) {
        String study = """
                data: {path: '%s', test: '%s'}
                grid: {model: lvq, scaling: none, prototypes: 200, steps: 5000, fine_rule: %s}
                """.formatted(
                SampleData.getPublicFile("kohonen/ex1.dat"), SampleData.getPublicFile("kohonen/ex2.dat"), fineRule);
        assertThat(computeMean(Metric.ACCURACY, study)).isGreaterThan(minAccuracy);
    }
}
