package org.plastigrid.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class OutOfMemoryHandlerTest {
    @Test
    void printsTheFirstErrorAndExitsOnAnotherThread() {
        List<Throwable> printed = new ArrayList<>();
        CompletableFuture<Thread> exitThread = new CompletableFuture<>();
        OutOfMemoryHandler handler =
                new OutOfMemoryHandler(printed::add, () -> exitThread.complete(Thread.currentThread()));
        OutOfMemoryError first = new OutOfMemoryError("Java heap space");

        handler.uncaughtException(Thread.currentThread(), first);
        handler.uncaughtException(Thread.currentThread(), new OutOfMemoryError("Java heap space"));

        assertThat(printed).containsExactly(first);
        assertThat(exitThread).succeedsWithin(Duration.ofMinutes(1)).isNotSameAs(Thread.currentThread());
    }
}
