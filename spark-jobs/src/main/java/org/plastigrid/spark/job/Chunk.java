package org.plastigrid.spark.job;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Run;

/**
 * The runs of one task.
 *
 * @param experimentIndex the experiment's index in the plan
 * @param ranges pairs of run indexes: the start, inclusive, and the end, exclusive
 * @param estimatedSeconds in core-seconds
 * @param resultBytes an upper bound on the size of its results
 */
record Chunk(int experimentIndex, long[] ranges, double estimatedSeconds, long resultBytes) implements Serializable {
    long[] getRunIndexes() {
        return IntStream.range(0, ranges.length / 2)
                .mapToObj(range -> LongStream.range(ranges[2 * range], ranges[2 * range + 1]))
                .flatMapToLong(range -> range)
                .toArray();
    }

    List<Run> getRuns(Experiment experiment) {
        List<Run> runs = new ArrayList<>();
        for (int offset = 0; offset < ranges.length; offset += 2) {
            runs.addAll(experiment.runs(ranges[offset], ranges[offset + 1]));
        }
        return runs;
    }
}
