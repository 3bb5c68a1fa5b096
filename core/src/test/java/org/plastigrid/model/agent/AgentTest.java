package org.plastigrid.model.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.rng.UniformRandomProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.input.InputException;
import org.plastigrid.model.StopReason;
import org.plastigrid.model.perceptron.DenseLayer;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Replay;
import org.plastigrid.study.Run;
import org.plastigrid.study.RunResult;
import org.plastigrid.study.StudyFixtures;

class AgentTest {
    /** A breadth-first search, which is independent of how rooms and gaps are generated. */
    private static boolean isGoalReachable(GridWorld world, Predicate<Cell> isClosed) {
        Set<Cell> visited = new HashSet<>(List.of(world.start()));
        Deque<Cell> queue = new ArrayDeque<>(visited);
        while (!queue.isEmpty()) {
            Cell position = queue.poll();
            Direction.ALL.stream()
                    .map(position::getNeighbour)
                    .filter(next -> !world.isBlocked(next) && !isClosed.test(next) && visited.add(next))
                    .forEach(queue::add);
        }
        return visited.contains(world.goal()) && !world.isBlocked(world.start());
    }

    @ParameterizedTest
    @EnumSource(Scenario.class)
    void generatesWorldsWhoseGoalIsReachableOnlyThroughEveryGap(Scenario scenario) {
        UniformRandomProvider random = new RandomStreams(1, 1).createStream("test");
        for (int worldIndex = 0; worldIndex < 120; worldIndex++) {
            int wallCount = 1 + worldIndex % scenario.getMaxWallCount();
            GridWorld world = GridWorld.generateRandom(scenario, wallCount, random);
            Wall wall = world.walls().get(worldIndex / scenario.getMaxWallCount() % wallCount);
            Wall closed = new Wall(wall.vertical(), wall.line(), wall.from(), wall.to(), -9, wall.goalSide());
            assertThat(world.walls()).hasSize(wallCount);
            assertThat(isGoalReachable(world, _ -> false)).as("%s", world).isTrue();
            assertThat(isGoalReachable(world, closed::containsCell))
                    .as("%s", world)
                    .isFalse();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "vertical, 1, 0.95",
        "vertical, 8, 0.95",
        "horizontal, 1, 0.95",
        "horizontal, 10, 0.95",
        "maze, 1, 0.8",
        "maze, 12, 0.8"
    })
    void reachesGoalsOfTestWorldsOnlyAfterTraining(String scenario, int obstacles, double minGoalFraction) {
        List<RunResult> runs = StudyFixtures.trainAllRuns(StudyFixtures.loadExperiment(
                "grid: {model: agent, scenario: " + scenario + ", obstacles: " + obstacles + "}"));
        assertThat(StudyFixtures.computeMean(runs, Metric.GOAL_REACHED)).isGreaterThanOrEqualTo(minGoalFraction);
        assertThat(StudyFixtures.computeMean(runs, Metric.UNTRAINED_GOAL_REACHED))
                .isLessThan(0.1);
        assertThat(runs)
                .allMatch(run -> run.stopReason() == StopReason.GOAL
                        && run.metrics().get(Metric.STEPS_TO_LEARN)
                                >= run.metrics().get(Metric.CORRECTIONS));
    }

    @Test
    void scoresWithoutExpertCorrections() {
        List<RunResult> runs = StudyFixtures.trainAllRuns(
                StudyFixtures.loadExperiment("grid: {model: agent, learning_rate: 1e-20, epochs: 3}"));
        assertThat(StudyFixtures.computeMean(runs, Metric.GOAL_REACHED))
                .isEqualTo(StudyFixtures.computeMean(runs, Metric.UNTRAINED_GOAL_REACHED));
        assertThat(StudyFixtures.computeMean(runs, Metric.COLLISIONS)).isGreaterThan(0.2);
    }

    @Test
    void updatesWeightsByTheErrorCorrectionRule() {
        // From zero weights every output is 0.5, and north wins the tie. The goal is one step east, with no wall.
        DenseLayer layer = DenseLayer.createRandom(Sensors.COUNT, 4, 0, new RandomStreams(1, 1));
        new ImitationTrainer(layer, 0.2).trainEpisode(new GridWorld(List.of(), new Cell(5, 5), new Cell(6, 5)));
        for (int unit = 0; unit < 4; unit++) {
            for (int input = 0; input <= Sensors.COUNT; input++) {
                boolean isActive = input == 1 || input == Sensors.COUNT;
                assertThat(layer.weights().get(unit, input))
                        .isCloseTo(!isActive ? 0 : unit == 1 ? 0.1f : -0.1f, within(0f));
            }
        }
    }

    @Test
    void replaysOnTheTestWorldsOfTheRun() {
        Experiment experiment = StudyFixtures.loadExperiment("grid: {model: agent, scenario: maze, epochs: 2}");
        for (Run run : experiment.runs(0, 10)) {
            Replay replay = Replay.of(experiment.protocol(), run);
            Agent agent = (Agent) replay.getModel().orElseThrow();
            long goalCount =
                    AgentFamily.generateTestWorlds(run.configuration(), new RandomStreams(run.seed(), 1)).stream()
                            .filter(world -> agent.runEpisode(world).path().contains(world.goal()))
                            .count();
            assertThat(replay.getResult().metrics().get(Metric.GOAL_REACHED)).isEqualTo(goalCount / 100.0);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {grid: {model: agent, obstacles: 9}} | at most 8 obstacles
            {grid: {model: agent}, data: {path: iris.csv}} | with no data section
            {grid: {model: [agent, mlp]}} | the study has no data
            {grid: {model: agent}, evaluation: {folds: 3}} | evaluation.folds does not apply
            {grid: {model: agent}, evaluation: {metric: accuracy}} | goal_reached
            """)
    void rejectsInvalidStudyWithHint(String study, String expectedMessage) {
        assertThatThrownBy(() -> StudyFixtures.loadPlan(study))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(expectedMessage);
    }
}
