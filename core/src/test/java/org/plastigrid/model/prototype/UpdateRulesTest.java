package org.plastigrid.model.prototype;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.model.Lattice;

class UpdateRulesTest {
    private final TrainingState state = PrototypeReferenceValues.createState();

    /** Trains in three epochs, so that a rule must keep its rates from one to the next. */
    private static void trainInOrder(TrainingPhase phase, String order) {
        int[] rows = PrototypeReferenceValues.getInts(order);
        for (int completedStepCount = 0; completedStepCount < rows.length; completedStepCount += 60) {
            phase.trainEpoch(
                    Arrays.copyOfRange(rows, completedStepCount, completedStepCount + 60), 60, completedStepCount);
        }
    }

    private void assertMatchesReference(String name) {
        assertThat(state.copyPrototypes().values())
                .containsExactly(PrototypeReferenceValues.getFloats(name), within(2e-5f));
    }

    @ParameterizedTest
    @ValueSource(strings = {"olvq1", "lvq1", "lvq2.1", "lvq3"})
    void matchesLvqOfRClass(String rule) {
        int[] labels = Arrays.copyOf(PrototypeReferenceValues.getInts("labels"), 20);
        trainInOrder(
                new LvqPhase(state, labels, new LvqPhase.Settings(LvqRule.of(rule), 180, 0.3, 0.3, 0.2)), "lvq.order");
        assertMatchesReference(rule);
    }

    @Test
    void matchesSingleClassLvq1OfRInCompetitivePhase() {
        trainInOrder(new CompetitivePhase(state, 180, 0.3), "lvq.order");
        assertMatchesReference("competitive");
    }

    @ParameterizedTest
    @CsvSource({"bubble, hexagonal", "gaussian, hexagonal"})
    void matchesOnlineSomOfR(String kind, String topology) {
        trainInOrder(new OnlineSomPhase(state, createNeighbourhood(state, kind, topology), 180, 0.3, 2.7), "som.order");
        assertMatchesReference("online." + kind + "." + topology);
    }

    @ParameterizedTest
    @CsvSource({"bubble, hexagonal, 61, 2", "bubble, rectangular, 180, 3", "gaussian, hexagonal, 1, 1"})
    void matchesBatchSomOfR(String kind, String topology, int stepCount, int epochCount) {
        TrainingLoop.Result result =
                runPhase(state, new BatchSomPhase(state, createNeighbourhood(state, kind, topology), stepCount, 1.8));
        assertThat(result).isEqualTo(new TrainingLoop.Result(epochCount, false));
        assertMatchesReference("batch." + kind + "." + topology);
    }

    @Test
    void treatsWeightTwoAsDuplicateRowInBatchSom() {
        state.rowWeights()[7] = 2;
        Matrix duplicatedRows = PrototypeInitializers.selectRows(
                PrototypeReferenceValues.getMatrix("rows"),
                IntStream.range(0, 61).map(row -> row < 60 ? row : 7).toArray());
        double[] ones = new double[61];
        Arrays.fill(ones, 1);
        TrainingState duplicatedState = TrainingState.from(
                PrototypeReferenceValues.getMatrix("start"),
                KernelMemory.createSmall(),
                PrototypeReferenceValues.createExamples(duplicatedRows),
                ones);
        for (TrainingState trainedState : List.of(state, duplicatedState)) {
            runPhase(
                    trainedState,
                    new BatchSomPhase(
                            trainedState, createNeighbourhood(trainedState, "gaussian", "hexagonal"), 1, 2.7));
        }
        assertThat(state.copyPrototypes().values())
                .containsExactly(duplicatedState.copyPrototypes().values(), within(1e-5f));
    }

    @Test
    void scalesSmallRateByWeightWithoutOvershooting() {
        state.rowWeights()[0] = 3;
        state.rowWeights()[1] = 1e200;
        assertThat(state.computeStepSize(1e-5, 0)).isCloseTo(3e-5f, within(1e-9f));
        // A weight of 3 turns odds of 1/3 into odds of 1.
        assertThat(state.computeStepSize(0.25, 0)).isEqualTo(0.5f);
        assertThat(state.computeStepSize(0.25, 1)).isEqualTo(1);
        assertThat(state.computeStepSize(0.25, 2)).isEqualTo(0.25f);
    }

    @ParameterizedTest
    @ValueSource(strings = {"bubble", "gaussian"})
    void reducesToCompetitiveLayerAtRadiusZero(String kind) {
        trainInOrder(
                new OnlineSomPhase(state, createNeighbourhood(state, kind, "hexagonal"), 180, 0.3, 0), "lvq.order");
        assertMatchesReference("competitive");
    }

    @ParameterizedTest
    @CsvSource({"true, 1.7321", "true, 2.6", "false, 1", "false, 3"})
    void updatesExactlyTheUnitsWithinBubbleRadius(boolean hexagonal, double radius) {
        Lattice lattice = new Lattice(32, 17, hexagonal);
        Matrix row = new Matrix(1, 1, new float[] {1});
        for (int winner = 0; winner < lattice.getUnitCount(); winner += 11) {
            Matrix initialPrototypes = new Matrix(lattice.getUnitCount(), 1);
            initialPrototypes.set(winner, 0, 0.5f);
            TrainingState singleRowState = TrainingState.from(
                    initialPrototypes,
                    KernelMemory.createSmall(),
                    PrototypeReferenceValues.createExamples(row),
                    new double[] {1});
            runPhase(
                    singleRowState,
                    new OnlineSomPhase(
                            singleRowState, new Neighbourhood(singleRowState, lattice, false), 1, 1, radius));
            float[] expected = new float[lattice.getUnitCount()];
            for (int unit = 0; unit < expected.length; unit++) {
                double distance = Math.hypot(
                        lattice.getX(unit) - lattice.getX(winner), lattice.getY(unit) - lattice.getY(winner));
                expected[unit] = distance <= radius ? 1 : 0;
            }
            assertThat(singleRowState.copyPrototypes().values()).isEqualTo(expected);
        }
    }

    @Test
    void divergesWhenPrototypesAreOnlyRepelled() {
        int[] unusedLabels = new int[20];
        Arrays.fill(unusedLabels, 3);
        TrainingLoop.Result result = runPhase(
                state, new LvqPhase(state, unusedLabels, new LvqPhase.Settings(LvqRule.OLVQ1, 60_000, 1, 0, 0)));
        assertThat(result.diverged()).isTrue();
        assertThat(result.epochCount()).isLessThan(1000);
    }

    private static TrainingLoop.Result runPhase(TrainingState state, TrainingPhase phase) {
        return TrainingLoop.runPhases(state, List.of(phase), new RandomStreams(1, 1), epoch -> {});
    }

    private static Neighbourhood createNeighbourhood(TrainingState state, String kind, String topology) {
        return new Neighbourhood(state, new Lattice(5, 4, topology.equals("hexagonal")), kind.equals("gaussian"));
    }
}
