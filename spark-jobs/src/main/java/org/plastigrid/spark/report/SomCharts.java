package org.plastigrid.spark.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.Task;
import org.plastigrid.model.CodebookModel;
import org.plastigrid.model.Lattice;
import org.plastigrid.preprocess.NumberEncoding;
import org.plastigrid.spark.report.view.LatticeHeatmap;
import org.plastigrid.spark.report.view.LatticeHeatmap.Panel;
import org.plastigrid.spark.report.view.ReportElement;
import org.plastigrid.study.Replay;

/** The heat maps over the lattice of one trained self-organising map. */
record SomCharts(Dataset dataset, Replay replay, CodebookModel codebook, Lattice lattice) {
    private static final int MAX_PLANE_COUNT = 24;
    private static final int MAX_PLANE_CELL_COUNT = 12_288;

    /** Returns the U-matrix, the hit counts and, for labelled data, the label map. */
    List<ReportElement> createUnitMaps() {
        double[] hitCounts = new double[codebook.getUnitCount()];
        for (int unit :
                codebook.findBestMatchingUnits(replay.getExamples().inputs()).units()) {
            hitCounts[unit]++;
        }
        int[] emptyUnits = IntStream.range(0, hitCounts.length)
                .filter(unit -> hitCounts[unit] == 0)
                .toArray();
        List<ReportElement> figures = new ArrayList<>();
        figures.add(new ReportElement.Figure(
                "U-matrix",
                "Each unit's mean distance from its neighbours. Dark ridges lie between clusters.",
                createHeatmap(List.of(new Panel("", codebook.computeUMatrix())), List.of(), new int[0])));
        figures.add(new ReportElement.Figure(
                "Hit counts",
                "The training rows that each unit wins; " + emptyUnits.length + " of " + hitCounts.length
                        + " units win none.",
                createHeatmap(List.of(new Panel("", hitCounts)), List.of(), new int[0])));
        if (dataset.getTask() != Task.UNLABELLED) {
            figures.add(createLabelMap(emptyUnits));
        }
        return figures;
    }

    private ReportElement createLabelMap(int[] emptyUnits) {
        List<String> classes = dataset.getClasses();
        double[] values = mapUnits(unit -> classes.isEmpty()
                ? replay.getPreprocessing()
                        .targetScale()
                        .unscaleOutput(codebook.outputs().get(unit, 0))
                : codebook.getLabel(unit));
        return new ReportElement.Figure(
                "Label map",
                (classes.isEmpty() ? "The mean target" : "The majority class")
                        + " of each unit's training rows. A small tile has none, and copies the nearest unit with some.",
                createHeatmap(List.of(new Panel("", values)), classes, emptyUnits));
    }

    ReportElement createComponentPlanes() {
        List<String> inputNames = replay.getPreprocessing().getInputNames();
        Map<String, NumberEncoding> encodings = new HashMap<>();
        replay.getPreprocessing().encodings().forEach(encoding -> {
            if (encoding instanceof NumberEncoding number) {
                encodings.put(number.column(), number);
            }
        });
        double[] sumsOfSquares = IntStream.range(0, inputNames.size())
                .mapToDouble(this::computeSumOfSquares)
                .toArray();
        List<Panel> planes = IntStream.range(0, inputNames.size())
                .boxed()
                .sorted(Comparator.comparingDouble(input -> -sumsOfSquares[input]))
                .limit(Math.min(MAX_PLANE_COUNT, MAX_PLANE_CELL_COUNT / codebook.getUnitCount()))
                .sorted()
                .map(input ->
                        new Panel(inputNames.get(input), unscaleInput(input, encodings.get(inputNames.get(input)))))
                .toList();
        String selectionNote = planes.size() < inputNames.size()
                ? " These are the " + planes.size() + " of " + inputNames.size()
                        + " inputs that vary most over the map."
                : "";
        return new ReportElement.Figure(
                "Component planes",
                "Each input's value in every prototype, in its own units." + selectionNote,
                createHeatmap(planes, List.of(), new int[0]),
                true);
    }

    /** Returns one input of each prototype. {@code encoding} is null unless the input is a numeric column. */
    private double[] unscaleInput(int input, @Nullable NumberEncoding encoding) {
        return mapUnits(unit -> encoding == null
                ? codebook.prototypes().get(unit, input)
                : encoding.unscaleInput(codebook.prototypes().get(unit, input)));
    }

    /** Returns the prototypes' sum of squared deviations from their mean in one input. */
    private double computeSumOfSquares(int input) {
        double[] values = mapUnits(unit -> codebook.prototypes().get(unit, input));
        double mean = Arrays.stream(values).average().orElseThrow();
        return Arrays.stream(values)
                .map(value -> (value - mean) * (value - mean))
                .sum();
    }

    private LatticeHeatmap createHeatmap(List<Panel> panels, List<String> classes, int[] emptyUnits) {
        return new LatticeHeatmap(
                mapUnits(lattice::getX), mapUnits(lattice::getY), lattice.hexagonal(), panels, classes, emptyUnits);
    }

    private double[] mapUnits(IntToDoubleFunction value) {
        return IntStream.range(0, codebook.getUnitCount()).mapToDouble(value).toArray();
    }
}
