package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.input.InputException;

class StudyErrorsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            grid: {hiden: 4}                                  | unknown key "hiden" under grid; did you mean "hidden"?
            seed: 4                                           | unknown key "seed" in the study; did you mean "seeds"?
            grid: {activation: [tansigg]}                     | unknown transfer function "tansigg" under grid.activation; did you mean "tansig"?
            grid: {epochs: 1, epochs: 2}                      | grid.epochs is already set at study.yaml:2
            grid: {}                                          | grid is empty
            grid:                                             | grid is empty
            grid: []                                          | grid is empty
            grid: {hidden: []}                                | grid.hidden is an empty list
            grid: {hidden: 8-0}                               | not "8-0"
            grid: {hidden: [[[8, 4]]]}                        | grid.hidden takes a single value
            grid: {learning_rate: -1}                         | grid.learning_rate takes a number above 0, not "-1"
            grid: {learning_rate: .nan}                       | grid.learning_rate takes a number above 0
            grid: {epochs: 2.5}                               | grid.epochs takes an integer
            grid: {learning_rate: {from: 0.1, to: 1}}         | has no "steps"
            grid: {meta_b: 0.5}                               | it applies when metaplasticity is gaussian or density
            grid: {activation_2: tansig}                      | it applies when hidden has at least 2 layers
            grid: {hidden: 0, activation: tansig}             | grid.activation applies to no configuration
            grid: {trainer: trainrp, learning_rate: 0.1}      | grid.learning_rate applies to no configuration
            grid: {activation: [tansig, hardlim]}             | hardlim is a step function: it has no gradient
            grid: {output: compet}                            | compet is a step function
            grid: {hidden: 0, output: as_first}               | output as_first needs a hidden layer
            grid: {hidden: [8, 64-64], trainer: trainlm}      | hidden 64-64 has 4,675 weights, so trainlm's Jacobian
            grid: {trainer: trainlm, output: softmax}         | trainlm solves least squares
            grid: {hidden: 9999-9999}                         | beyond the limit of 5,000,000
            seeds: 0                                          | seeds takes an integer from 1
            grid: {hidden: [4, 8}                             | not valid YAML
            """)
    void reportsLineAndCause(String line, String expected) {
        assertThatThrownBy(() -> StudyFixtures.loadPlan("data: {path: iris.csv}\n" + line))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("study.yaml:2: ")
                .hasMessageContaining(expected);
    }

    @Test
    void rejectsClassificationOptionsForRegression() {
        assertThatThrownBy(
                        () -> StudyFixtures.loadPlan("data: {path: diabetes.csv}\ngrid: {metaplasticity: posterior}"))
                .hasMessageContaining("this data has no classes");
        assertThatThrownBy(() -> StudyFixtures.loadPlan("data: {path: diabetes.csv}\ngrid: {output: softmax}"))
                .hasMessageContaining("use purelin");
    }

    @Test
    void rejectsRankingScalingsByQuantizationError() {
        String study = "data: {path: wine.csv, target: none}\ngrid: {model: som, scaling: [zscore, minmax]}";
        assertThatThrownBy(() -> StudyFixtures.loadPlan(study))
                .hasMessageContaining("cannot rank the values of grid.scaling");
        assertThat(StudyFixtures.loadPlan(study + "\nevaluation: {metric: topographic_error}")
                        .getConfigurationCount())
                .isEqualTo(2);
    }

    @Test
    void rejectsMissingDropWithTooFewCompleteRows() {
        String study = "data: {path: wbcd.csv, missing_values: [%s]}\ngrid: {missing: [impute, drop]}";
        assertThatThrownBy(() -> StudyFixtures.loadPlan(study.formatted("1, 2, 3, 10")))
                .hasMessageContaining("no training rows");
        assertThat(StudyFixtures.loadPlan(study.formatted("9")).getConfigurationCount())
                .isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({
        "mlp, quantization_error, competitive or som or lvq",
        "rbf, quantization_error, competitive or som or lvq",
        "lvq, topographic_error, som"
    })
    void rejectsMetricThatNoFamilyOfTheGridMeasures(String model, String metric, String expectedFamilies) {
        String study = "data: {path: iris.csv}\nevaluation: {metric: " + metric + "}\ngrid: {model: [%s]}";
        assertThatThrownBy(() -> StudyFixtures.loadPlan(study.formatted(model)))
                .hasMessageContaining(metric + "; add model " + expectedFamilies + ",");
        assertThat(StudyFixtures.loadPlan(study.formatted(model + ", som")).getConfigurationCount())
                .isEqualTo(2);
    }

    @Test
    void rejectsRunCountOverflow() {
        String range = "{from: 0.001, to: 0.9, steps: 100000}";
        assertThatThrownBy(() -> StudyFixtures.loadPlan(
                        "data: {path: iris.csv}\ngrid: {learning_rate: R, steepness: R, goal: R, momentum: R}"
                                .replace("R", range)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("too many to number");
    }

    @Test
    void rejectsDuplicateDatasetNames() {
        assertThatThrownBy(() -> StudyFixtures.loadPlan("data:\n- {path: iris.csv}\n- {path: wine.csv, name: iris}"))
                .hasMessageStartingWith("study.yaml:3: ")
                .hasMessageContaining("give each its own data.name");
    }
}
