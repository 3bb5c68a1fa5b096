package org.plastigrid.spark.job;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkException;

/** The message for a command that ran out of memory, on the driver or on an executor. */
public final class OutOfMemoryMessage {
    /** Spark reports a lost task as text. In local mode the executor's id is "driver". */
    private static final Pattern REMOTE_EXECUTOR = Pattern.compile("\\bexecutor \\d+\\b");

    private static final Pattern SPARK_REPORT = Pattern.compile("OutOfMemoryError(?:: (.*))?|JVM OOM|code 52\\b");
    private static final Pattern NOT_HEAP = Pattern.compile("(?i)native thread|metaspace|direct buffer|class space");

    private OutOfMemoryMessage() {}

    /** Returns empty unless one of {@code causes} is an {@link OutOfMemoryError}, or Spark's report of one. */
    public static Optional<String> find(List<Throwable> causes) {
        boolean isRemote = false;
        for (Throwable cause : causes) {
            String message = Objects.requireNonNullElse(cause.getMessage(), "");
            if (cause instanceof OutOfMemoryError) {
                return Optional.of(describe(message, isRemote));
            }
            if (cause instanceof SparkException) {
                isRemote |= REMOTE_EXECUTOR.matcher(message).find();
                Matcher report = SPARK_REPORT.matcher(message);
                if (report.find()) {
                    return Optional.of(describe(Objects.requireNonNullElse(report.group(1), ""), isRemote));
                }
            }
        }
        return Optional.empty();
    }

    private static String describe(String detail, boolean isRemote) {
        if (NOT_HEAP.matcher(detail).find()) {
            return (isRemote ? "an executor ran " : "") + "out of memory outside the Java heap: " + detail;
        }
        if (isRemote) {
            return "an executor ran out of memory; raise its heap with --conf spark.executor.memory=SIZE, whose default is 1g";
        }
        long heapMebibytes = Runtime.getRuntime().maxMemory() >> 20;
        long suggestedGibibytes = Math.ceilDiv(2 * heapMebibytes, 1024);
        return "out of memory with a Java heap of " + String.format(Locale.ROOT, "%,d", heapMebibytes)
                + " MiB; raise it, as in"
                + " PLASTIGRID_JAVA_OPTS=-Xmx" + suggestedGibibytes + "g, or --driver-memory " + suggestedGibibytes
                + "g under spark-submit";
    }
}
