package org.plastigrid.preprocess;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.plastigrid.data.Column;
import org.plastigrid.data.Matrix;

/**
 * Two levels become one input, -1 for the first and +1 for the second. More become one input each, 1 for the row's
 * level and 0 for the others. Fewer become one input of 0. A label that is not among the levels gives zeros.
 *
 * @param levels those of the training rows
 * @param fill the index of the level that is imputed for a missing cell: the mode, or the first of tied modes
 */
public record CategoryEncoding(String column, List<String> levels, int fill) implements ColumnEncoding {
    static CategoryEncoding fit(Column.Categorical source, int[] rows) {
        int[] counts = new int[source.levels().size() + 1];
        for (int row : rows) {
            counts[source.codes()[row] + 1]++;
        }
        List<String> levels = new ArrayList<>();
        int fill = 0;
        int maxCount = 0;
        for (int code = 0; code < source.levels().size(); code++) {
            if (counts[code + 1] > maxCount) {
                maxCount = counts[code + 1];
                fill = levels.size();
            }
            if (counts[code + 1] > 0) {
                levels.add(source.levels().get(code));
            }
        }
        return new CategoryEncoding(source.name(), List.copyOf(levels), fill);
    }

    @Override
    public List<String> getInputNames() {
        return getWidth() == 1
                ? List.of(column)
                : levels.stream().map(level -> column + "=" + level).toList();
    }

    @Override
    public int getWidth() {
        return levels.size() > 2 ? levels.size() : 1;
    }

    @Override
    public void encodeRows(Column source, int[] rows, Matrix destination, int offset) {
        if (levels.size() < 2) {
            return;
        }
        int[] codes = ((Column.Categorical) source).codes();
        int[] levelByCode = mapCodesToLevels(((Column.Categorical) source).levels());
        for (int i = 0; i < rows.length; i++) {
            int level = levelByCode[codes[rows[i]] + 1];
            if (level >= 0 && levels.size() == 2) {
                destination.set(i, offset, 2 * level - 1);
            } else if (level >= 0) {
                destination.set(i, offset + level, 1);
            }
        }
    }

    /** The level for each code plus one, so that a missing cell comes first; -1 for an unknown label. */
    private int[] mapCodesToLevels(List<String> labels) {
        Map<String, Integer> index = new HashMap<>();
        for (int level = 0; level < levels.size(); level++) {
            index.put(levels.get(level), level);
        }
        int[] levelByCode = new int[labels.size() + 1];
        levelByCode[0] = fill;
        for (int code = 0; code < labels.size(); code++) {
            levelByCode[code + 1] = index.getOrDefault(labels.get(code), -1);
        }
        return levelByCode;
    }
}
