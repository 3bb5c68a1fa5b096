package org.plastigrid.spark.job;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.Partitioner;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;

/** Numbers all runs of a plan, and divides them into partitions of complete configurations of one experiment. */
final class RunPartitioner extends Partitioner {
    private static final long serialVersionUID = 1;
    private static final long RUNS_PER_PARTITION = 250_000;
    private static final long CONFIGURATIONS_PER_PARTITION = 20_000;

    private final long[] offsets;
    private final long[] starts;

    RunPartitioner(Plan plan) {
        offsets = new long[plan.experiments().size() + 1];
        List<Long> bounds = new ArrayList<>();
        for (int experimentIndex = 0; experimentIndex < plan.experiments().size(); experimentIndex++) {
            Experiment experiment = plan.experiments().get(experimentIndex);
            long runsPerConfiguration = experiment.runsPerConfiguration();
            long step = Math.clamp(RUNS_PER_PARTITION / runsPerConfiguration, 1, CONFIGURATIONS_PER_PARTITION);
            for (long first = 0; first < experiment.grid().size(); first += step) {
                bounds.add(offsets[experimentIndex] + experiment.getFirstRunIndex(first));
            }
            offsets[experimentIndex + 1] = offsets[experimentIndex] + experiment.getRunCount();
        }
        bounds.add(offsets[offsets.length - 1]);
        starts = bounds.stream().mapToLong(bound -> bound).toArray();
    }

    long getRunNumber(int experiment, long index) {
        return offsets[experiment] + index;
    }

    int getExperimentIndex(int partition) {
        return findFloorIndex(offsets, starts[partition]);
    }

    /** The number of a partition's first run, which is one more than that of the last run before it. */
    long getFirstRunNumber(int partition) {
        return starts[partition];
    }

    @Override
    public int numPartitions() {
        return starts.length - 1;
    }

    @Override
    public int getPartition(Object number) {
        return findFloorIndex(starts, (Long) number);
    }

    private static int findFloorIndex(long[] bounds, long number) {
        int index = Arrays.binarySearch(bounds, number);
        return index >= 0 ? index : -index - 2;
    }
}
