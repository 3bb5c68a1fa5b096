package org.plastigrid.export;

import java.util.List;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.Schema;
import org.plastigrid.data.Table;
import org.plastigrid.data.TableReader;
import org.plastigrid.data.load.DataSpec;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;
import org.plastigrid.model.Model;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.preprocess.FittedPreprocessing;
import org.plastigrid.study.DataSource;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.ModelFamilies;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Replay;

/**
 * A trained model of any family, with the schema, read options and preprocessing that it needs to predict a data file.
 *
 * @param classes the label of each output; empty unless the task is a classification
 */
public record SavedModel(
        Provenance provenance,
        Configuration configuration,
        DatasetShape shape,
        Schema schema,
        TrainingReadOptions readOptions,
        List<String> classes,
        FittedPreprocessing preprocessing,
        Model model) {

    /**
     * The model that {@code replay} trained. Throws an {@link InputException} if it diverged or has no data file.
     *
     * @param plan the plan that contains {@code experiment}
     * @param usesAllRows whether {@code replay} came from {@link Replay#trainOnAllRows}
     */
    public static SavedModel of(Plan plan, Experiment experiment, Replay replay, boolean usesAllRows) {
        Configuration configuration = replay.getResult().run().configuration();
        if (!(experiment.dataSource() instanceof DataSource.Tabular(DataSpec spec))) {
            throw new InputException(
                    "model " + ModelFamilies.of(configuration).getName()
                            + " generates its own data and predicts no rows, so it has no model file; see its report, or replay a run with --seed and without --model");
        }
        Model model = replay.getModel()
                .orElseThrow(() -> new InputException(
                        "training diverged, so there is no model to save; choose another configuration or seed"));
        Dataset dataset = experiment.getDataset();
        return new SavedModel(
                Provenance.of(experiment, replay.getResult(), usesAllRows),
                configuration,
                replay.getDatasetShape(),
                dataset.getSchema(),
                TrainingReadOptions.of(spec.getReadOptions(), dataset),
                dataset.getClasses(),
                replay.getPreprocessing(),
                model);
    }

    /**
     * Opens the model's input columns in {@code data}, which is in the training file's format or a plain CSV. Each key
     * that is set in {@code options} overrides the study's.
     */
    public TableReader open(Source data, ReadOptions options) {
        return ReadOptionsSelector.openReader(this, data, options);
    }

    /** Preprocesses {@code table}, whose columns are matched by name, and returns {@link Model#predict} of the result. */
    public Matrix outputs(Table table) {
        return model.predict(preprocessing.transform(table));
    }
}
