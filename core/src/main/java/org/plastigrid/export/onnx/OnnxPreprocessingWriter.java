package org.plastigrid.export.onnx;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plastigrid.data.Schema;
import org.plastigrid.data.read.MissingValueTokens;
import org.plastigrid.data.read.NumberParser;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.data.read.SizeLimits;
import org.plastigrid.preprocess.CategoryEncoding;
import org.plastigrid.preprocess.ColumnEncoding;
import org.plastigrid.preprocess.DimensionReduction;
import org.plastigrid.preprocess.FeatureSelection;
import org.plastigrid.preprocess.FittedPreprocessing;
import org.plastigrid.preprocess.NumberEncoding;
import org.plastigrid.preprocess.PcaProjection;

/** Emits the operators of a model's preprocessing, which reads one input of numbers and one of labels. */
final class OnnxPreprocessingWriter {
    static final String NUMBERS_INPUT = "numbers";
    static final String CATEGORIES_INPUT = "categories";

    /** The largest distance of a column's centre from 0, in units of its scale, at which floats preserve the outputs. */
    private static final double MAX_FLOAT_OFFSET = 1000;

    /** The largest binary exponent of a scaling factor at which the column's values are safely within a float's range. */
    private static final int MAX_FACTOR_EXPONENT = 100;

    private static final Pattern INFINITY = Pattern.compile("(?i)[+-]?inf(inity)?");

    private final OnnxGraphBuilder graph;
    private final ReadOptions readOptions;
    private final Map<String, MissingValueTokens> missingValueTokens;
    private final Map<String, Schema.Field> fields = new HashMap<>();
    private final List<ColumnEncoding> encodings;
    private final List<DimensionReduction> reductions;
    private final List<NumberEncoding> numberEncodings = new ArrayList<>();
    private final List<CategoryEncoding> categoryEncodings = new ArrayList<>();

    OnnxPreprocessingWriter(
            OnnxGraphBuilder graph, Schema schema, ReadOptions readOptions, FittedPreprocessing preprocessing) {
        this.graph = graph;
        this.readOptions = readOptions;
        missingValueTokens = schema.resolveMissingValueTokens(readOptions);
        schema.fields().forEach(field -> fields.put(field.name(), field));
        reductions = preprocessing.reductions();
        encodings = preprocessing.encodings();
        for (ColumnEncoding encoding : encodings) {
            switch (encoding) {
                case NumberEncoding number -> numberEncodings.add(number);
                case CategoryEncoding category -> categoryEncodings.add(category);
            }
        }
    }

    List<String> listNumericColumns() {
        return numberEncodings.stream().map(ColumnEncoding::column).toList();
    }

    List<String> listCategoricalColumns() {
        return categoryEncodings.stream().map(ColumnEncoding::column).toList();
    }

    ElementType selectNumberType() {
        // As a float, a value beyond 3.4e38 is an infinity, which non_numeric would impute and predict would clip.
        boolean needsDoubles = readOptions.nonNumericMissing().orElse(false)
                || numberEncodings.stream().anyMatch(this::requiresDoubles);
        return needsDoubles ? ElementType.DOUBLE : ElementType.FLOAT;
    }

    private boolean requiresDoubles(NumberEncoding encoding) {
        return Math.abs(encoding.centre() * encoding.factor()) > MAX_FLOAT_OFFSET
                || (encoding.factor() != 0 && Math.abs(Math.getExponent(encoding.factor())) > MAX_FACTOR_EXPONENT)
                || Arrays.stream(listSentinels(encoding)).anyMatch(OnnxPreprocessingWriter::isOutsideFloatRange);
    }

    /** As a float, such a sentinel would equal 0 or an infinity. */
    private static boolean isOutsideFloatRange(double value) {
        return value != 0 && Double.isFinite(value) && Math.abs(Math.getExponent(value)) > Float.MAX_EXPONENT;
    }

    /** The numbers that are missing-value tokens in this column. */
    private double[] listSentinels(NumberEncoding encoding) {
        return getMissingValueTokens(encoding).getTokens().stream()
                .mapToDouble(OnnxPreprocessingWriter::parseSentinel)
                .filter(value -> !Double.isNaN(value))
                .toArray();
    }

