package org.plastigrid.model.agent;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.data.Task;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.input.ValueType;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.model.Model;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.model.StopReason;
import org.plastigrid.model.Trainer;
import org.plastigrid.model.TrainingResult;
import org.plastigrid.model.perceptron.DenseLayer;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.parameter.ResolutionContext;

/**
 * {@code model: agent}, after Anchique Leal et al. 2008. The worlds, the sensors and the expert policy are our design.
 */
public final class AgentFamily implements ModelFamily {
    public static final int TEST_WORLD_COUNT = 100;

    public static final Parameter<String> SCENARIO = Parameter.builder(
                    "scenario",
                    ValueType.ofChoice("scenario", Scenario.values()),
                    "The orientation of the walls; maze alternates the two.")
            .withDefault(Scenario.VERTICAL.getKey())
            .build();

    public static final Parameter<Integer> OBSTACLES = Parameter.builder(
                    "obstacles",
                    ValueType.ofInteger(1),
                    "The number of walls in a world: up to 8 vertical, 10 horizontal, or 12 in a maze.")
            .withDefault(4)
            .withValidator(AgentFamily::validateWallCount)
            .build();

    private static final Parameter<Integer> EPOCHS = Parameter.builder(
                    "epochs",
                    ValueType.ofInteger(1, 1_000_000_000),
                    "The maximum number of training worlds. Each is generated anew.")
            .withDefault(1000)
            .build();

    private static final Parameter<Integer> PATIENCE = Parameter.builder(
                    "patience",
                    ValueType.ofInteger(1),
                    "Training stops after this many consecutive worlds without a correction.")
            .withDefault(50)
            .build();

    static final Parameter<Double> FIRST_WEIGHTS =
            DenseLayer.declareFirstWeights().build();

    public static final Parameter<Double> LEARNING_RATE = Parameter.builder(
                    "learning_rate", ValueType.ofPositive(), "The step size of a correction.")
            .withDefault(0.3)
            .build();

    @Override
    public String getName() {
        return "agent";
    }

    @Override
    public boolean supportsTask(Task task) {
        return task == Task.NAVIGATION;
    }

    @Override
    public boolean generatesData() {
        return true;
    }

    @Override
    public Set<Metric> getSpecificMetrics() {
        return Set.of(
                Metric.GOAL_REACHED,
                Metric.UNTRAINED_GOAL_REACHED,
                Metric.COLLISIONS,
                Metric.CORRECTIONS,
                Metric.STEPS_TO_LEARN);
    }

    @Override
    public List<Parameter<?>> getParameters() {
        return List.of(SCENARIO, OBSTACLES, EPOCHS, PATIENCE, FIRST_WEIGHTS, LEARNING_RATE);
    }

    /** Training nearly always stops within a small multiple of {@code patience} worlds. */
    @Override
    public double estimateSeconds(
            Configuration configuration, DatasetShape shape, long batchableRunCount, int laneCount) {
        double worldCount = TEST_WORLD_COUNT + Math.min(configuration.get(EPOCHS), 3.0 * configuration.get(PATIENCE));
        return worldCount * 6e-6 * (1 + configuration.get(OBSTACLES));
    }

    @Override
    public Trainer newTrainer(MemoryBudget budget) {
        return requests -> requests.stream()
                .map(request -> trainRun(request.configuration(), request.randomStreams()))
                .toList();
    }

    @Override
    public Model restore(Configuration configuration, DatasetShape shape, Map<String, Matrix> arrays) {
        return Agent.restore(arrays);
    }

    /** Returns the worlds that a run is scored on. They come from a random stream that training does not use. */
    public static List<GridWorld> generateTestWorlds(Configuration configuration, RandomStreams randomStreams) {
        return Stream.generate(createWorldSupplier(configuration, randomStreams.createStream("unseen worlds")))
                .limit(TEST_WORLD_COUNT)
                .toList();
    }

    private static Optional<String> validateWallCount(int wallCount, ResolutionContext context) {
        Scenario scenario = context.get(SCENARIO, Scenario.class);
        return wallCount > scenario.getMaxWallCount()
                ? Optional.of(
                        "scenario %s has at most %s obstacles, not %s; use fewer, or a separate grid for each scenario"
                                .formatted(scenario.getKey(), scenario.getMaxWallCount(), wallCount))
                : Optional.empty();
    }

    private static Supplier<GridWorld> createWorldSupplier(Configuration configuration, UniformRandomProvider random) {
        Scenario scenario = configuration.get(SCENARIO, Scenario.class);
        int wallCount = configuration.get(OBSTACLES);
        return () -> GridWorld.generateRandom(scenario, wallCount, random);
    }

    private static TrainingResult trainRun(Configuration configuration, RandomStreams randomStreams) {
        long startNanos = System.nanoTime();
        Agent agent = Agent.createUntrained(configuration, randomStreams);
        ImitationTrainer trainer = new ImitationTrainer(agent.getLayer(), configuration.get(LEARNING_RATE));
        Supplier<GridWorld> trainingWorlds =
                createWorldSupplier(configuration, randomStreams.createStream("training worlds"));
        int maxWorldCount = configuration.get(EPOCHS);
        int requiredSuccessCount = configuration.get(PATIENCE);
        int worldCount = 0;
        int consecutiveSuccessCount = 0;
        for (; worldCount < maxWorldCount && consecutiveSuccessCount < requiredSuccessCount; worldCount++) {
            consecutiveSuccessCount = trainer.trainEpisode(trainingWorlds.get()) ? consecutiveSuccessCount + 1 : 0;
        }
        double seconds = (System.nanoTime() - startNanos) * 1e-9;
        if (!agent.getLayer().isFinite()) {
            return TrainingResult.ofDiverged(worldCount, seconds);
        }
        List<GridWorld> testWorlds = generateTestWorlds(configuration, randomStreams);
        List<Trajectory.Termination> trained = runEpisodes(agent, testWorlds);
        List<Trajectory.Termination> untrained =
                runEpisodes(Agent.createUntrained(configuration, randomStreams), testWorlds);
        Map<Metric, Double> metrics = Map.of(
                Metric.GOAL_REACHED, computeFraction(trained, Trajectory.Termination.GOAL),
                Metric.COLLISIONS, computeFraction(trained, Trajectory.Termination.COLLISION),
                Metric.UNTRAINED_GOAL_REACHED, computeFraction(untrained, Trajectory.Termination.GOAL),
                Metric.CORRECTIONS, (double) trainer.getCorrectionCount(),
                Metric.STEPS_TO_LEARN, (double) trainer.getStepsToLearn());
        StopReason reason = consecutiveSuccessCount == requiredSuccessCount ? StopReason.GOAL : StopReason.EPOCHS;
        return new TrainingResult(agent, reason, worldCount, seconds, metrics);
    }

    private static List<Trajectory.Termination> runEpisodes(Agent agent, List<GridWorld> worlds) {
        return worlds.stream()
                .map(world -> agent.runEpisode(world).termination())
                .toList();
    }

    private static double computeFraction(
            List<Trajectory.Termination> terminations, Trajectory.Termination termination) {
        return (double) Collections.frequency(terminations, termination) / terminations.size();
    }
}
