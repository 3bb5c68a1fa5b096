package org.plastigrid.spark.replay;

import java.util.List;
import java.util.Map;
import org.plastigrid.evaluation.Predictions;
import org.plastigrid.preprocess.FittedPreprocessing;
import org.plastigrid.study.Replay;

/**
 * The replay data of one data set. The maps have no entry for a request that the budget did not cover.
 *
 * @param curveReplays by rank, one run of each top-ranked configuration, with its learning curve
 * @param testPredictions by rank, each top-ranked configuration's predictions over the same seeds and folds
 * @param pooledRunCount how many runs each item of {@code testPredictions} concatenates
 */
public record ReplayResults(
        List<Replay> curveReplays,
        List<Predictions> testPredictions,
        int pooledRunCount,
        Map<ReplayRequest.Model, Replay> models,
        Map<ReplayRequest.Preprocessing, List<FittedPreprocessing>> preprocessing,
        List<Omission> omissions) {
    /** Whether a larger budget could add anything. */
    public boolean isReplayable() {
        return !omissions.contains(new Omission.ArithmeticVersionMismatch());
    }
}
