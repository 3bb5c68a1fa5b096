package org.plastigrid.data.read.format;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.read.NumberParser;
import org.plastigrid.input.InputException;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.Char;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Opaque;

/** A variable of a MAT-file: a real matrix, a column of text labels, or an unsupported value. */
final class MatVariable {
    private final String file;
    private final String name;
    private final String description;
    private final int rowCount;
    private final int columnCount;
    private final @Nullable Matrix numbers;
    private final @Nullable List<String> labels;
    private final boolean data;

    private MatVariable(
            String file, String name, Array array, @Nullable Matrix numbers, @Nullable List<String> labels) {
        this.file = file;
        this.name = name;
        this.numbers = numbers;
        this.labels = labels;
        if (array instanceof Opaque object) {
            // The size of a table, categorical or string array is stored in an undocumented part of the file.
            description = "MATLAB " + object.getClassName();
            rowCount = 1;
            columnCount = 1;
            data = true;
            return;
        }
        description =
                Arrays.stream(array.getDimensions()).mapToObj(String::valueOf).collect(Collectors.joining(" x "))
                        + (array instanceof Matrix matrix && matrix.isComplex() ? " complex " : " ")
                        + array.getType();
        rowCount = labels == null ? array.getNumRows() : labels.size();
        columnCount = labels != null
                ? 1
                : Arrays.stream(array.getDimensions()).skip(1).reduce(1, Math::multiplyExact);
        // Strings that all differ are names of columns or samples, not classes.
        data = labels == null ? getCellCount() > 1 : !labels.stream().allMatch(new HashSet<String>()::add);
    }

    static MatVariable of(String file, String name, Array array) {
        if (array instanceof Opaque || array.getNumDimensions() > 2) {
            return new MatVariable(file, name, array, null, null);
        }
        return switch (array) {
            case Matrix matrix when !matrix.isComplex() -> new MatVariable(file, name, array, matrix, null);
            // An empty array may declare any number of rows.
            case Char text
            when text.getNumElements() == 0 ->
                new MatVariable(file, name, array, null, Collections.nCopies(text.getNumRows(), ""));
            case Char text ->
                new MatVariable(
                        file,
                        name,
                        array,
                        null,
                        IntStream.range(0, text.getNumRows())
                                .mapToObj(row -> text.getRow(row).strip())
                                .toList());
            case Cell cell
            when isStringVector(cell) ->
                new MatVariable(
                        file,
                        name,
                        array,
                        null,
                        IntStream.range(0, cell.getNumElements())
                                .mapToObj(index -> cell.get(index) instanceof Char text
                                        ? text.asCharSequence().toString().strip()
                                        : "")
                                .toList());
            default -> new MatVariable(file, name, array, null, null);
        };
    }

    private static boolean isStringVector(Cell cell) {
        return Math.min(cell.getNumRows(), cell.getNumCols()) == 1
                && IntStream.range(0, cell.getNumElements())
                        .mapToObj(index -> cell.<Array>get(index))
                        .allMatch(item -> item.getNumElements() == 0
                                || (item.getType() == MatlabType.Character && item.getNumRows() == 1));
    }

    String getName() {
        return name;
    }

    /** Whether it could be the table, the inputs or the targets, as a scalar or a list of names cannot. */
    boolean isData() {
        return data;
    }

    boolean isNumeric() {
        return numbers != null;
    }

    void checkSupported() {
        if (numbers == null && labels == null) {
            throw new InputException(
                    file,
                    "the variable " + this + " is not supported; save a real two-dimensional matrix or a cell array of"
                            + " character vectors (see table2array and cellstr), or name another under variables");
        }
    }

    long getCellCount() {
        return (long) rowCount * columnCount;
    }

    int getSampleCount(boolean transposed) {
        return transposed ? columnCount : rowCount;
    }

    int getFieldCount(boolean transposed) {
        return transposed ? rowCount : columnCount;
    }

    double getNumber(int sample, int field, boolean transposed) {
        if (numbers == null) {
            return NumberParser.parse(getLabel(sample));
        }
        try {
            return transposed ? numbers.getDouble(field, sample) : numbers.getDouble(sample, field);
        } catch (IndexOutOfBoundsException e) {
            // The library does not validate the indices of a sparse matrix when it reads them.
            throw new InputException(file, "the variable " + this + " is corrupt; save or copy the file again", e);
        }
    }

    /** Empty unless the variable holds text. */
    String getLabel(int sample) {
        return labels == null ? "" : labels.get(sample);
    }

    /** Whether each sample is one value, or a one-hot class. */
    boolean hasTargetShape(boolean transposed) {
        return getFieldCount(transposed) == 1
                || (numbers != null
                        && IntStream.range(0, getSampleCount(transposed))
                                .allMatch(sample -> findOneHotIndex(sample, transposed) >= 0));
    }

    boolean hasTargetShape() {
        return hasTargetShape(false) || hasTargetShape(true);
    }

    /**
     * Whether this may hold a value for each input instead of each sample: a strictly monotonic vector, such as
     * wavelengths, or distinct values along the shorter dimension of {@code inputs}, such as column means.
     */
    boolean mayDescribeFieldsOf(MatVariable inputs) {
        if (numbers == null || Math.min(rowCount, columnCount) > 1) {
            return false;
        }
        boolean transposed = rowCount == 1;
        int length = getSampleCount(transposed);
        IntToDoubleFunction value = index -> getNumber(index, 0, transposed);
        double direction = value.applyAsDouble(1) - value.applyAsDouble(0);
        boolean monotonic = IntStream.range(1, length)
                .allMatch(index -> (value.applyAsDouble(index) - value.applyAsDouble(index - 1)) * direction > 0);
        return monotonic
                || (length < Math.max(inputs.rowCount, inputs.columnCount)
                        && IntStream.range(0, length)
                                        .mapToDouble(value)
                                        .distinct()
                                        .count()
                                == length);
    }

    /** The index of the sample's only 1, or -1 unless all its other values are 0. */
    int findOneHotIndex(int sample, boolean transposed) {
        int index = -1;
        for (int field = 0; field < getFieldCount(transposed); field++) {
            double value = getNumber(sample, field, transposed);
            if (value == 1 && index < 0) {
                index = field;
            } else if (value != 0) {
                return -1;
            }
        }
        return index;
    }

    @Override
    public String toString() {
        return name + " (" + description + ")";
    }
}
