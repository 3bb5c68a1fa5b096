package org.plastigrid.spark.job;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import org.plastigrid.study.Plan;
import org.plastigrid.training.PreprocessingResults;

/** Gives the tasks of a job the {@link RunnerPool} of the JVM that they run in. */
sealed interface RunnerPoolProvider extends Serializable {
    /** Creates a provider from the {@code preprocessing} results of each experiment of {@code plan}. */
    static RunnerPoolProvider create(JavaSparkContext spark, Plan plan, List<PreprocessingResults> preprocessing) {
        return spark.isLocal()
                ? new Local(RunnerPool.createForCurrentJvm(plan, preprocessing, false))
                : new Remote(
                        spark.broadcast(new SerializedPlan(plan)), spark.broadcast(new ExecutorState(preprocessing)));
    }

    RunnerPool getPool();

    /** Frees the pools' runners and caches. The driver calls it after the last task. */
    void release();

    /** Tasks in the driver's JVM use its plan and preprocessing results, with no copy. */
    final class Local implements RunnerPoolProvider {
        private static final long serialVersionUID = 1;

        private final DriverReference reference;

        /** Keeps the weakly referenced pool alive. Null in the tasks' copies of this provider. */
        private transient @Nullable RunnerPool pool;

        private Local(RunnerPool pool) {
            this.pool = pool;
            reference = DriverReference.of(pool);
        }

        @Override
        public RunnerPool getPool() {
            return pool == null ? reference.resolve(RunnerPool.class) : pool;
        }

        @Override
        public void release() {
            pool = null;
        }
    }

    /** Each executor receives the plan and the preprocessing results once. */
    record Remote(Broadcast<SerializedPlan> plan, Broadcast<ExecutorState> state) implements RunnerPoolProvider {
        @Override
        public RunnerPool getPool() {
            return state.value().getPool(plan.value().getPlan());
        }

        @Override
        public void release() {
            state.destroy();
            plan.destroy();
        }
    }

    /** The broadcast preprocessing results. Spark keeps one instance on each executor, which therefore has one pool. */
    final class ExecutorState {
        private final PreprocessingResults[] preprocessing;
        private transient @Nullable RunnerPool pool;

        ExecutorState(List<PreprocessingResults> preprocessing) {
            this.preprocessing = preprocessing.toArray(PreprocessingResults[]::new);
        }

        synchronized RunnerPool getPool(Plan plan) {
            if (pool == null) {
                pool = RunnerPool.createForCurrentJvm(plan, List.of(preprocessing), true);
            }
            return pool;
        }
    }
}
