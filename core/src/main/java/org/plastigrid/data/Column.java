package org.plastigrid.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plastigrid.data.read.GrayscaleImage;
import org.plastigrid.data.read.Labels;

/** One named column of a table. */
public sealed interface Column {
    String name();

    int getRowCount();

    boolean isMissing(int row);

    default long countMissingCells() {
        return IntStream.range(0, getRowCount()).filter(this::isMissing).count();
    }

    /** The values of a numeric column, not copied, or the codes of a categorical one. */
    double[] asNumbers();

    /** The cells at the indexes {@code rows}, in that order. */
    Column selectRows(int[] rows);

    /** This column followed by {@code other}, which has the same type. */
    Column appendRows(Column other);

    /** One image for each row. It needs a feature extractor to become inputs. */
    record Images(String name, List<GrayscaleImage> images) implements Column {
        @Override
        public int getRowCount() {
            return images.size();
        }

        @Override
        public boolean isMissing(int row) {
            return false;
        }

        /** Each image's mean grey level. */
        @Override
        public double[] asNumbers() {
            return images.stream().mapToDouble(GrayscaleImage::computeMeanLevel).toArray();
        }

        @Override
        public Images selectRows(int[] rows) {
            return new Images(name, Arrays.stream(rows).mapToObj(images::get).toList());
        }

        @Override
        public Images appendRows(Column other) {
            return new Images(
                    name,
                    Stream.concat(images.stream(), ((Images) other).images.stream())
                            .toList());
        }
    }

    /** Numbers, with NaN for a missing cell. */
    record Numeric(String name, double[] values, boolean hasMissing) implements Column {
        public Numeric(String name, double[] values) {
            this(name, values, containsNaN(values));
        }

        private static boolean containsNaN(double[] values) {
            for (double value : values) {
                if (Double.isNaN(value)) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public int getRowCount() {
            return values.length;
        }

        @Override
        public boolean isMissing(int row) {
            return Double.isNaN(values[row]);
        }

        @Override
        public long countMissingCells() {
            return hasMissing ? Column.super.countMissingCells() : 0;
        }

        @Override
        public double[] asNumbers() {
            return values;
        }

        @Override
        public Numeric selectRows(int[] rows) {
            double[] selected = new double[rows.length];
            for (int i = 0; i < rows.length; i++) {
                selected[i] = values[rows[i]];
            }
            return new Numeric(name, selected);
        }

        @Override
        public Numeric appendRows(Column other) {
            double[] combined = Arrays.copyOf(values, getRowCount() + other.getRowCount());
            System.arraycopy(((Numeric) other).values, 0, combined, getRowCount(), other.getRowCount());
            return new Numeric(name, combined);
        }
    }

    /**
     * Dictionary-encoded labels.
     *
     * @param levels the labels that occur, in {@link Labels#sortLabels} order
     * @param codes an index into the levels for each row, or {@link #MISSING}
     */
    record Categorical(String name, List<String> levels, int[] codes) implements Column {
        public static final int MISSING = -1;

        /**
         * From codes into {@code labels}, which may be in any order, repeated or unused. Overwrites and retains
         * {@code codes}.
         */
        public static Categorical of(String name, List<String> labels, int[] codes) {
            boolean[] used = new boolean[labels.size()];
            for (int code : codes) {
                if (code != MISSING) {
                    used[code] = true;
                }
            }
            Map<String, Integer> index = new HashMap<>();
            for (int code = 0; code < used.length; code++) {
                if (used[code]) {
                    index.put(labels.get(code), MISSING);
                }
            }
            List<String> levels = Labels.sortLabels(index.keySet());
            for (int level = 0; level < levels.size(); level++) {
                index.put(levels.get(level), level);
            }
            int[] recoded = new int[used.length];
            Arrays.setAll(recoded, code -> index.getOrDefault(labels.get(code), MISSING));
            for (int row = 0; row < codes.length; row++) {
                codes[row] = codes[row] == MISSING ? MISSING : recoded[codes[row]];
            }
            return new Categorical(name, levels, codes);
        }

        /** The row count of each level. */
        public int[] countLevels() {
            int[] counts = new int[levels.size()];
            for (int code : codes) {
                if (code != MISSING) {
                    counts[code]++;
                }
            }
            return counts;
        }

        @Override
        public int getRowCount() {
            return codes.length;
        }

        @Override
        public boolean isMissing(int row) {
            return codes[row] == MISSING;
        }

        @Override
        public double[] asNumbers() {
            return Arrays.stream(codes).asDoubleStream().toArray();
        }

        @Override
        public Categorical selectRows(int[] rows) {
            int[] selected = new int[rows.length];
            for (int i = 0; i < rows.length; i++) {
                selected[i] = codes[rows[i]];
            }
            return of(name, levels, selected);
        }

        @Override
        public Categorical appendRows(Column other) {
            Categorical appended = (Categorical) other;
            List<String> labels = new ArrayList<>(levels);
            labels.addAll(appended.levels);
            int[] combined = Arrays.copyOf(codes, getRowCount() + appended.getRowCount());
            for (int row = 0; row < appended.getRowCount(); row++) {
                combined[getRowCount() + row] = appended.isMissing(row) ? MISSING : levels.size() + appended.codes[row];
            }
            return of(name, labels, combined);
        }
    }
}
