package example;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.plastigrid.data.Matrix;
import org.plastigrid.data.Table;
import org.plastigrid.data.TableReader;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.evaluation.Metric;
import org.plastigrid.evaluation.Predictions;
import org.plastigrid.evaluation.Protocol;
import org.plastigrid.export.ModelFile;
import org.plastigrid.export.Onnx;
import org.plastigrid.export.SavedModel;
import org.plastigrid.function.TransferFunction;
import org.plastigrid.input.Source;
import org.plastigrid.kernel.Expr;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.parameter.Parameter;
import org.plastigrid.statistics.Difference;
import org.plastigrid.statistics.Multiplicity;
import org.plastigrid.statistics.PairedTest;
import org.plastigrid.statistics.Spread;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Grid;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Replay;
import org.plastigrid.study.Run;
import org.plastigrid.study.RunResult;
import org.plastigrid.study.Runner;

/** Uses every Java name that the manual of 0.1.0 shows. The argument is this file's directory. */
public final class UserProgram {
    public static void main(String[] arguments) throws IOException {
        Path directory = Path.of(arguments[0]);
        Plan plan = Plan.load(Source.of(directory.resolve("program.yaml")));
        Experiment experiment = plan.experiments().get(0);
        printComparison(experiment.protocol(), train(experiment, 0), train(experiment, 1));
        Replay replay = Replay.withCurve(experiment.protocol(), new Run(experiment.grid().get(0), 2L, 1));
        printReplay(replay);
        printOutputs(SavedModel.of(plan, experiment, replay, false), directory.resolve("../data/regression-new.csv"));
    }

    private static double[] train(Experiment experiment, long index) {
        Grid grid = experiment.grid();
        Configuration configuration = grid.get(index);
        Map<String, Object> values = configuration.values();
        Metric metric = experiment.protocol().metric();
        long runCount = experiment.runsPerConfiguration();
        List<Run> runs = experiment.runs(index * runCount, (index + 1) * runCount);
        List<RunResult> results = new Runner(experiment.protocol()).run(runs);
        double[] scores = results.stream().mapToDouble(result -> result.metrics().get(metric)).toArray();
        Spread.Builder builder = new Spread.Builder();
        Arrays.stream(scores).forEach(builder::add);
        Spread spread = builder.build();
        print("grid", grid.size(), values.get("hidden"), metric);
        print("spread", spread.count(), spread.mean(), spread.variance(), spread.min(), spread.max());
        return scores;
    }

    private static void printComparison(Protocol protocol, double[] scores, double[] controlScores) {
        Difference difference = PairedTest.under(protocol).of(scores, controlScores);
        print("test", difference.test(), difference.pairs(), difference.higher(), difference.p());
        print("difference", difference.mean(), difference.standardError(), difference.halfWidth());
        print("holm", Multiplicity.holm(new double[] {0.125, 0.0625}));
    }

    private static void printReplay(Replay replay) {
        Predictions predictions = replay.testPredictions().orElseThrow();
        print("rows", predictions.rowNumbers(), predictions.actual());
        print("predictions", predictions.predicted(), predictions.outputs().values());
        for (Replay.Point point : replay.curve()) {
            print("curve", point.epoch(), point.training(), point.validation(), point.test());
        }
    }

    private static void printOutputs(SavedModel trained, Path data) throws IOException {
        Path file = Files.createTempFile("model", ".json");
        try (OutputStream out = Files.newOutputStream(file)) {
            ModelFile.write(trained, out);
        }
        SavedModel model = ModelFile.read(Source.of(file));
        Files.delete(file);
        try (TableReader rows = model.open(Source.of(data), ReadOptions.NONE)) {
            Table table = rows.next(1000).orElseThrow();
            Matrix outputs = model.outputs(table);
            print("outputs", outputs.rows(), outputs.columns(), outputs.get(0, 0), outputs.values());
        }
        byte[] onnx = Onnx.of(model).bytes();
        print("onnx", onnx.length > 0);
    }

    private static void print(Object... values) {
        System.out.println(Arrays.deepToString(values));
    }

    /** Only compiled. */
    static final class Functions implements TransferFunction.Provider {
        @Override
        public List<TransferFunction> functions() {
            return List.of(TransferFunction.of("all", Functions::computeValue, (n, a) -> a)
                    .range(-1.0, 1.0)
                    .active(-2.0, 2.0));
        }

        private static Expr computeValue(Expr n) {
            Expr arithmetic = n.plus(n).plus(1.0).minus(n).minus(1.0).times(n).times(2.0).over(n).negated().fma(n, n);
            Expr bounded = arithmetic.abs().sqrt().min(n).max(n).clamp(1.0).ifLess(n, Expr.of(0.0), n);
            return bounded.exp().log().tanh().logistic().sin().cos();
        }
    }

    /** Only compiled: the public names of docs/architecture.md and docs/report.md. */
    static List<Object> listExtensionPoints(org.plastigrid.model.ModelFamily family, Parameter.Builder<Double> key) {
        return List.of(
                family.restore(null, null, Map.of()),
                key.neutralAt(0.0),
                RunResult.ARITHMETIC_VERSION,
                org.plastigrid.study.Block.class,
                org.plastigrid.study.ModelFamilies.class,
                org.plastigrid.model.Trainer.class,
                org.plastigrid.kernel.Product.class,
                org.plastigrid.kernel.LearningProduct.class,
                org.plastigrid.kernel.Formula.class,
                org.plastigrid.kernel.Triangle.class,
                org.plastigrid.spark.report.Report.class);
    }
}
