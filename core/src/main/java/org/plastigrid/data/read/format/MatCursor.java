package org.plastigrid.data.read.format;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.data.read.Labels;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.input.InputException;

/** The samples of a MAT-file's matrices. The line number in messages is the sample's position. */
final class MatCursor implements RowCursor {
    /** @param transposed whether each column of the variable is a sample */
    private record Samples(MatVariable variable, boolean transposed) {
        static Stream<Samples> listOrientations(MatVariable variable) {
            return Stream.of(new Samples(variable, false), new Samples(variable, true));
        }

        int getCount() {
            return variable.getSampleCount(transposed);
        }

        int getFieldCount() {
            return variable.getFieldCount(transposed);
        }
    }

    private final String file;
    private final Samples inputs;
    private final @Nullable Samples targets;
    private final FileSchema schema;
    private int sampleIndex = -1;

    private MatCursor(String file, Samples inputs, @Nullable Samples targets) {
        this.file = file;
        this.inputs = inputs;
        this.targets = targets;
        SizeLimits.checkColumnCount(inputs.getFieldCount(), file);
        SizeLimits.checkSize(inputs.getCount(), inputs.getFieldCount(), file);
        List<FileSchema.ColumnHeader> columns = new ArrayList<>(Collections.nCopies(
                inputs.getFieldCount(), new FileSchema.ColumnHeader("", FileSchema.DeclaredType.NUMERIC)));
        String description = "the MAT-file variable " + inputs.variable() + ", with a sample in each "
                + (inputs.transposed() ? "column" : "row");
        if (targets != null) {
            boolean classes = !targets.variable().isNumeric() || targets.getFieldCount() > 1;
            columns.add(new FileSchema.ColumnHeader(
                    targets.variable().getName(),
                    classes ? FileSchema.DeclaredType.CATEGORICAL : FileSchema.DeclaredType.NUMERIC));
            description += " and the targets in " + targets.variable();
        }
        schema = new FileSchema(
                description,
                columns,
                false,
                columns.size() - 1,
                targets == null ? FileSchema.RowStructure.TABLE : FileSchema.RowStructure.LABELLED,
                List.of());
    }

    static RowCursor ofTable(MatVariable table, DataFile file) {
        checkNumeric(table, file);
        return new MatCursor(file.getLocation(), new Samples(table, file.isTransposed()), null);
    }

    /** The samples are along the dimension that the two variables share. */
    static RowCursor ofInputsAndTargets(MatVariable inputs, MatVariable targets, DataFile file) {
        checkNumeric(inputs, file);
        SizeLimits.checkSize(targets.getSampleCount(false), targets.getFieldCount(false), file.getLocation());
        Optional<Boolean> transpose = file.getOptions().transpose();
        List<Samples> validTargets = Samples.listOrientations(targets)
                .filter(samples -> targets.hasTargetShape(samples.transposed()))
                .toList();
        if (validTargets.isEmpty()) {
            throw new InputException(
                    file.getLocation(),
                    "the targets " + targets + " of the inputs " + inputs
                            + " are neither a vector nor one-hot classes; save one target as a vector, or name one table under variables");
        }
        List<Samples> validInputs = Samples.listOrientations(inputs)
                .filter(samples -> transpose.isEmpty() || transpose.get() == samples.transposed())
                .filter(samples -> validTargets.stream().anyMatch(other -> other.getCount() == samples.getCount()))
                .toList();
        if (validInputs.isEmpty()) {
            throw new InputException(
                    file.getLocation(),
                    "the inputs " + inputs + " and the targets " + targets + " differ in their number of samples"
                            + transpose
                                    .map(value -> " under \"transpose: " + value + "\"; remove transpose, or")
                                    .orElse(";")
                            + " name the table, or matching inputs and targets, under variables");
        }
        if (validInputs.size() > 1) {
            throw new InputException(
                    file.getLocation(),
                    "the samples of " + inputs + " may be its rows or its columns; set \"transpose: false\" for rows or"
                            + " \"transpose: true\" for columns");
        }
        Samples samples = validInputs.getFirst();
        List<Samples> matching = validTargets.stream()
                .filter(other -> other.getCount() == samples.getCount())
                .toList();
        return new MatCursor(
                file.getLocation(), samples, samples.transposed() ? matching.getLast() : matching.getFirst());
    }

    private static void checkNumeric(MatVariable variable, DataFile file) {
        if (!variable.isNumeric() || variable.getCellCount() == 0) {
            throw new InputException(
                    file.getLocation(),
                    "the variable " + variable + " holds no numbers; name a numeric matrix first under variables");
        }
    }

    @Override
    public FileSchema getSchema() {
        return schema;
    }

    @Override
    public boolean next() {
        if (sampleIndex + 1 == inputs.getCount()) {
            return false;
        }
        sampleIndex++;
        return true;
    }

    @Override
    public double getNumber(int column) {
        if (targets == null || column < inputs.getFieldCount()) {
            return inputs.variable().getNumber(sampleIndex, column, inputs.transposed());
        }
        // One-hot classes are numbered from 1, as by MATLAB's vec2ind.
        return targets.getFieldCount() > 1
                ? targets.variable().findOneHotIndex(sampleIndex, targets.transposed()) + 1
                : targets.variable().getNumber(sampleIndex, 0, targets.transposed());
    }

    @Override
    public String getText(int column) {
        if (targets != null
                && column == inputs.getFieldCount()
                && !targets.variable().isNumeric()) {
            return targets.variable().getLabel(sampleIndex);
        }
        double number = getNumber(column);
        return Double.isNaN(number) ? "" : Double.isFinite(number) ? Labels.of(number) : String.valueOf(number);
    }

    @Override
    public String getLocation() {
        return file + ":" + Math.max(1, sampleIndex + 1);
    }

    @Override
    public void close() {}
}
