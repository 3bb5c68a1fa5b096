package org.plastigrid.spark.report;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.spark.report.view.NumberFormats;
import org.plastigrid.spark.report.view.ReportColumn;
import org.plastigrid.study.Block;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;

/** Identifies a data set's configurations by the parameters that vary in its grid. */
record ConfigurationLabels(List<Parameter<?>> parameters) {
    /**
     * Omits a parameter that applies to only some blocks and has one value there, since the parameter that enables it
     * carries the same information. Per-layer parameters such as {@code activation_1} appear as their joined column.
     */
    static ConfigurationLabels of(Plan plan, Experiment experiment) {
        List<Parameter<?>> columns = plan.getColumnParameters();
        Set<String> varyingNames = new HashSet<>();
        for (Parameter<?> parameter : columns) {
            Set<Object> levels = new HashSet<>();
            for (Block block : experiment.grid().getBlocks()) {
                if (block.axes().containsKey(parameter.getName())) {
                    levels.addAll(block.getAxis(parameter.getName()).getLevels());
                }
            }
            String joinedName = parameter.getName().replaceFirst("_\\d+$", "");
            if (levels.size() > 1 || isSetInSomeBlocks(parameter, experiment)) {
                varyingNames.add(
                        columns.stream().anyMatch(column -> column.getName().equals(joinedName))
                                ? joinedName
                                : parameter.getName());
            }
        }
        return new ConfigurationLabels(columns.stream()
                .filter(parameter -> varyingNames.contains(parameter.getName()))
                .toList());
    }

    /** No other parameter distinguishes a numeric {@code meta_a} from auto, or {@code select: sfs} from off. */
    private static boolean isSetInSomeBlocks(Parameter<?> parameter, Experiment experiment) {
        List<Block> blocks = experiment.grid().getBlocks();
        long blockCount = blocks.stream()
                .filter(block -> block.axes().containsKey(parameter.getName()))
                .count();
        return parameter.canBeUnset() && blockCount > 0 && blockCount < blocks.size();
    }

    List<String> getNames() {
        return parameters.stream().map(Parameter::getName).toList();
    }

    /** Returns a column for each parameter, with a row for each of {@code configurations}. */
    List<ReportColumn> createColumns(List<Configuration> configurations) {
        return parameters.stream()
                .map(parameter -> createColumn(parameter, configurations))
                .toList();
    }

    private static ReportColumn createColumn(Parameter<?> parameter, List<Configuration> configurations) {
        List<Optional<?>> values =
                configurations.stream().<Optional<?>>map(parameter::getCell).toList();
        boolean isNumeric = values.stream().flatMap(Optional::stream).allMatch(ConfigurationLabels::isNumeric);
        return ReportColumn.of(
                parameter.getName(),
                isNumeric ? ReportColumn.Type.NUMBER : ReportColumn.Type.TEXT,
                values,
                value -> value.map(Configuration::formatValue).orElse(NumberFormats.MISSING));
    }

    /** The values of {@code hidden} are strings, also where they are the size of a single layer. */
    private static boolean isNumeric(Object value) {
        return value instanceof Number
                || (value instanceof String text && text.chars().allMatch(Character::isDigit));
    }

    /** Returns text such as "hidden 8, activation tansig, meta_b 0.5". */
    String describe(Configuration configuration) {
        return joinValues(configuration, true);
    }

    /** Returns a shorter text for charts, in which string values have no parameter name. */
    String formatLabel(Configuration configuration) {
        return joinValues(configuration, false);
    }

    private String joinValues(Configuration configuration, boolean namesEveryParameter) {
        List<String> tokens = new ArrayList<>();
        for (Parameter<?> parameter : parameters) {
            parameter
                    .getCell(configuration)
                    .ifPresent(value -> tokens.add(
                            (namesEveryParameter || !(value instanceof String) ? parameter.getName() + " " : "")
                                    + Configuration.formatValue(value)));
        }
        return tokens.isEmpty() ? "the only configuration" : String.join(", ", tokens);
    }
}
