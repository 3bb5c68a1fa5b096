package org.plastigrid.example;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.plastigrid.input.Source;
import org.plastigrid.parameter.Configuration;
import org.plastigrid.statistics.Spread;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.RunResult;
import org.plastigrid.study.Runner;

/** Trains a study on one thread with plastigrid-core alone. Start Java with --add-modules=jdk.incubator.vector. */
public final class CompareConfigurations {
    private CompareConfigurations() {}

    public static Map<Configuration, Spread> computeScores(Path studyFile) {
        Experiment experiment = Plan.load(Source.of(studyFile)).experiments().get(0);
        Runner runner = new Runner(experiment.protocol());
        long runCount = experiment.runsPerConfiguration();
        Map<Configuration, Spread> scores = new LinkedHashMap<>();
        for (long index = 0; index < experiment.grid().size(); index++) {
            Spread.Builder score = new Spread.Builder();
            for (RunResult result : runner.run(experiment.runs(index * runCount, (index + 1) * runCount))) {
                score.add(result.metrics().getOrDefault(experiment.protocol().metric(), Double.NaN));
            }
            scores.put(experiment.grid().get(index), score.build());
        }
        return scores;
    }

    public static void main(String[] arguments) {
        computeScores(Path.of(arguments[0]))
                .forEach((configuration, score) -> System.out.println(score.mean() + " " + configuration.values()));
    }
}
