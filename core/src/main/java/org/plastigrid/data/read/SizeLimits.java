package org.plastigrid.data.read;

import java.util.Locale;
import org.plastigrid.input.InputException;
import org.plastigrid.kernel.MemoryBudget;

/** The size limits of a data file. Each is checked before the memory that it guards is allocated. */
public final class SizeLimits {
    public static final int MAX_COLUMN_COUNT = 100_000;
    public static final int MAX_ROW_COUNT = 100_000_000;

    /** Rows x inputs, before and after categories are encoded. */
    public static final long MAX_CELL_COUNT = 250_000_000;

    /** Of all the downscaled images of a directory, which a cluster must broadcast. */
    public static final long MAX_PIXEL_COUNT = 400_000_000;

    /** In characters. */
    public static final int MAX_LINE_LENGTH = 4_000_000;

    public static final int MAX_CLASS_COUNT = 1_000;

    /** Of one categorical input. */
    public static final int MAX_LEVEL_COUNT = 5_000;

    /** Keeps sums of squares finite. */
    public static final double MAX_MAGNITUDE = 1e100;

    private static final int MAX_SKIPPED_ROW_COUNT = 4_000_000;

    private SizeLimits() {}

    /** The heap that one table may use while it is read. Training needs more. */
    public static long getMaxTableBytes(MemoryBudget budget) {
        return budget.heapBytes() / 4 * 3;
    }

    /** Rejects an unbounded run of empty rows or comments, which no other limit counts. */
    public static void checkSkippedRowCount(int skippedRowCount, String file, long lineNumber) {
        if (skippedRowCount > MAX_SKIPPED_ROW_COUNT) {
            throw new InputException(
                    file + ":" + lineNumber,
                    "has more than " + formatCount(MAX_SKIPPED_ROW_COUNT)
                            + " consecutive empty rows or comments; remove them");
        }
    }

    public static void checkColumnCount(long columnCount, String location) {
        if (columnCount > MAX_COLUMN_COUNT) {
            throw new InputException(
                    location,
                    "a table has at most %s columns, and this one has at least %s; remove some"
                            .formatted(formatCount(MAX_COLUMN_COUNT), formatCount(columnCount)));
        }
    }

    /** Lets a loop over rows build the location for {@link #checkSize} only when that check fails. */
    public static boolean isTooLarge(long rowCount, int columnCount) {
        return rowCount > MAX_ROW_COUNT || rowCount * columnCount > MAX_CELL_COUNT;
    }

    public static void checkSize(long rowCount, int columnCount, String location) {
        if (isTooLarge(rowCount, columnCount)) {
            throw new InputException(
                    location,
                    ("a table has at most %s rows and %s cells, and this one has at least %s rows of %s columns;"
                                    + " use a sample, or fewer columns")
                            .formatted(
                                    formatCount(MAX_ROW_COUNT),
                                    formatCount(MAX_CELL_COUNT),
                                    formatCount(rowCount),
                                    formatCount(columnCount)));
        }
    }

    /** Rejects a table of which the rows read so far, in {@code bytes}, exceed {@link #getMaxTableBytes}. */
    public static void checkMemory(long bytes, MemoryBudget budget, String location) {
        if (bytes > getMaxTableBytes(budget)) {
            // Training holds a table's cells twice more, as floats; the rest is for Spark and the garbage collector.
            long requiredMegabytes = 256 * Math.ceilDiv((bytes >> 20) * 5 / 2 + 256, 256);
            throw new InputException(
                    location,
                    ("the table needs more memory than the Java heap of %s MB: the part read so far needs a heap of"
                                    + " %s MB; set --conf spark.driver.memory=%dm or more, or use fewer rows or columns")
                            .formatted(
                                    formatCount(budget.heapBytes() >> 20),
                                    formatCount(requiredMegabytes),
                                    requiredMegabytes));
        }
    }

    /** With thousands separators, in every locale. */
    public static String formatCount(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }
}
