package org.plastigrid.export.cod;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.DatasetShape;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.Schema;
import org.plastigrid.data.Task;
import org.plastigrid.data.read.DataFormats;
import org.plastigrid.data.read.Labels;
import org.plastigrid.data.read.NumberParser;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.data.read.RowCursor;
import org.plastigrid.export.CodMetadata;
import org.plastigrid.export.Provenance;
import org.plastigrid.export.SavedModel;
import org.plastigrid.export.TrainingReadOptions;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Source;
import org.plastigrid.model.Lattice;
import org.plastigrid.model.prototype.Codebook;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.preprocess.FittedPreprocessing;
import org.plastigrid.preprocess.NumberEncoding;
import org.plastigrid.preprocess.TargetScale;

/** Reads a codebook in the {@code .cod} format of SOM_PAK and LVQ_PAK as a {@link SavedModel}. */
public final class CodReader {
    /** The header line must start within this many bytes. */
    private static final int MAX_HEADER_OFFSET = 1 << 16;

    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final Pattern HEADER = Pattern.compile("\\d+[ \\t]+(?<topology>lvq|hexa|rect)\\b(?<size>.*)");
    private static final Pattern MAP_SIZE =
            Pattern.compile("\\s+(?<columns>[1-9]\\d{0,3})\\s+(?<rows>[1-9]\\d{0,3})(\\s.*)?");
    private static final ReadOptions SOM_PAK_OPTIONS = ReadOptions.fromMap(Map.of("format", "som_pak"), "defaults");

    /** One line of the file. {@code label} is empty if the unit has none. */
    private record Unit(double[] values, String label, String location) {}

    private final Source file;
    private final List<Unit> units;
    private final int dimension;

    private CodReader(Source file, List<Unit> units) {
        this.file = file;
        this.units = units;
        dimension = units.getFirst().values().length;
    }

    /** Whether the first non-blank character outside comment lines is a digit. In a model file it is a brace. */
    public static boolean isCodebook(Source file) throws IOException {
        if (!file.exists() || file.isDirectory()) {
            return false;
        }
        String line = readHeaderLine(file);
        return !line.isEmpty() && Character.isDigit(line.charAt(0));
    }

    /** Throws an {@link InputException} if {@code file} is not a valid codebook. */
    public static SavedModel read(Source file) throws IOException {
        Matcher header = HEADER.matcher(readHeaderLine(file));
        if (!header.matches()) {
            throw new InputException(
                    file.getLocation(),
                    "not a model file, and not a codebook, which starts with a line such as \"4 lvq\" or \"5 hexa 12 8"
                            + " bubble\"; specify a file that \"plastigrid train --model\" wrote, or a .cod file");
        }
        CodReader reader = new CodReader(file, readUnits(file));
        return reader.createModel(header.group("topology").equals("lvq") ? null : reader.parseLattice(header));
    }

    /** The first line that is neither blank nor a comment, stripped. Empty if there is none. */
    private static String readHeaderLine(Source file) throws IOException {
        try (InputStream in = file.open()) {
            String head = new String(in.readNBytes(MAX_HEADER_OFFSET), StandardCharsets.UTF_8);
            return head.substring(head.startsWith(BYTE_ORDER_MARK) ? 1 : 0)
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .findFirst()
                    .orElse("");
        }
    }

    private static List<Unit> readUnits(Source file) throws IOException {
        List<Unit> units = new ArrayList<>();
        try (RowCursor cursor = DataFormats.open(file, SOM_PAK_OPTIONS)) {
            boolean hasLabels = cursor.getSchema().targetIndex() >= 0;
            int dimension = cursor.getSchema().columns().size() - (hasLabels ? 1 : 0);
            while (cursor.next()) {
                validateSize(file, units.size() + 1, dimension);
                double[] values = readValues(cursor, dimension);
                units.add(new Unit(values, hasLabels ? cursor.getText(dimension) : "", cursor.getLocation()));
            }
        }
        if (units.isEmpty()) {
            throw new InputException(
                    file.getLocation(), "the codebook has no units; add one line per unit after the header line");
        }
        return units;
    }

    private static double[] readValues(RowCursor cursor, int dimension) {
        double[] values = new double[dimension];
        for (int column = 0; column < dimension; column++) {
            values[column] = cursor.getNumber(column);
            if (Double.isNaN(values[column])) {
                throw new InputException(
                        cursor.getLocation(),
                        "value " + (column + 1) + " is not a number; a codebook requires every value of a unit");
            }
        }
        return values;
    }

    private static void validateSize(Source file, int unitCount, int columnCount) {
        if (unitCount > Codebook.MAX_UNIT_COUNT || (long) unitCount * columnCount > Codebook.MAX_WEIGHT_COUNT) {
            throw new InputException(
                    file.getLocation(),
                    "a codebook can have at most 100,000 units and 5,000,000 weights; use a smaller one");
        }
    }

    private Lattice parseLattice(Matcher header) {
        Matcher size = MAP_SIZE.matcher(header.group("size"));
        if (!size.matches()) {
            throw new InputException(
                    file.getLocation(),
                    "a map starts with a line such as \"5 hexa 12 8 bubble\", not \"" + header.group() + "\"");
        }
        Lattice lattice = new Lattice(
                Integer.parseInt(size.group("columns")),
                Integer.parseInt(size.group("rows")),
                header.group("topology").equals("hexa"));
        if (lattice.getUnitCount() != units.size()) {
            throw new InputException(
                    file.getLocation(),
                    "a map of %s x %s has %s units, but this file has %s; copy or export it again"
                            .formatted(
                                    lattice.columnCount(), lattice.rowCount(), lattice.getUnitCount(), units.size()));
        }
        return lattice;
    }

