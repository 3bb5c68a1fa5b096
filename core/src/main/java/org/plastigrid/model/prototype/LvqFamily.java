package org.plastigrid.model.prototype;

import java.util.ArrayList;
import java.util.List;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Examples;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.Task;
import org.plastigrid.kernel.KernelMemory;
import org.plastigrid.model.TrainingRequest;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.Parameter;

/** {@code model: lvq}, Kohonen's learning vector quantization. */
public final class LvqFamily extends CodebookFamily {
    @Override
    public String getName() {
        return "lvq";
    }

    @Override
    public boolean supportsTask(Task task) {
        return task == Task.CLASSIFICATION;
    }

    @Override
    public List<Parameter<?>> getParameters() {
        return LvqParameters.ALL;
    }

    @Override
    public double estimateSeconds(
            Configuration configuration, DatasetShape shape, long batchableRunCount, int laneCount) {
        int unitCount = getUnitCount(configuration);
        PrototypeCostModel costModel = new PrototypeCostModel(shape, laneCount, unitCount);
        double seconds = 1.5 * costModel.estimateScoringSeconds()
                + new PrototypeCostModel(shape, laneCount, shape.trainingRowCount())
                        .estimateSearchSeconds(4.0 * unitCount);
        for (LvqPhase.Settings phase : getPhaseSettings(configuration, shape.trainingRowCount())) {
            seconds += costModel.estimateWinnerUpdateSeconds((phase.rule().hasWindow() ? 1.3 : 1) * phase.stepCount());
        }
        return seconds;
    }

    @Override
    TrainingSchedule createSchedule(TrainingRequest request, KernelMemory memory, double[] multipliers) {
        Configuration configuration = request.configuration();
        Examples examples = request.examples();
        int classCount = request.datasetShape().classCount();
        boolean proportional = configuration.get(LvqParameters.ALLOCATION).equals("proportional");
        int[] rows = LvqInitializer.selectRows(memory, examples, classCount, getUnitCount(configuration), proportional);
        int[] labels = new int[rows.length];
        Matrix outputs = new Matrix(rows.length, classCount);
        for (int unit = 0; unit < rows.length; unit++) {
            labels[unit] = (int) examples.targets()[rows[unit]];
            outputs.set(unit, labels[unit], 1);
        }
        TrainingState state = TrainingState.from(
                PrototypeInitializers.selectRows(examples.inputs(), rows), memory, examples, multipliers);
        List<TrainingPhase> phases = getPhaseSettings(configuration, examples.getRowCount()).stream()
                .<TrainingPhase>map(settings -> new LvqPhase(state, labels, settings))
                .toList();
        return new TrainingSchedule(
                state, phases, () -> createCodebook(configuration, state.copyPrototypes(), outputs));
    }

    private static List<LvqPhase.Settings> getPhaseSettings(Configuration configuration, int rowCount) {
        double window = configuration.find(LvqParameters.WINDOW).orElse(0.0);
        double epsilon = configuration.find(LvqParameters.EPSILON).orElse(0.0);
        List<LvqPhase.Settings> phases = new ArrayList<>();
        phases.add(new LvqPhase.Settings(
                LvqRule.of(configuration.get(LvqParameters.RULE)),
                PrototypeParameters.getStepCount(configuration, rowCount),
                configuration.get(LvqParameters.LEARNING_RATE),
                window,
                epsilon));
        LvqParameters.findFineRule(configuration)
                .ifPresent(rule -> phases.add(new LvqPhase.Settings(
                        rule,
                        configuration.get(LvqParameters.FINE_STEPS),
                        configuration.get(LvqParameters.FINE_RATE),
                        window,
                        epsilon)));
        return phases;
    }

    @Override
    int getUnitCount(Configuration configuration) {
        return configuration.get(LvqParameters.PROTOTYPES);
    }

    @Override
    Codebook createCodebook(Configuration configuration, Matrix prototypes, Matrix outputs) {
        return new Codebook(prototypes, outputs, null, true);
    }
}
