package org.plastigrid.model.mlp;

import java.util.Collections;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Examples;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.data.Task;
import org.plastigrid.kernel.MemoryBudget;
import org.plastigrid.model.TrainingResult;
import org.plastigrid.model.mlp.network.NetworkSpec;
import org.plastigrid.study.ConfigurationFixtures;

/** Trains from fixed weights on a small fixed table. trainers.py builds the same table and weights. */
record MlpFixture(MlpOptions options, NetworkSpec network, Examples examples) {
    static final int ROW_COUNT = 30;
    static final int INPUT_COUNT = 3;

    private static final MlpTrainer TRAINER = new MlpTrainer(MemoryBudget.ofCurrentJvm());

    /** @param classCount 0 for a regression */
    static MlpFixture of(int classCount, String gridKeys) {
        DatasetShape shape = new DatasetShape(
                classCount == 0 ? Task.REGRESSION : Task.CLASSIFICATION, classCount, 1, INPUT_COUNT, ROW_COUNT);
        MlpOptions options = MlpOptions.from(ConfigurationFixtures.parseConfiguration(gridKeys, shape));
        Examples examples =
                new Examples(new Matrix(ROW_COUNT, INPUT_COUNT), new float[ROW_COUNT], new float[ROW_COUNT]);
        for (int row = 0; row < ROW_COUNT; row++) {
            for (int input = 0; input < INPUT_COUNT; input++) {
                examples.inputs().set(row, input, (float) (1.5 * Math.sin((1.3 + input) * row + 2.1 * input + 0.5)));
            }
            float signal = (examples.inputs().get(row, 0) + examples.inputs().get(row, 1) + 3) / 6;
            examples.targets()[row] = classCount == 0 ? signal : (int) (signal * classCount);
            examples.weights()[row] = row % 2 == 0 ? 0.75f : 1.25f;
        }
        return new MlpFixture(options, NetworkSpec.of(options.network(), shape, INPUT_COUNT), examples);
    }

    float[] createInitialWeights() {
        float[] weights = new float[(int) network.sizes().getWeightCount()];
        for (int index = 0; index < weights.length; index++) {
            weights[index] = (float) (0.6 * Math.sin(1.7 * index * index + 0.3));
        }
        return weights;
    }

    MlpRequest createRequest() {
        return new MlpRequest(options, network.datasetShape(), new RandomStreams(1, 1), examples, null, null);
    }

    /**
     * Returns the first of {@code runCount} equal runs. One run trains with its units in the lanes, and 16 with a lane
     * each.
     */
    TrainingResult trainCopies(int runCount) {
        return TRAINER.train(Collections.nCopies(runCount, createRequest()), (_, _) -> createInitialWeights())
                .getFirst();
    }

    static float[] getWeights(TrainingResult result) {
        return ((MlpModel) result.model()).getWeights();
    }
}
