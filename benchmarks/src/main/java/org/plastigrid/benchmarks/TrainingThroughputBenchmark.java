package org.plastigrid.benchmarks;

import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.plastigrid.input.Source;
import org.plastigrid.kernel.CpuFeatures;
import org.plastigrid.study.CostEstimator;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Run;
import org.plastigrid.study.RunResult;
import org.plastigrid.study.Runner;

/**
 * Presentations per second on one thread, as a Spark task gets them: every run has a seed that was not seen before, and
 * is split, preprocessed, trained and scored.
 *
 * <p>Arguments: ROWSxINPUTSxOUTPUTS, runs at a time, the evaluation as YAML, and one or more grids.
 * Prints a line for each grid: the rate, the rate of training alone, and the estimate over the time taken.
 */
public final class TrainingThroughputBenchmark {
    private static final double WINDOW_SECONDS = Double.parseDouble(System.getProperty("window", "0.5"));
    private static final int MAX_WARM_UP_COUNT = 40;

    private record MeasurementWindow(double presentations, double seconds, double trainingSeconds, double estimate) {}

    private final Experiment experiment;
    private final Runner runner;
    private long seed;

    private TrainingThroughputBenchmark(Experiment experiment) {
        this.experiment = experiment;
        runner = new Runner(experiment.protocol());
    }

    public static void main(String[] arguments) throws IOException {
        Path directory = Files.createTempDirectory("plastigrid-rate");
        Path data = directory.resolve("data.csv");
        Path study = directory.resolve("study.yaml");
        SyntheticTable.write(data, arguments[0]);
        for (String grid : List.of(arguments).subList(3, arguments.length)) {
            Files.writeString(
                    study,
                    "data: {path: data.csv}\nseeds: %s\nevaluation: {%s}\ngrid: {%s}\n"
                            .formatted(arguments[1], arguments[2], grid));
            new TrainingThroughputBenchmark(
                            Plan.load(Source.of(study)).experiments().get(0))
                    .print();
        }
        for (Path path : List.of(data, study, directory)) {
            Files.delete(path);
        }
    }

    private void print() {
        warmUp();
        MeasurementWindow[] windows = {measure(WINDOW_SECONDS), measure(WINDOW_SECONDS), measure(WINDOW_SECONDS)};
        Arrays.sort(windows, (a, b) -> Double.compare(a.presentations / a.seconds, b.presentations / b.seconds));
        MeasurementWindow median = windows[1];
        System.out.printf(
                Locale.ROOT,
                "%.0f %.0f %.2f%n",
                median.presentations / median.seconds,
                median.presentations / median.trainingSeconds,
                median.estimate / median.seconds);
    }

    /** Until the JIT, which shares the core, has been nearly idle for two windows. */
    private void warmUp() {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        for (int window = 0, idleWindowCount = 0; window < MAX_WARM_UP_COUNT && idleWindowCount < 2; window++) {
            long before = compiler.getTotalCompilationTime();
            double seconds = measure(WINDOW_SECONDS).seconds;
            idleWindowCount = compiler.getTotalCompilationTime() - before < 30 * seconds ? idleWindowCount + 1 : 0;
        }
    }

    private MeasurementWindow measure(double seconds) {
        long start = System.nanoTime();
        double presentations = 0;
        double training = 0;
        double estimate = 0;
        while (System.nanoTime() - start < seconds * 1e9) {
            List<Run> runs = experiment.runs(0, experiment.getRunCount()).stream()
                    .map(run -> new Run(run.configuration(), seed + run.seed(), run.fold()))
                    .toList();
            seed += experiment.seeds().getCount();
            for (RunResult result : runner.run(runs)) {
                presentations += (double) result.epochsRun()
                        * experiment.protocol().getShape().trainingRowCount();
                training += result.trainSeconds();
            }
            estimate += new CostEstimator(experiment, CpuFeatures.LANE_COUNT).estimateTrainingSeconds();
        }
        return new MeasurementWindow(presentations, (System.nanoTime() - start) * 1e-9, training, estimate);
    }
}
