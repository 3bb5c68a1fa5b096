package org.plastigrid.spark.job;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Gatherers;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.plastigrid.spark.store.RunBatch;
import org.plastigrid.study.Run;
import org.plastigrid.study.RunResult;
import org.plastigrid.study.Runner;
import scala.collection.Iterator;
import scala.runtime.AbstractFunction1;

/** Trains one chunk on one thread. It writes nothing, so Spark may retry, speculate or kill it. */
final class TrainingTask extends AbstractFunction1<Iterator<Chunk>, RunBatch> implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int RUN_BATCH_SIZE = 256;

    private final RunnerPoolProvider pools;

    TrainingTask(RunnerPoolProvider pools) {
        this.pools = pools;
    }

    @Override
    public RunBatch apply(Iterator<Chunk> partition) {
        Chunk chunk = partition.next();
        RunnerPool pool = pools.getPool();
        List<Run> runs = chunk.getRuns(pool.getExperiment(chunk.experimentIndex()));
        List<RunResult> results = pool.withRunner(chunk.experimentIndex(), runs, runner -> trainRuns(runner, runs));
        return RunBatch.of(chunk.experimentIndex(), chunk.getRunIndexes(), results);
    }

    /** Trains in batches, so that a killed task stops soon. */
    private static List<RunResult> trainRuns(Runner runner, List<Run> runs) {
        List<RunResult> results = new ArrayList<>();
        for (List<Run> batch :
                runs.stream().gather(Gatherers.windowFixed(RUN_BATCH_SIZE)).toList()) {
            if (TaskContext.get().isInterrupted()) {
                throw new TaskKilledException();
            }
            results.addAll(runner.run(batch));
        }
        return results;
    }
}
