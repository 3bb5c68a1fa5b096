package org.plastigrid.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.study.Axis;
import org.plastigrid.study.Block;
import org.plastigrid.study.Grid;
import org.plastigrid.study.ModelFamilies;

/**
 * A balanced part of a grid: a cell for every combination of its factors' levels. It joins the grid's blocks that span
 * the same axes, because the grid separates some levels that are still fully crossed, such as two trainers with their own keys.
 *
 * @param starts the grid index of each joined block's first configuration
 * @param fixed the keys that have one value throughout
 */
public record FactorialDesign(List<Factor> factors, long[] starts, int blockSize, Map<String, String> fixed) {
    /** An axis, or keys that change together, joined by "/". Its level changes every {@code stride} cells. */
    public record Factor(String name, List<String> levels, int stride) {
        int getLevelIndex(int cell) {
            return cell / stride % levels.size();
        }
    }

    private record BlockEntry(Block block, long start) {
        Optional<String> findValue(String key) {
            return block.getAxis(key).getLevels().getFirst().map(Configuration::formatValue);
        }

        String formatLabel(List<String> keys) {
            return keys.stream().map(key -> findValue(key).orElse("-")).collect(Collectors.joining("/"));
        }
    }

    /** Returns the designs of {@code grid} that have at least one factor, the largest first. */
    public static List<FactorialDesign> of(Grid grid) {
        Map<List<Map.Entry<String, Axis>>, List<BlockEntry>> byAxes = new LinkedHashMap<>();
        long start = 0;
        for (Block block : grid.getBlocks()) {
            List<Map.Entry<String, Axis>> varying = block.axes().entrySet().stream()
                    .filter(axis -> axis.getValue().size() > 1)
                    .toList();
            byAxes.computeIfAbsent(varying, axes -> new ArrayList<>()).add(new BlockEntry(block, start));
            start += block.size();
        }
        Map<String, Parameter<?>> keys = new LinkedHashMap<>();
        ModelFamilies.getParameters().forEach(key -> keys.put(key.getName(), key));
        return byAxes.values().stream()
                .map(entries -> join(entries, keys))
                .filter(factorial -> factorial.size() > 1)
                .sorted(Comparator.comparingInt(factorial -> -factorial.size()))
                .toList();
    }

    public int size() {
        return starts.length * blockSize;
    }

    /** The grid index of a cell. */
    public long getConfigurationIndex(int cell) {
        return starts[cell / blockSize] + cell % blockSize;
    }

    private static FactorialDesign join(List<BlockEntry> entries, Map<String, Parameter<?>> keys) {
        Block first = entries.getFirst().block();
        Map<String, String> fixed = new LinkedHashMap<>();
        List<String> differing = new ArrayList<>();
        for (String key : keys.keySet()) {
            if (listLabels(entries, List.of(key)).size() > 1) {
                differing.add(key);
            } else if (first.getAxis(key).size() == 1) {
                entries.getFirst().findValue(key).ifPresent(value -> fixed.put(key, value));
            }
        }
        List<Factor> factors = new ArrayList<>();
        int blockSize = (int) first.size();
        int stride = entries.size() * blockSize;
        long[] starts = new long[entries.size()];
        int[] positions = new int[entries.size()];
        for (List<String> factorKeys : groupKeysIntoFactors(entries, differing)) {
            List<String> levels = listLabels(entries, factorKeys);
            stride /= levels.size();
            factors.add(new Factor(String.join("/", factorKeys), levels, stride));
            Map<String, Integer> levelIndexes =
                    IntStream.range(0, levels.size()).boxed().collect(Collectors.toMap(levels::get, level -> level));
            for (int index = 0; index < positions.length; index++) {
                positions[index] += stride
                        / blockSize
                        * levelIndexes.getOrDefault(entries.get(index).formatLabel(factorKeys), 0);
            }
        }
        for (int index = 0; index < positions.length; index++) {
            starts[positions[index]] = entries.get(index).start();
        }
        for (Map.Entry<String, Axis> axis : first.axes().entrySet()) {
            Parameter<?> key = keys.get(axis.getKey());
            if (key != null && axis.getValue().size() > 1) {
                stride /= axis.getValue().size();
                List<String> levels = axis.getValue().getLevels().stream()
                        .map(level -> level.map(Configuration::formatValue).orElse(key.getDefaultText()))
                        .toList();
                factors.add(new Factor(key.getName(), levels, stride));
            }
        }
        return new FactorialDesign(List.copyOf(factors), starts, blockSize, fixed);
    }

    /** Groups of keys whose levels cross to give each block once. */
    private static List<List<String>> groupKeysIntoFactors(List<BlockEntry> entries, List<String> differing) {
        // A key that applies to some blocks only, as meta_b does, follows from the key that decides that.
        List<String> shared = differing.stream()
                .filter(key ->
                        entries.stream().allMatch(entry -> entry.findValue(key).isPresent()))
                .toList();
        List<String> identifying = listLabels(entries, shared).size() == entries.size() ? shared : differing;
        List<List<String>> groups = new ArrayList<>();
        for (String key : identifying) {
            List<String> group = new ArrayList<>();
            for (List<String> earlier : List.copyOf(groups)) {
                if (!areCrossed(entries, earlier, key)) {
                    groups.remove(earlier);
                    group.addAll(earlier);
                }
            }
            group.add(key);
            groups.add(group);
        }
        double cells = 1;
        for (List<String> group : groups) {
            cells *= listLabels(entries, group).size();
        }
        return cells == entries.size() ? groups : List.of(identifying);
    }

    private static boolean areCrossed(List<BlockEntry> entries, List<String> keys, String other) {
        List<String> both = new ArrayList<>(keys);
        both.add(other);
        return listLabels(entries, both).size()
                == (long) listLabels(entries, keys).size()
                        * listLabels(entries, List.of(other)).size();
    }

    private static List<String> listLabels(List<BlockEntry> entries, List<String> keys) {
        return entries.stream().map(entry -> entry.formatLabel(keys)).distinct().toList();
    }
}
