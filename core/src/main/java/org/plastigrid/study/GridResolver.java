package org.plastigrid.study;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.input.InputException;
import org.plastigrid.model.ModelFamily;
import org.plastigrid.parameter.DataProfile;
import org.plastigrid.parameter.DefaultsVersion;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.parameter.ResolutionContext;
import org.plastigrid.preprocess.InputOptions;

/**
 * Resolves a {@link GridSpec} to blocks without enumerating its configurations. Parameters are added in declaration order.
 * A block is split only along an axis that the new parameter's rules read, and only where their results differ.
 */
final class GridResolver {
    static final int MAX_BLOCK_COUNT = 20_000;

    /** Within the sub-block that {@code narrowedAxes} select, the new parameter has the levels of {@code axis}. */
    private record Partition(Map<String, Axis> narrowedAxes, Axis axis) {}

    private final GridSpec spec;
    private final DatasetShape shape;
    private final DataProfile profile;
    private final Set<String> appliedKeys;

    /** @param appliedKeys receives the keys that apply to at least one configuration */
    GridResolver(GridSpec spec, DatasetShape shape, DataProfile profile, Set<String> appliedKeys) {
        this.profile = profile;
        this.spec = spec;
        this.shape = shape;
        this.appliedKeys = appliedKeys;
    }

    List<Block> resolveBlocks() {
        String modelKey = ModelFamilies.MODEL.getName();
        appliedKeys.add(modelKey);
        List<Block> allBlocks = new ArrayList<>();
        for (ModelFamily family : spec.getFamilies()) {
            if (family.generatesData() && !family.supportsTask(shape.task())) {
                throw new InputException(
                        spec.getKeyLocation(ModelFamilies.MODEL),
                        "model " + family.getName()
                                + " generates its training data; move it to a separate study with no data section");
            }
            if (!family.supportsTask(shape.task())) {
                throw new InputException(
                        spec.getKeyLocation(ModelFamilies.MODEL),
                        "model %s does not learn from %s data; choose another model, or set data.target or data.task"
                                .formatted(family.getName(), shape.task().getKey()));
            }
            List<Block> blocks =
                    List.of(Block.EMPTY.withAxis(modelKey, new Axis(List.of(Optional.of(family.getName())))));
            for (Parameter<?> parameter : family.getParameters()) {
                blocks = parameter.isShorthand() ? blocks : addParameter(blocks, parameter);
            }
            allBlocks.addAll(blocks);
        }
        return allBlocks;
    }

    private List<Block> addParameter(List<Block> blocks, Parameter<?> parameter) {
        List<Block> extended = new ArrayList<>();
        for (Block block : blocks) {
            for (Partition partition : partitionBlock(block, parameter)) {
                Block subBlock = block;
                for (Map.Entry<String, Axis> narrowed : partition.narrowedAxes.entrySet()) {
                    subBlock = subBlock.withAxis(narrowed.getKey(), narrowed.getValue());
                }
                extended.add(subBlock.withAxis(parameter.getName(), partition.axis));
            }
            if (extended.size() > MAX_BLOCK_COUNT) {
                throw createTooManyBlocksError(spec.getKeyLocation(parameter));
            }
        }
        return extended;
    }

    static InputException createTooManyBlocksError(String location) {
        return new InputException(
                location,
                "the grid resolves to more than 20,000 blocks of configurations with different axes; split it into several studies");
    }

    private <T> List<Partition> partitionBlock(Block block, Parameter<T> parameter) {
        TrackingContext context = new TrackingContext(block);
        boolean applies = parameter.appliesIn(context);
        List<Optional<T>> levels =
                applies ? parameter.resolveAxis(spec.getValues(parameter), context) : List.of(Optional.empty());
        Optional<String> validationError = levels.stream()
                .flatMap(Optional::stream)
                .flatMap(value -> parameter.findValidationError(value, context).stream())
                .findFirst();
        if (context.varyingKey != null) {
            return partitionAlongAxis(context.varyingKey, block, parameter);
        }
        if (validationError.isPresent()) {
            throw new InputException(spec.getKeyLocation(parameter), validationError.get());
        }
        if (applies) {
            appliedKeys.add(parameter.getName());
            appliedKeys.addAll(context.listedKeys);
        }
        return List.of(new Partition(Map.of(), new Axis(levels)));
    }

    private List<Partition> partitionAlongAxis(String key, Block block, Parameter<?> parameter) {
        Map<List<Partition>, List<Optional<?>>> levelsByOutcome = new LinkedHashMap<>();
        for (Optional<?> level : block.getAxis(key).getLevels()) {
            levelsByOutcome
                    .computeIfAbsent(
                            partitionBlock(block.withAxis(key, new Axis(List.of(level))), parameter),
                            _ -> new ArrayList<>())
                    .add(level);
        }
        List<Partition> partitions = new ArrayList<>();
        levelsByOutcome.forEach((outcome, levels) -> outcome.forEach(inner -> {
            Map<String, Axis> narrowed = new HashMap<>(inner.narrowedAxes);
            narrowed.put(key, new Axis(levels));
            partitions.add(new Partition(narrowed, inner.axis));
        }));
        return partitions;
    }

    /** Returns the first level of each axis, and records the first axis read that has more than one. */
    private final class TrackingContext implements ResolutionContext {
        private final Block block;
        private final List<String> listedKeys = new ArrayList<>();
        private @Nullable String varyingKey;

        TrackingContext(Block block) {
            this.block = block;
        }

        @Override
        public <T> Optional<T> find(Parameter<T> parameter) {
            Axis axis = block.getAxis(parameter.getName());
            if (axis.size() > 1 && varyingKey == null) {
                varyingKey = parameter.getName();
            }
            return axis.getLevels().getFirst().map(parameter.getType().columnType()::cast);
        }

        @Override
        public DatasetShape getShape() {
            return InputOptions.of(this).computeModelShape(shape);
        }

        @Override
        public DefaultsVersion getDefaultsVersion() {
            return spec.getDefaultsVersion();
        }

        @Override
        public DataProfile getProfile() {
            return profile;
        }

        @Override
        public DatasetShape getRawShape() {
            return shape;
        }

        @Override
        public <T> List<T> getListedValues(Parameter<T> parameter) {
            if (parameter.isShorthand()) {
                listedKeys.add(parameter.getName());
            }
            return spec.getValues(parameter).stream().flatMap(Optional::stream).toList();
        }
    }
}
