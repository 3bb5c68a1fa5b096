package org.plastigrid.spark.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.plastigrid.spark.job.Progress;

class ProgressBarTest {
    /** The output for a study that finishes one run a second. */
    private static String captureOutput(boolean isTerminal, int runCount) {
        StringWriter err = new StringWriter();
        AtomicLong clock = new AtomicLong();
        try (ProgressBar bar = new ProgressBar(new PrintWriter(err), isTerminal, clock::get)) {
            for (int second = 0; second <= runCount; second++) {
                clock.set(TimeUnit.SECONDS.toNanos(second));
                bar.update(new Progress(second, runCount, (double) second / runCount));
            }
        }
        return err.toString();
    }

    @Test
    void redrawsOneLineWithRemainingTimeOnTerminal() {
        assertThat(captureOutput(true, 400))
                .contains("\r\u001b[K[######..................] 25%  100 of 400 runs, 5 min 0 s left\r")
                .endsWith("\r\u001b[KTrained 400 runs in 6 min 40 s\n")
                .containsOnlyOnce("\n");
    }

    @Test
    void printsFewPlainLinesToLog() {
        String log = captureOutput(false, 3600);

        assertThat(log).doesNotContain("\r", "\u001b");
        assertThat(log.lines()).hasSizeBetween(10, 50);
    }
}
