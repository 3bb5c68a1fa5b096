package org.plastigrid.preprocess;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.Table;
import org.plastigrid.preprocess.features.FeatureExtractor;

/**
 * The preprocessing that was fitted on a run's training rows. It maps any table to the model's inputs, and the model's
 * outputs to predictions.
 *
 * @param featureExtractor if not null, the encodings are those of its columns
 * @param reductions applied in turn to the encoded inputs
 */
public record FittedPreprocessing(
        @Nullable FeatureExtractor featureExtractor,
        List<ColumnEncoding> encodings,
        List<DimensionReduction> reductions,
        TargetScale targetScale) {

    /** The inputs for every row of a table that has the fitted columns, by name. */
    public Matrix transform(Table table) {
        return transform(table, table.listRowIndexes());
    }

    /** The inputs for {@code rows}, in that order. */
    public Matrix transform(Table table, int[] rows) {
        return transformExtracted(featureExtractor == null ? table : featureExtractor.transformTable(table), rows);
    }

    /** As {@link #transform(Table, int[])}, for a table whose features are already extracted. */
    public Matrix transformExtracted(Table table, int[] rows) {
        Matrix inputs = new Matrix(rows.length, getEncodedWidth());
        int offset = 0;
        for (ColumnEncoding encoding : encodings) {
            encoding.encodeRows(table.column(encoding.column()), rows, inputs, offset);
            offset += encoding.getWidth();
        }
        for (DimensionReduction reduction : reductions) {
            inputs = reduction.transform(inputs);
        }
        return inputs;
    }

    public int getInputCount() {
        return reductions.isEmpty() ? getEncodedWidth() : reductions.getLast().getWidth();
    }

    private int getEncodedWidth() {
        int width = 0;
        for (ColumnEncoding encoding : encodings) {
            width += encoding.getWidth();
        }
        return width;
    }

    public List<String> getInputNames() {
        return getInputNamesBefore(reductions.size());
    }

    /** The names of the input columns of the reduction at the index {@code reduction}. */
    private List<String> getInputNamesBefore(int reduction) {
        return reduction > 0
                ? reductions.get(reduction - 1).getOutputNames(getInputNamesBefore(reduction - 1))
                : encodings.stream()
                        .flatMap(encoding -> encoding.getInputNames().stream())
                        .toList();
    }

    FittedPreprocessing withReduction(DimensionReduction reduction) {
        return new FittedPreprocessing(
                featureExtractor,
                encodings,
                Stream.concat(reductions.stream(), Stream.of(reduction)).toList(),
                targetScale);
    }
}
