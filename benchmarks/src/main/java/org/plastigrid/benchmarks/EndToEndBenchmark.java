package org.plastigrid.benchmarks;

import java.nio.file.Path;
import org.plastigrid.input.Source;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Runner;

/** Trains and scores the study in a file on one thread, as a Java program that uses the core alone would. */
public final class EndToEndBenchmark {
    private EndToEndBenchmark() {}

    public static void main(String[] arguments) {
        for (Experiment experiment : Plan.load(Source.of(Path.of(arguments[0]))).experiments()) {
            Runner runner = new Runner(experiment.protocol());
            System.out.println(
                    runner.run(experiment.runs(0, experiment.getRunCount())).size() + " runs");
        }
    }
}
