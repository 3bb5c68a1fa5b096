package org.plastigrid.spark.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plastigrid.spark.StoreFixtures.loadIrisPlan;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.plastigrid.spark.StoreFixtures;
import org.plastigrid.spark.store.ExclusiveWriter;
import org.plastigrid.spark.store.ResultDirectory;
import org.plastigrid.spark.store.RunBatch;
import org.plastigrid.spark.store.RunWriter;
import org.plastigrid.study.Plan;
import org.plastigrid.study.RunResult;

class BufferedRunWriterTest {
    @Test
    void boundsFlushDelayAndFileCount(@TempDir Path tempDirectory) throws Exception {
        Plan plan = loadIrisPlan(tempDirectory, 600, "{hidden: 2, epochs: 1}");
        List<RunResult> results = StoreFixtures.trainRuns(plan, 0, 1);
        ResultDirectory resultDirectory = StoreFixtures.storeRuns(tempDirectory.resolve("out"), plan);
        AtomicLong clock = new AtomicLong();
        try (ExclusiveWriter exclusiveWriter = resultDirectory.lockForTraining()) {
            RunWriter writer =
                    resultDirectory.createRunWriter(exclusiveWriter, plan, resultDirectory.readRunIndex(plan));
            BufferedRunWriter bufferedWriter = new BufferedRunWriter(writer, clock::get);

            for (long second = 0; second < 600; second++) {
                clock.set(TimeUnit.SECONDS.toNanos(second));
                bufferedWriter.add(RunBatch.of(0, new long[] {second}, results));
                bufferedWriter.flushIfDue();
                assertThat(second - writer.getFiles().rowCount()).isLessThan(45);
            }
            bufferedWriter.flush();
        }

        assertThat(resultDirectory.readRunIndex(plan).getStoredRunCount()).isEqualTo(600);
        assertThat(resultDirectory.readRunIndex(plan).getFiles().names()).hasSizeLessThan(20);
    }
}
