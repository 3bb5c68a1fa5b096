package org.plastigrid.spark.replay;

import java.util.List;
import java.util.Map;
import org.plastigrid.study.Run;

/**
 * The runs to replay for each component of {@link ReplayResults}. It depends on neither the processor nor the heap.
 *
 * @param predictionRuns by rank, the runs whose test predictions are concatenated
 */
record ReplayPlan(
        List<Run> curveRuns,
        List<List<Run>> predictionRuns,
        Map<ReplayRequest.Model, Run> modelRuns,
        Map<ReplayRequest.Preprocessing, List<Run>> preprocessingRuns,
        List<Omission> omissions) {
    static ReplayPlan createEmpty(Omission reason) {
        return new ReplayPlan(List.of(), List.of(), Map.of(), Map.of(), List.of(reason));
    }
}
