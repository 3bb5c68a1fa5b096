package org.plastigrid.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.util.Locale;
import org.apache.spark.SparkException;
import org.junit.jupiter.api.Test;
import org.plastigrid.spark.StoreFixtures;

class FailureMessageTest {
    private static final String HEAP_SIZE =
            String.format(Locale.ROOT, "heap of %,d MiB", Runtime.getRuntime().maxMemory() / 1024 / 1024);

    private static String captureMessage(Throwable failure) {
        StringWriter err = new StringWriter();
        assertThat(Main.printFailure(failure, new PrintWriter(err))).isEqualTo(1);
        assertThat(err.toString()).hasLineCount(1).doesNotContain("Exception", "Error", "stored");
        return err.toString();
    }

    @Test
    void outOfMemoryErrorInCommandGivesStatus1() {
        PrintWriter out = new PrintWriter(new StringWriter()) {
            @Override
            public void write(String text) {
                throw new OutOfMemoryError("Java heap space");
            }
        };
        StringWriter err = new StringWriter();

        int status = Main.execute(out, new PrintWriter(err), "init", StoreFixtures.ROOT + "/data-samples/iris.csv");

        assertThat(status).isEqualTo(1);
        assertThat(err.toString()).hasLineCount(1).contains(HEAP_SIZE, "PLASTIGRID_JAVA_OPTS=-Xmx");
    }

    @Test
    void findsOutOfMemoryErrorInCauseChain() {
        assertThat(captureMessage(new IllegalStateException("training failed", new OutOfMemoryError())))
                .contains(HEAP_SIZE);
    }

    @Test
    void namesTheHeapOfTheJvmThatSparkReports() {
        String report =
                "Lost task 0.0 in stage 1.0 (TID 3) (host executor %s): java.lang.OutOfMemoryError: Java heap space";

        assertThat(captureMessage(new SparkException(report.formatted("driver"))))
                .contains(HEAP_SIZE);
        assertThat(captureMessage(new SparkException(report.formatted("2"))))
                .contains("spark.executor.memory")
                .doesNotContain(HEAP_SIZE);
        assertThat(captureMessage(new SparkException(
                        "ExecutorLostFailure (executor 2 exited) Reason: Command exited with code 52")))
                .contains("spark.executor.memory");
    }

    @Test
    void suggestsNoLargerHeapForNativeMemory() {
        assertThat(captureMessage(new OutOfMemoryError("unable to create native thread")))
                .contains("native thread")
                .doesNotContain("-Xmx");
    }

    @Test
    void describesFileSystemFailureWithoutItsClassName() {
        assertThat(captureMessage(new UncheckedIOException(new AccessDeniedException("out/runs"))))
                .contains("out/runs: permission denied");
    }
}
