package org.plastigrid.data.read.format;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.read.FileSchema;
import org.plastigrid.data.read.NumberParser;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.data.read.ValidatingReader;
import org.plastigrid.input.InputException;

/** Univariate series of equal length: declarations, then on each line {@code value,value,...:label}. */
final class TsCursor implements RowCursor {
    private static final String MULTIVARIATE =
            "multivariate .ts files are not supported; save one dimension, or the dimensions side by side as CSV";

    private final BufferedReader reader;
    private final String file;
    private final FileSchema schema;
    private final RecordBuffer values = new RecordBuffer();
    private DeclaredLabels classes = new DeclaredLabels(List.of());
    private FileSchema.@Nullable DeclaredType labelType;
    private int seriesLength;
    private long lineNumber;
    private String label = "";
    private boolean firstRowPending = true;

    TsCursor(ValidatingReader text) throws IOException {
        reader = new BufferedReader(text, 1 << 16);
        file = text.getLocation();
        readDeclarations();
        if (!readRow()) {
            throw createError("has no series after @data; check that it is the right file");
        }
        List<FileSchema.ColumnHeader> columns = new ArrayList<>(
                Collections.nCopies(seriesLength, new FileSchema.ColumnHeader("", FileSchema.DeclaredType.NUMERIC)));
        if (labelType != null) {
            columns.add(new FileSchema.ColumnHeader("label", labelType));
        }
        schema = new FileSchema(
                "time series in the .ts format",
                columns,
                false,
                labelType == null ? -1 : seriesLength,
                FileSchema.RowStructure.LABELLED,
                List.of());
    }

    static boolean isBlankOrComment(String line) {
        return line.isEmpty() || line.startsWith("#") || line.startsWith("%");
    }

    private void readDeclarations() throws IOException {
        for (String line = readLine(); line != null; line = readLine()) {
            List<String> tokens = List.of(line.split("[\\s\\h]+"));
            boolean enabled = tokens.size() > 1 && tokens.get(1).equalsIgnoreCase("true");
            switch (tokens.getFirst().toLowerCase(Locale.ROOT)) {
                case "@data" -> {
                    return;
                }
                case "@timestamps" -> {
                    if (enabled) {
                        throw createError(".ts files with time stamps are not supported; save the values alone");
                    }
                }
                case "@classlabel" -> {
                    if (enabled) {
                        labelType = FileSchema.DeclaredType.CATEGORICAL;
                        classes = new DeclaredLabels(tokens.subList(2, tokens.size()));
                    }
                }
                case "@targetlabel" -> labelType = enabled ? FileSchema.DeclaredType.NUMERIC : labelType;
                // Declared dimensions and lengths are ignored, since each row is validated.
                default -> {
                    if (!line.startsWith("@")) {
                        throw createError("expected a .ts declaration or \"@data\"; correct this line");
                    }
                }
            }
        }
        throw createError("the .ts file ends before @data; it is truncated, or in another format");
    }

    private @Nullable String readLine() throws IOException {
        int skippedCount = 0;
        for (String line = reader.readLine(); line != null; line = reader.readLine()) {
            SizeLimits.checkSkippedRowCount(skippedCount++, file, ++lineNumber);
            if (!isBlankOrComment(line.strip())) {
                return line.strip();
            }
        }
        return null;
    }

    private boolean readRow() throws IOException {
        String line = readLine();
        if (line == null) {
            return false;
        }
        String[] fields = line.split(":", -1);
        int fieldCount = labelType == null ? 1 : 2;
        if (fields.length > fieldCount) {
            throw createError(
                    labelType == null
                            ? "has a colon, but declares no label; add \"@classLabel true\" if a class follows it, since "
                                    + MULTIVARIATE
                            : "has " + (fields.length - 1) + " dimensions, and " + MULTIVARIATE);
        }
        if (fields.length < fieldCount) {
            throw createError("has no label after a colon, although one is declared; the file may be truncated");
        }
        values.reset(lineNumber);
        for (String value : fields[0].split(",", -1)) {
            values.addField(value);
        }
        if (seriesLength == 0) {
            seriesLength = values.getFieldCount();
            SizeLimits.checkColumnCount(seriesLength, getLocation());
        } else if (values.getFieldCount() != seriesLength) {
            throw createError("has " + values.getFieldCount() + " values, but the first series has " + seriesLength
                    + ", and series of unequal length are not supported; pad or resample them to one length");
        }
        label = labelType == null ? "" : fields[1].strip();
        if (!classes.getLabels().isEmpty() && !getText(seriesLength).isEmpty()) {
            String declared = classes.findLabel(label);
            if (declared == null) {
                throw createError("the class \"" + label + "\" is not declared by @classLabel; "
                        + InputException.suggestAlternatives(label, classes.getLabels()));
            }
            label = declared;
        }
        return true;
    }

    private InputException createError(String problem) {
        return new InputException(getLocation(), problem);
    }

    @Override
    public FileSchema getSchema() {
        return schema;
    }

    @Override
    public boolean next() throws IOException {
        boolean pending = firstRowPending;
        firstRowPending = false;
        return pending || readRow();
    }

    @Override
    public double getNumber(int column) {
        return column < seriesLength ? values.getNumber(column, '.') : NumberParser.parse(label);
    }

    @Override
    public String getText(int column) {
        String text = column < seriesLength ? values.getText(column) : label;
        return text.equals("?") ? "" : text;
    }

    @Override
    public String getLocation() {
        return file + ":" + Math.max(1, lineNumber);
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
