package org.plastigrid.export;

import java.util.Map;
import java.util.TreeMap;
import org.plastigrid.input.Release;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.RunResult;

/**
 * Identifies the run that trained a model. It has no timestamp or path, so repeating the run gives an equal value.
 *
 * @param usesAllRows whether the model was fitted on every row, rather than on the training rows of its seed and fold
 * @param metrics by column name; computed on the test rows, or with {@code usesAllRows} on the fitted rows
 */
public record Provenance(
        String plastigridVersion,
        int arithmeticVersion,
        String dataset,
        String dataSha256,
        String configId,
        long seed,
        int fold,
        boolean usesAllRows,
        int epochCount,
        Map<String, Double> metrics) {

    static Provenance of(Experiment experiment, RunResult result, boolean usesAllRows) {
        Map<String, Double> metrics = new TreeMap<>();
        result.metrics().forEach((metric, value) -> metrics.put(metric.getKey(), value));
        return new Provenance(
                Release.getVersion(),
                RunResult.ARITHMETIC_VERSION,
                experiment.getDataset().getName(),
                experiment.getDataset().getFingerprint(),
                experiment.computeConfigId(result.run().configuration()),
                result.run().seed(),
                result.run().fold(),
                usesAllRows,
                result.epochsRun(),
                metrics);
    }
}
