package org.plastigrid.data;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.read.ReadOptions;

/**
 * The rows of a study's data: first those of the main file, then those of {@code data.test}. Callers must not modify
 * its arrays.
 */
public final class Dataset {
    private final DatasetMetadata metadata;
    private final Table inputs;
    private final double[] targets;
    private final List<String> classes;
    private final int positiveClass;
    private final int[] groups;
    private final int[] rowNumbers;
    private final String fingerprint;

    /** @param fingerprint null to compute it */
    Dataset(
            DatasetMetadata metadata,
            Table inputs,
            double[] targets,
            List<String> classes,
            int positiveClass,
            int[] groups,
            int[] rowNumbers,
            @Nullable String fingerprint) {
        this.metadata = metadata;
        this.inputs = inputs;
        this.targets = targets;
        this.classes = classes;
        this.positiveClass = positiveClass;
        this.groups = groups;
        this.rowNumbers = rowNumbers;
        this.fingerprint = fingerprint == null ? DatasetCodec.computeFingerprint(this) : fingerprint;
    }

    /** Takes ownership of the arrays, and computes the fingerprint. The getters document the parameters. */
    public static Dataset of(
            DatasetMetadata metadata,
            Table inputs,
            double[] targets,
            List<String> classes,
            int positiveClass,
            int[] groups,
            int[] rowNumbers) {
        return new Dataset(metadata, inputs, targets, classes, positiveClass, groups, rowNumbers, null);
    }

    /** A data set without rows, for a study whose runs generate their own examples. Its fingerprint is constant. */
    public static Dataset createGenerated(String name) {
        Schema schema = new Schema(List.of(), false);
        DatasetMetadata metadata = new DatasetMetadata(
                name, Task.NAVIGATION, "", ReadOptions.NONE, 0, 0, 0, Map.of(), 0, 0, schema, List.of(), List.of());
        return of(metadata, new Table(0, List.of()), new double[0], List.of(), 0, new int[0], new int[0]);
    }

    /** The same rows and fingerprint, with extracted {@code features} as the inputs. */
    public Dataset withInputs(Table features) {
        return new Dataset(metadata, features, targets, classes, positiveClass, groups, rowNumbers, fingerprint);
    }

    /** Reads what {@link #writeTo} wrote, in this release or an earlier one. */
    public static Dataset readFrom(InputStream in) throws IOException {
        return DatasetCodec.read(in);
    }

    /** Serialises the data set for executors and result directories. Leaves {@code out} open. */
    public void writeTo(OutputStream out) throws IOException {
        DatasetCodec.write(this, out);
    }

    public String getName() {
        return metadata.name();
    }

    public Task getTask() {
        return metadata.task();
    }

    public DatasetMetadata getMetadata() {
        return metadata;
    }

    public Schema getSchema() {
        return metadata.schema();
    }

    /** SHA-256 of the table as parsed, in hex. It is independent of paths, column names and the file format. */
    public String getFingerprint() {
        return fingerprint;
    }

    /**
     * The class labels, sorted: numbers by value, then text by character code. Empty unless the task is a
     * classification.
     */
    public List<String> getClasses() {
        return classes;
    }

    /** The index of the positive class where there are two, and otherwise 0. */
    public int getPositiveClass() {
        return positiveClass;
    }

    /** The number of rows from the main file. */
    public int getMainRowCount() {
        return metadata.usedRowCount();
    }

    /** The number of rows from {@code data.test}. */
    public int getTestRowCount() {
        return metadata.testRowCount();
    }

    public Table getInputs() {
        return inputs;
    }

    /** For each row, its class index or its target value; 0 for unlabelled data. */
    public double[] getTargets() {
        return targets;
    }

    /** For each main row its group, numbered in order of appearance; empty if the study has no groups. */
    public int[] getGroups() {
        return groups;
    }

    /** For each row, its position from 1 among the data rows of its file, dropped ones included. */
    public int[] getRowNumbers() {
        return rowNumbers;
    }
}
