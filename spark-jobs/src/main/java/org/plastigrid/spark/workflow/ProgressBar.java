package org.plastigrid.spark.workflow;

import static org.plastigrid.spark.report.view.NumberFormats.formatCount;
import static org.plastigrid.spark.report.view.NumberFormats.formatDuration;
import static org.plastigrid.spark.report.view.NumberFormats.formatInteger;

import java.io.PrintWriter;
import java.util.function.LongSupplier;
import org.plastigrid.spark.job.Progress;

/** Redraws one line on a terminal. In a log it appends lines at growing intervals. */
final class ProgressBar implements AutoCloseable {
    private static final int WIDTH = 24;
    private static final double REDRAW_SECONDS = 0.1;
    private static final double MIN_LOG_INTERVAL_SECONDS = 5;
    private static final double MAX_LOG_INTERVAL_SECONDS = 300;
    private static final String ERASE_LINE = "\r\u001b[K";

    private final PrintWriter log;
    private final boolean isTerminal;
    private final LongSupplier nanoTime;
    private boolean isStarted;
    private long startNanos;
    private double nextOutputSeconds;
    private boolean isDrawn;
    private boolean isClosed;
    private double completedFraction;
    private double estimatedTotalSeconds;

    ProgressBar(PrintWriter log, boolean isTerminal, LongSupplier nanoTime) {
        this.log = log;
        this.isTerminal = isTerminal;
        this.nanoTime = nanoTime;
        nextOutputSeconds = isTerminal ? 0 : MIN_LOG_INTERVAL_SECONDS;
    }

    synchronized void update(Progress progress) {
        if (!isStarted) {
            isStarted = true;
            startNanos = nanoTime.getAsLong();
        }
        double elapsedSeconds = (nanoTime.getAsLong() - startNanos) / 1e9;
        // The estimate is updated only when a task ends; otherwise it would grow while long tasks run.
        if (progress.completedFraction() > completedFraction) {
            completedFraction = progress.completedFraction();
            estimatedTotalSeconds = elapsedSeconds / completedFraction;
        }
        if (progress.completedRunCount() == progress.totalRunCount()) {
            close();
            log.println("Trained " + formatCount(progress.totalRunCount(), "run") + " in "
                    + formatDuration(elapsedSeconds));
        } else if (elapsedSeconds >= nextOutputSeconds && !isClosed) {
            int filledWidth = (int) (completedFraction * WIDTH);
            String line = "[" + "#".repeat(filledWidth) + ".".repeat(WIDTH - filledWidth) + "] "
                    + (int) (completedFraction * 100) + "%  "
                    + formatInteger(progress.completedRunCount()) + " of "
                    + formatCount(progress.totalRunCount(), "run")
                    + (completedFraction == 0
                            ? ""
                            : ", " + formatDuration(Math.max(1, estimatedTotalSeconds - elapsedSeconds)) + " left");
            log.print(isTerminal ? ERASE_LINE + line : line + System.lineSeparator());
            log.flush();
            isDrawn = isTerminal;
            nextOutputSeconds = elapsedSeconds
                    + (isTerminal
                            ? REDRAW_SECONDS
                            : Math.clamp(elapsedSeconds / 5, MIN_LOG_INTERVAL_SECONDS, MAX_LOG_INTERVAL_SECONDS));
        }
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        if (isDrawn) {
            isDrawn = false;
            log.print(ERASE_LINE);
            log.flush();
        }
    }
}