    private SavedModel createModel(@Nullable Lattice lattice) throws IOException {
        CodMetadata metadata = readMetadata().orElseGet(this::createDefaultMetadata);
        Task task = metadata.task();
        boolean isLvq = lattice == null && task == Task.CLASSIFICATION;
        Codebook codebook = new Codebook(scalePrototypes(metadata), parseOutputs(metadata), lattice, isLvq);
        if (task.hasTarget()) {
            if (units.stream().allMatch(unit -> unit.label().isEmpty())) {
                throw new InputException(
                        file.getLocation(),
                        "the task is " + task.getKey() + ", but no unit has a label; export the codebook again");
            }
            codebook = codebook.fillMissingOutputs(
                    index -> !units.get(index).label().isEmpty());
        }
        return new SavedModel(
                new Provenance("", 0, file.getName(), "", "", 0, 0, false, 0, Map.of()),
                Configuration.of(Map.of("model", lattice != null ? "som" : isLvq ? "lvq" : "competitive")),
                new DatasetShape(task, metadata.classes().size(), 0, dimension, 0),
                metadata.schema(),
                metadata.readOptions(),
                metadata.classes(),
                new FittedPreprocessing(null, List.copyOf(metadata.inputs()), List.of(), TargetScale.IDENTITY),
                codebook);
    }

    private Matrix scalePrototypes(CodMetadata metadata) {
        Matrix prototypes = new Matrix(units.size(), dimension);
        for (int unitIndex = 0; unitIndex < units.size(); unitIndex++) {
            Unit unit = units.get(unitIndex);
            for (int column = 0; column < dimension; column++) {
                float scaled = metadata.inputs().get(column).scaleValue(unit.values()[column]);
                if (!(Math.abs(scaled) <= CodMetadata.MAX_INPUT_MAGNITUDE)) {
                    throw new InputException(
                            unit.location(),
                            "value %s is %s, but its magnitude after scaling must be at most 1e15; correct it"
                                    .formatted(column + 1, unit.values()[column]));
                }
                prototypes.set(unitIndex, column, scaled);
            }
        }
        return prototypes;
    }

    /** One row per unit: its one-hot class or its target value. The row of a unit without a label is zeros. */
    private Matrix parseOutputs(CodMetadata metadata) {
        boolean isRegression = metadata.task() == Task.REGRESSION;
        int columnCount = isRegression ? 1 : metadata.classes().size();
        validateSize(file, units.size(), columnCount);
        Map<String, Integer> classIndexes = new HashMap<>();
        metadata.classes().forEach(label -> classIndexes.put(CodMetadata.toLabelToken(label), classIndexes.size()));
        Matrix outputs = new Matrix(units.size(), columnCount);
        for (int unitIndex = 0; unitIndex < units.size() && columnCount > 0; unitIndex++) {
            String label = units.get(unitIndex).label();
            Integer classIndex = classIndexes.getOrDefault(label, classIndexes.get(Labels.of(label)));
            if (classIndex != null) {
                outputs.set(unitIndex, classIndex, 1);
            } else if (isRegression && Float.isFinite((float) NumberParser.parse(label))) {
                outputs.set(unitIndex, 0, (float) NumberParser.parse(label));
            } else if (!label.isEmpty()) {
                throw new InputException(
                        file.getLocation(),
                        "unit %s has the label \"%s\", which is not valid for the task and classes in the comments; export the codebook again"
                                .formatted(unitIndex + 1, label));
            }
        }
        return outputs;
    }

    private Optional<CodMetadata> readMetadata() throws IOException {
        try (BufferedReader reader = new BufferedReader(new InputStreamReader(file.open(), StandardCharsets.UTF_8))) {
            List<String> lines = reader.lines()
                    .filter(line -> line.startsWith(CodMetadata.PREFIX))
                    .toList();
            return CodMetadata.parse(lines, dimension, file.getLocation());
        }
    }

    /** For another program's file: unscaled columns that are matched by position. */
    private CodMetadata createDefaultMetadata() {
        List<NumberEncoding> inputs = IntStream.range(0, dimension)
                .mapToObj(this::createUnscaledEncoding)
                .toList();
        List<Schema.Field> fields = new ArrayList<>();
        inputs.forEach(input -> fields.add(new Schema.Field(input.column(), Schema.Role.INPUT, false)));
        fields.add(new Schema.Field("label", Schema.Role.TARGET, true));
        List<String> classes = Labels.sortLabels(units.stream()
                .map(Unit::label)
                .filter(label -> !label.isEmpty())
                .map(Labels::of)
                .distinct()
                .toList());
        return new CodMetadata(
                classes.isEmpty() ? Task.UNLABELLED : Task.CLASSIFICATION,
                new Schema(fields, false),
                TrainingReadOptions.NONE,
                classes,
                inputs);
    }

    /** A missing value is imputed with the mean of the prototypes. */
    private NumberEncoding createUnscaledEncoding(int column) {
        double mean = units.stream()
                .mapToDouble(unit -> unit.values()[column])
                .average()
                .orElseThrow();
        return new NumberEncoding(
                "column_" + (column + 1), mean, -NumberEncoding.MAX_MAGNITUDE, NumberEncoding.MAX_MAGNITUDE, 0, 1);
    }
}
