package org.plastigrid.model.agent;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.model.Model;
import org.plastigrid.model.perceptron.DenseLayer;
import org.plastigrid.parameter.Configuration;

/** A layer with one sigmoid unit per {@link Direction}. The unit with the maximum output selects the next step. */
public final class Agent implements Model {
    private static final String ARRAY_NAME = "layer_1";

    private final DenseLayer layer;

    private Agent(DenseLayer layer) {
        this.layer = layer;
    }

    /** Returns a run's agent with its initial weights. */
    public static Agent createUntrained(Configuration configuration, RandomStreams randomStreams) {
        return new Agent(DenseLayer.createRandom(
                Sensors.COUNT, Direction.ALL.size(), configuration.get(AgentFamily.FIRST_WEIGHTS), randomStreams));
    }

    static Agent restore(Map<String, Matrix> arrays) {
        return new Agent(DenseLayer.restore(arrays, ARRAY_NAME, Sensors.COUNT, Direction.ALL.size()));
    }

    static double computeSigmoid(double netInput) {
        return 1 / (1 + StrictMath.exp(-netInput));
    }

    DenseLayer getLayer() {
        return layer;
    }

    /** Moves from the start of {@code world} until the episode terminates, without learning. */
    public Trajectory runEpisode(GridWorld world) {
        List<Cell> path = new ArrayList<>(List.of(world.start()));
        BitSet visited = new BitSet(GridWorld.WIDTH * GridWorld.HEIGHT);
        float[] inputs = new float[Sensors.COUNT];
        Cell position = world.start();
        while (!position.equals(world.goal())) {
            int cellIndex = position.y() * GridWorld.WIDTH + position.x();
            if (visited.get(cellIndex)) {
                return new Trajectory(path, Trajectory.Termination.LOOP);
            }
            visited.set(cellIndex);
            Sensors.readInputs(world, position, inputs);
            position = position.getNeighbour(Direction.ALL.get(layer.findMaxUnit(inputs, 0)));
            if (world.isBlocked(position)) {
                return new Trajectory(path, Trajectory.Termination.COLLISION);
            }
            path.add(position);
        }
        return new Trajectory(path, Trajectory.Termination.GOAL);
    }

    /** Returns the units' outputs for rows of sensor values. */
    @Override
    public Matrix predict(Matrix inputs) {
        Matrix outputs = new Matrix(inputs.rows(), layer.getUnitCount());
        for (int row = 0; row < inputs.rows(); row++) {
            for (int unit = 0; unit < layer.getUnitCount(); unit++) {
                outputs.set(row, unit, (float)
                        computeSigmoid(layer.computeNetInput(unit, inputs.values(), row * inputs.columns())));
            }
        }
        return outputs;
    }

    @Override
    public Map<String, Matrix> getArrays() {
        return Map.of(ARRAY_NAME, layer.toInputMajor());
    }
}
