package org.plastigrid.model.agent;

import java.util.List;
import org.plastigrid.model.perceptron.DenseLayer;

/**
 * Trains an agent's layer against an expert policy, and updates the weights after each step that the expert rejects.
 */
final class ImitationTrainer {
    private final DenseLayer layer;
    private final double learningRate;
    private final float[] inputs = new float[Sensors.COUNT];

    private long stepCount;
    private long stepsToLearn;
    private long correctionCount;

    ImitationTrainer(DenseLayer layer, double learningRate) {
        this.layer = layer;
        this.learningRate = learningRate;
    }

    /**
     * The expert accepts an unblocked step that approaches the exit of the next wall or, in the last room, the goal.
     */
    private static boolean isExpertStep(GridWorld world, Cell position, Direction direction) {
        Wall nextWall = world.findNextWall(position);
        return position.isApproaching(direction, nextWall == null ? world.goal() : nextWall.getExit())
                && !world.isBlocked(position.getNeighbour(direction));
    }

    /** Moves from the start to the goal, and returns whether no step needed a correction. */
    boolean trainEpisode(GridWorld world) {
        long previousCorrectionCount = correctionCount;
        Cell position = world.start();
        while (!position.equals(world.goal())) {
            Sensors.readInputs(world, position, inputs);
            Direction selected = Direction.ALL.get(layer.findMaxUnit(inputs, 0));
            stepCount++;
            position = position.getNeighbour(
                    isExpertStep(world, position, selected) ? selected : correctStep(world, position));
        }
        return correctionCount == previousCorrectionCount;
    }

    /** Applies {@code w += rate * (target - output) * x} to every unit, and returns the expert's step. */
    private Direction correctStep(GridWorld world, Cell position) {
        correctionCount++;
        stepsToLearn = stepCount;
        List<Direction> expertSteps = Direction.ALL.stream()
                .filter(direction -> isExpertStep(world, position, direction))
                .toList();
        for (int unit = 0; unit < layer.getUnitCount(); unit++) {
            double target = expertSteps.contains(Direction.ALL.get(unit)) ? 1 : 0;
            double output = Agent.computeSigmoid(layer.computeNetInput(unit, inputs, 0));
            layer.updateUnit(unit, (float) (learningRate * (target - output)), inputs, 0);
        }
        return expertSteps.getFirst();
    }

    long getCorrectionCount() {
        return correctionCount;
    }

    /** The step count at the last correction. */
    long getStepsToLearn() {
        return stepsToLearn;
    }
}