    private static double parseSentinel(String token) {
        if (INFINITY.matcher(token).matches()) {
            return token.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        return NumberParser.parse(token);
    }

    private MissingValueTokens getMissingValueTokens(ColumnEncoding encoding) {
        return Objects.requireNonNull(missingValueTokens.get(encoding.column()));
    }

    /** Declares the graph's inputs, and returns the tensor of the model's inputs. */
    String addPreprocessing() {
        String inputs = addEncodings();
        for (DimensionReduction reduction : reductions) {
            inputs = switch (reduction) {
                case FeatureSelection selection ->
                    addColumnGather(inputs, Arrays.stream(selection.order(), 0, selection.getWidth()));
                case PcaProjection pca -> addProjection(inputs, pca);
            };
        }
        return inputs;
    }

    private String addProjection(String inputs, PcaProjection pca) {
        String centred = graph.addNode("Sub", graph.addCast(inputs, ElementType.DOUBLE), graph.addDoubles(pca.mean()));
        String loadings = graph.addNode(
                "Reshape",
                graph.addDoubles(Stream.of(pca.computeLoadings())
                        .flatMapToDouble(Arrays::stream)
                        .toArray()),
                graph.addIndexes(IntStream.of(pca.mean().length, pca.getWidth())));
        return graph.addCast(graph.addNode("MatMul", centred, loadings), ElementType.FLOAT);
    }

    private String addEncodings() {
        List<String> encodedColumns = new ArrayList<>();
        if (!numberEncodings.isEmpty()) {
            encodedColumns.add(addNumberEncodings(graph.addInput(
                    NUMBERS_INPUT, selectNumberType(), numberEncodings.size(), "NaN is a missing cell")));
        }
        if (categoryEncodings.isEmpty()) {
            return encodedColumns.getFirst();
        }
        String labels = graph.addInput(
                CATEGORIES_INPUT, ElementType.STRING, categoryEncodings.size(), "an empty text is a missing cell");
        for (int index = 0; index < categoryEncodings.size(); index++) {
            encodedColumns.add(
                    addCategoryEncoding(addColumnGather(labels, IntStream.of(index)), categoryEncodings.get(index)));
        }
        return addColumnGather(
                graph.addNode("Concat", Map.of("axis", 1), encodedColumns.toArray(String[]::new)),
                computeOriginalOrder());
    }

    private String addNumberEncodings(String rawValues) {
        String values = graph.addCast(rawValues, ElementType.DOUBLE);
        String missingMask = addMissingMask(rawValues, values);
        String filled = graph.addNode("Where", missingMask, addColumnConstants(NumberEncoding::fill), values);
        String clipped = graph.addNode(
                "Max",
                graph.addNode("Min", filled, addColumnConstants(NumberEncoding::high)),
                addColumnConstants(NumberEncoding::low));
        String centred = graph.addNode("Sub", clipped, addColumnConstants(NumberEncoding::centre));
        return graph.addCast(
                graph.addNode("Mul", centred, addColumnConstants(NumberEncoding::factor)), ElementType.FLOAT);
    }

    /** {@code values} is the input {@code rawValues} as doubles. */
    private String addMissingMask(String rawValues, String values) {
        String missingMask = graph.addNode("IsNaN", graph.addCast(rawValues, ElementType.FLOAT));
        if (readOptions.nonNumericMissing().orElse(false)) {
            // The table reader treats an infinity, or a number beyond MAX_MAGNITUDE, as text.
            String isText =
                    graph.addNode("Greater", graph.addNode("Abs", values), graph.addDoubles(SizeLimits.MAX_MAGNITUDE));
            missingMask = graph.addNode("Or", missingMask, isText);
        }
        boolean isFloat = selectNumberType() == ElementType.FLOAT;
        List<double[]> sentinels =
                numberEncodings.stream().map(this::listSentinels).toList();
        int maxCount =
                sentinels.stream().mapToInt(column -> column.length).max().orElse(0);
        for (int index = 0; index < maxCount; index++) {
            double[] row = new double[sentinels.size()];
            for (int column = 0; column < row.length; column++) {
                // NaN equals no value, so it pads the columns that have fewer sentinels.
                double sentinel =
                        index < sentinels.get(column).length ? sentinels.get(column)[index] : Double.NaN;
                row[column] = isFloat ? (float) sentinel : sentinel;
            }
            missingMask = graph.addNode("Or", missingMask, graph.addNode("Equal", values, graph.addDoubles(row)));
        }
        return missingMask;
    }

    /** A vector with one element per numeric column. */
    private String addColumnConstants(ToDoubleFunction<NumberEncoding> getter) {
        return graph.addDoubles(numberEncodings.stream().mapToDouble(getter).toArray());
    }

    private String addCategoryEncoding(String labels, CategoryEncoding encoding) {
        String levelIndexes = new OnnxLabelWriter(
                        encoding,
                        Objects.requireNonNull(fields.get(encoding.column())),
                        getMissingValueTokens(encoding),
                        readOptions.decimal().equals(Optional.of(',')))
                .addLookup(graph, labels);
        int levelCount = encoding.levels().size();
        if (levelCount > 2) {
            return graph.addCast(
                    graph.addNode("Equal", levelIndexes, graph.addIndexes(IntStream.range(0, levelCount))),
                    ElementType.FLOAT);
        }
        // Gather counts a negative index from the end, so an unknown label's -1 selects the 0.
        float[] inputs = levelCount == 2 ? new float[] {-1, 1, 0} : new float[3];
        return graph.addNode("Gather", graph.addFloats(inputs, 3), levelIndexes);
    }

    /** The index of each model input in the concatenation, where numeric inputs precede categorical ones. */
    private IntStream computeOriginalOrder() {
        IntStream.Builder order = IntStream.builder();
        int nextNumericIndex = 0;
        int nextCategoricalIndex = numberEncodings.size();
        for (ColumnEncoding encoding : encodings) {
            for (int input = 0; input < encoding.getWidth(); input++) {
                order.add(encoding instanceof NumberEncoding ? nextNumericIndex++ : nextCategoricalIndex++);
            }
        }
        return order.build();
    }

    private String addColumnGather(String tensor, IntStream columns) {
        return graph.addNode("Gather", Map.of("axis", 1), tensor, graph.addIndexes(columns));
    }
}
