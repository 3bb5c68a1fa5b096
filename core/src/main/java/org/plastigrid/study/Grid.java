package org.plastigrid.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.Parameter;

/** A data set's distinct configurations, indexed from 0 and decoded on demand. */
public final class Grid {
    private final List<Block> blocks;
    private final long[] blockOffsets;

    /**
     * Creates the union of {@code grids}, each given as disjoint blocks.
     *
     * @throws ArithmeticException if the configuration count overflows a long
     */
    Grid(List<List<Block>> grids, String location) {
        List<Block> union = new ArrayList<>();
        for (List<Block> grid : grids) {
            List<Block> newBlocks = grid;
            for (Block earlier : union) {
                newBlocks = newBlocks.stream()
                        .flatMap(block -> block.subtract(earlier).stream())
                        .toList();
                if (union.size() + newBlocks.size() > GridResolver.MAX_BLOCK_COUNT) {
                    throw GridResolver.createTooManyBlocksError(location);
                }
            }
            union.addAll(newBlocks);
        }
        blocks = List.copyOf(union);
        blockOffsets = new long[blocks.size() + 1];
        for (int block = 0; block < blocks.size(); block++) {
            blockOffsets[block + 1] =
                    Math.addExact(blockOffsets[block], blocks.get(block).size());
        }
    }

    public long size() {
        return blockOffsets[blocks.size()];
    }

    /** Returns disjoint blocks, in the order of their configuration indexes. */
    public List<Block> getBlocks() {
        return blocks;
    }

    public Configuration get(long index) {
        int searchResult = Arrays.binarySearch(blockOffsets, Objects.checkIndex(index, size()));
        int block = searchResult >= 0 ? searchResult : -searchResult - 2;
        return blocks.get(block).get(index - blockOffsets[block]);
    }

    /** Returns the distinct levels of {@code parameter} over all blocks. */
    Set<Optional<?>> getLevels(Parameter<?> parameter) {
        Set<Optional<?>> levels = new HashSet<>();
        blocks.forEach(block -> levels.addAll(block.getAxis(parameter.getName()).getLevels()));
        return levels;
    }

    /** Returns -1 for a configuration outside this grid. */
    public long indexOf(Configuration configuration) {
        for (int block = 0; block < blocks.size(); block++) {
            long index = blocks.get(block).indexOf(configuration);
            if (index >= 0) {
                return blockOffsets[block] + index;
            }
        }
        return -1;
    }
}
