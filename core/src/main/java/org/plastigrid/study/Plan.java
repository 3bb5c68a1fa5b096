package org.plastigrid.study;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.load.DataSpec;
import org.plastigrid.data.load.DatasetLoader;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.preprocess.InputParameters;
import org.plastigrid.preprocess.PreprocessingParameters;

/** A validated study with its data: one experiment for each data set. */
public record Plan(Study study, List<Experiment> experiments) {
    /** Reads a study file and the data that it names. */
    public static Plan load(Source file) {
        return load(Study.read(file), file);
    }

    /** Reads the data that {@code study} names, relative to {@code file}, and checks that its runs can be trained. */
    static Plan load(Study study, Source file) {
        Plan plan = of(
                study,
                study.getDatasetEntries().stream()
                        .map(entry -> loadDataset(entry, file))
                        .toList());
        PlanValidator.requireTrainable(plan);
        return plan;
    }

    private static Dataset loadDataset(Study.DatasetEntry entry, Source studyFile) {
        return switch (entry.source()) {
            case DataSource.Tabular(DataSpec spec) ->
                DatasetLoader.load(spec, entry.evaluation().getGroup(), studyFile);
            case DataSource.Generated _ -> Dataset.createGenerated(DataSource.Generated.DATASET_NAME);
        };
    }

    /** Resolves {@code study} on loaded data, given in the order of {@link Study#getDatasetEntries}. */
    public static Plan of(Study study, List<Dataset> datasets) {
        List<GridSpec> specs = study.getGrids();
        List<Set<String>> appliedKeys = new ArrayList<>();
        specs.forEach(_ -> appliedKeys.add(new HashSet<>()));
        List<Experiment> experiments = new ArrayList<>();
        String location = specs.getFirst().getLocation();
        try {
            long runCount = 0;
            for (Dataset dataset : datasets) {
                Study.DatasetEntry entry = study.getDatasetEntries().get(experiments.size());
                Protocol protocol = entry.evaluation().createProtocol(dataset, study.getDefaultsVersion());

                List<List<Block>> grids = new ArrayList<>();
                for (GridSpec spec : specs) {
                    grids.add(new GridResolver(
                                    spec, protocol.getShape(), protocol.getProfile(), appliedKeys.get(grids.size()))
                            .resolveBlocks());
                }
                Experiment experiment =
                        new Experiment(entry.source(), protocol, new Grid(grids, location), study.getSeeds());
                requireComparableUnits(experiment, location);

                runCount = Math.addExact(runCount, experiment.getRunCount());
                experiments.add(experiment);
            }
        } catch (ArithmeticException e) {
            throw new InputException(
                    location, "the study has more than 9 x 10^18 runs, too many to number; shorten or drop some axes");
        }
        for (int index = 0; index < specs.size(); index++) {
            specs.get(index).requireAllKeysApplied(appliedKeys.get(index));
        }
        return new Plan(study, List.copyOf(experiments));
    }

    /** Ranking by a distance between preprocessed rows would favour the preprocessing with the smallest scale. */
    private static void requireComparableUnits(Experiment experiment, String location) {
        if (experiment.protocol().metric() != Metric.QUANTIZATION_ERROR) {
            return;
        }
        List<Parameter<?>> keys = new ArrayList<>(List.of(
                PreprocessingParameters.SCALING, PreprocessingParameters.EXTREME_VALUES, PreprocessingParameters.CLIP));
        keys.addAll(InputParameters.ALL);
        for (Parameter<?> key : keys) {
            if (experiment.grid().getLevels(key).size() > 1) {
                throw new InputException(
                        location,
                        ("quantization_error is in the units of the preprocessed inputs, so it cannot rank the values"
                                        + " of grid.%s; give it one value, or set evaluation.metric to another metric")
                                .formatted(key.getName()));
            }
        }
    }

    public long getConfigurationCount() {
        return experiments.stream()
                .mapToLong(experiment -> experiment.grid().size())
                .sum();
    }

    public long getRunCount() {
        return experiments.stream().mapToLong(Experiment::getRunCount).sum();
    }

    /** Returns the grid keys that are columns of this study's tables; {@link Parameter#getCell} fills them. */
    public List<Parameter<?>> getColumnParameters() {
        Set<String> keys = new HashSet<>();
        study.getGrids().forEach(spec -> keys.addAll(spec.getKeys()));
        for (Experiment experiment : experiments) {
            for (Block block : experiment.grid().getBlocks()) {
                keys.addAll(block.axes().keySet());
            }
        }
        // A family's keys are columns even where they are null throughout, as meta_a is under auto, so that a
        // script works on every study of that family. Only the layers that exist get a numbered column.
        study.getGrids().stream()
                .flatMap(spec -> spec.getFamilies().stream())
                .flatMap(family -> family.getParameters().stream())
                .filter(parameter -> !parameter.isConditionallyNeutral())
                .map(Parameter::getName)
                .filter(key -> !ModelFamilies.isPerLayerKey(key))
                .forEach(keys::add);
        return ModelFamilies.getParameters().stream()
                .filter(parameter -> keys.contains(parameter.getName()))
                .toList();
    }
}
