package org.plastigrid.spark.cli;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Exits with status 1 when an OutOfMemoryError ends a background thread, for whose work a Spark job would wait forever. */
final class OutOfMemoryHandler implements Thread.UncaughtExceptionHandler {
    private final Consumer<Throwable> printMessage;
    private final Thread exitThread;
    private final AtomicBoolean isExiting = new AtomicBoolean();

    /** {@code exit} runs on its own thread, because Spark's shutdown hook may join the thread that failed. */
    OutOfMemoryHandler(Consumer<Throwable> printMessage, Runnable exit) {
        this.printMessage = printMessage;
        exitThread = new Thread(exit, "plastigrid-exit");
    }

    static void install(Consumer<Throwable> printMessage) {
        Thread.setDefaultUncaughtExceptionHandler(new OutOfMemoryHandler(printMessage, () -> System.exit(1)));
    }

    @Override
    public void uncaughtException(Thread thread, Throwable failure) {
        if (!(failure instanceof OutOfMemoryError)) {
            System.err.print("Exception in thread \"" + thread.getName() + "\" ");
            failure.printStackTrace(System.err);
        } else if (isExiting.compareAndSet(false, true)) {
            try {
                printMessage.accept(failure);
            } finally {
                exitThread.start();
            }
        }
    }
}
