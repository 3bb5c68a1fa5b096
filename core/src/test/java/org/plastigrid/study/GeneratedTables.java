package org.plastigrid.study;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Synthetic tables with the target in the last column. The algorithms of {@link Random} are fixed by its specification. */
public final class GeneratedTables {
    private final Random random;

    public GeneratedTables(long seed) {
        random = new Random(seed);
    }

    /** Writes a CSV file with the columns x1, x2, ... and y. */
    public static Path write(Path file, List<double[]> rows) throws IOException {
        List<String> lines = new ArrayList<>();
        lines.add(IntStream.range(1, rows.getFirst().length)
                .mapToObj(column -> "x" + column)
                .collect(Collectors.joining(",", "", ",y")));
        rows.forEach(
                row -> lines.add(Arrays.stream(row).mapToObj(Double::toString).collect(Collectors.joining(","))));
        return Files.write(file, lines);
    }

    public List<double[]> generate(String name) {
        return switch (name) {
            case "factors-100x100" -> mixFactors(100, 100, factors -> factors[0]);
            case "factors-150x160" -> mixFactors(150, 160, factors -> factors[0]);
            case "factors-60x600" -> mixFactors(60, 600, factors -> factors[0] - factors[1]);
            case "exponential" -> tabulate(500, () -> drawNormals(1), x -> StrictMath.exp(2.5 * x[0]));
            case "exponential-5" -> tabulate(1000, () -> drawNormals(5), x -> StrictMath.exp(2.5 * x[0]));
            case "friedman" ->
                tabulate(
                        600,
                        () -> random.doubles(10).toArray(),
                        x -> 10 * StrictMath.sin(Math.PI * x[0] * x[1])
                                + 20 * (x[2] - 0.5) * (x[2] - 0.5)
                                + 10 * x[3]
                                + 5 * x[4]
                                + random.nextGaussian());
            case "sparse-linear" ->
                tabulate(200, () -> drawNormals(50), x -> x[0] - 2 * x[1] + x[2] + random.nextGaussian());
            case "noisy-linear" -> tabulate(150, () -> drawNormals(10), x -> x[0] + x[1] + 2 * random.nextGaussian());
            case "target-outliers" ->
                tabulate(
                        400,
                        () -> drawNormals(6),
                        x -> 3 * x[0] - 2 * x[1] + (random.nextInt(30) == 0 ? 15 : 0.5) * random.nextGaussian());
            case "lognormal-inputs" ->
                tabulate(500, () -> drawLogNormals(6), x -> x[0] + 2 * x[1] - x[2] + random.nextGaussian());
            case "products" ->
                tabulate(1500, () -> drawNormals(6), x -> x[0] * x[1] + x[2] * x[3] + 0.3 * random.nextGaussian());
            case "lognormal-target" ->
                tabulate(
                        400,
                        () -> drawNormals(8),
                        x -> StrictMath.exp(1.3 * x[0] + x[1] + 0.5 * random.nextGaussian()));
            case "wide-lognormal-target" -> mixFactors(150, 100, factors -> StrictMath.exp(2 * factors[0]));
            case "imbalanced" ->
                tabulate(1000, () -> drawNormals(10), x -> x[0] + x[1] + 0.5 * random.nextGaussian() > 2.4 ? 1 : 0);
            case "wide-classes" -> mixFactors(100, 300, factors -> factors[0] > 0 ? 1 : 0);
            case "lognormal-classes" -> tabulate(500, () -> drawLogNormals(6), x -> x[0] * x[1] > x[2] ? 1 : 0);
            case "rings" ->
                tabulate(600, () -> drawNormals(4), x -> Math.min(2, (int) ((x[0] * x[0] + x[1] * x[1]) / 1.1)));
            case "outlier-classes" -> {
                List<double[]> rows = tabulate(300, () -> drawNormals(5), x -> x[0] + x[1] > 0 ? 1 : 0);
                IntStream.range(0, 6).forEach(row -> rows.get(row)[row % 3] *= 40);
                yield rows;
            }
            case "clusters-10" -> drawClusters(200, 12, 10);
            case "clusters-18" -> drawClusters(900, 16, 18);
            default -> throw new IllegalArgumentException("no generated table is named " + name);
        };
    }

    public double[] drawNormals(int count) {
        return IntStream.range(0, count).mapToDouble(_ -> random.nextGaussian()).toArray();
    }

    public static List<double[]> tabulate(int rowCount, Supplier<double[]> inputs, ToDoubleFunction<double[]> target) {
        return drawRows(rowCount, _ -> {
            double[] values = inputs.get();
            return append(values, target.applyAsDouble(values));
        });
    }

    private double[] drawLogNormals(int count) {
        return Arrays.stream(drawNormals(count)).map(StrictMath::exp).toArray();
    }

    /** Each input is a mixture of three factors, plus noise. */
    private List<double[]> mixFactors(int rowCount, int inputCount, ToDoubleFunction<double[]> target) {
        List<double[]> loadings = drawRows(inputCount, _ -> drawNormals(3));
        return drawRows(rowCount, _ -> {
            double[] factors = drawNormals(3);
            double[] inputs = loadings.stream()
                    .mapToDouble(loading -> loading[0] * factors[0]
                            + loading[1] * factors[1]
                            + loading[2] * factors[2]
                            + random.nextGaussian())
                    .toArray();
            return append(inputs, target.applyAsDouble(factors));
        });
    }

    private List<double[]> drawClusters(int rowCount, int inputCount, int classCount) {
        List<double[]> centres = drawRows(classCount, _ -> drawNormals(inputCount));
        return drawRows(
                rowCount,
                row -> append(
                        Arrays.stream(centres.get(row % classCount))
                                .map(centre -> centre + random.nextGaussian())
                                .toArray(),
                        row % classCount));
    }

    private static List<double[]> drawRows(int rowCount, Function<Integer, double[]> row) {
        return IntStream.range(0, rowCount).boxed().map(row).collect(Collectors.toCollection(ArrayList::new));
    }

    private static double[] append(double[] inputs, double target) {
        double[] row = Arrays.copyOf(inputs, inputs.length + 1);
        row[inputs.length] = target;
        return row;
    }
}
