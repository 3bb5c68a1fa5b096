package org.plastigrid.spark.job;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.serializer.KryoSerializer;
import org.plastigrid.kernel.CpuFeatures;
import org.plastigrid.kernel.KernelRuntime;
import org.plastigrid.spark.io.StoragePath;

/** Configures Spark and starts it in the background, while the driver reads the result directory. */
public final class SparkContextProvider implements AutoCloseable {
    public static final String MASTER_KEY = "spark.master";
    private static final String ALL_CORES = "local[*]";
    private static final String EXECUTOR_OPTIONS_KEY = "spark.executor.extraJavaOptions";

    private final String name;
    private final Map<String, String> settings;
    private CompletableFuture<JavaSparkContext> context;

    /** @param settings Spark properties, including those from spark-submit */
    public SparkContextProvider(String name, Map<String, String> settings) {
        this.name = name;
        this.settings = new HashMap<>(settings);
        this.settings.putIfAbsent(MASTER_KEY, ALL_CORES);
        context = startContext();
    }

    /** Uses local mode if {@code directory} is on the driver's disk, which remote executors cannot read. */
    public static SparkContextProvider createForReading(
            StoragePath directory, String name, Map<String, String> settings) {
        Map<String, String> effectiveSettings = new HashMap<>(settings);
        if (directory.isLocal() && !isInProcess(effectiveSettings)) {
            effectiveSettings.put(MASTER_KEY, ALL_CORES);
        }
        return new SparkContextProvider(name, effectiveSettings);
    }

    static boolean isInProcess(Map<String, String> settings) {
        return isInProcess(settings.getOrDefault(MASTER_KEY, ALL_CORES));
    }

    static boolean isInProcess(String master) {
        return master.equals("local") || master.startsWith("local[");
    }

    private CompletableFuture<JavaSparkContext> startContext() {
        // Unlike a common-pool thread, a new thread inherits the class loader in which spark-submit loaded this jar.
        return CompletableFuture.supplyAsync(
                () -> new JavaSparkContext(createSparkConf()), task -> new Thread(task, "plastigrid-spark").start());
    }

    /** Blocks until Spark has started. */
    public JavaSparkContext getContext() {
        try {
            return context.join();
        } catch (CompletionException e) {
            throw new IllegalStateException("Spark did not start: " + e.getCause(), e.getCause());
        }
    }

    /** Restarts Spark in local mode if {@code directory} is on the driver's disk, which remote executors cannot read. */
    public JavaSparkContext getContextForReading(StoragePath directory) {
        if (directory.isLocal() && !getContext().isLocal()) {
            getContext().close();
            settings.put(MASTER_KEY, ALL_CORES);
            context = startContext();
        }
        return getContext();
    }

    /** Returns the number of registered cores, or the requested number while executors are still starting. */
    int getCoreCount() {
        JavaSparkContext spark = getContext();
        if (spark.isLocal()) {
            return spark.defaultParallelism();
        }
        SparkConf conf = spark.getConf();
        int requestedCoreCount = conf.getInt("spark.executor.instances", 0) * conf.getInt("spark.executor.cores", 1);
        return Math.max(spark.defaultParallelism(), Math.max(requestedCoreCount, conf.getInt("spark.cores.max", 0)));
    }

    ResultLimits getResultLimits() {
        return ResultLimits.of(
                getContext().getConf().getSizeAsMb("spark.driver.maxResultSize", "1g") << 20,
                Runtime.getRuntime().maxMemory(),
                getCoreCount());
    }

    /**
     * Returns the floats per vector on the executors, whose processors may differ from the driver's. If they differ from
     * each other, it returns the largest count, which is a multiple of the others.
     */
    int queryLaneCount() {
        JavaSparkContext spark = getContext();
        if (spark.isLocal()) {
            return CpuFeatures.LANE_COUNT;
        }
        int taskCount = spark.defaultParallelism();
        return spark.parallelize(Collections.nCopies(taskCount, 0), taskCount)
                .map(_ -> CpuFeatures.LANE_COUNT)
                .reduce(Math::max);
    }

    private SparkConf createSparkConf() {
        SparkConf conf = new SparkConf();
        settings.forEach(conf::set);
        configureLogLevels(conf);
        String master = conf.get(MASTER_KEY);
        if (conf.get("spark.app.name", "").matches("|org\\.plastigrid\\..*|plastigrid\\.jar")) {
            conf.setAppName("plastigrid " + name);
        }
        conf.set("spark.serializer", KryoSerializer.class.getName());
        conf.setIfMissing("spark.kryoserializer.buffer.max", "1g");
        appendToList(conf, "spark.kryo.registrator", KryoClassRegistrator.class.getName());
        conf.setIfMissing("spark.ui.showConsoleProgress", "false");
        // Tasks read no partitioned data, so waiting for locality gains nothing.
        conf.setIfMissing("spark.locality.wait", "0");
        if (master.startsWith("local")) {
            conf.setIfMissing("spark.ui.enabled", "false");
            conf.setIfMissing("spark.driver.host", "127.0.0.1");
            conf.setIfMissing("spark.driver.bindAddress", "127.0.0.1");
        }
        if (isInProcess(master)) {
            // A system suspend must not expire the heartbeat of the local executor.
            conf.setIfMissing("spark.network.timeout", "7d");
            // Otherwise a task's OutOfMemoryError ends this JVM with status 52, before the command can report it.
            conf.setIfMissing("spark.executor.killOnFatalError.depth", "0");
        } else {
            appendToList(conf, "spark.jars", System.getProperty("plastigrid.jars", ""));
            conf.set(EXECUTOR_OPTIONS_KEY, getExecutorOptions(conf));
        }
        return conf;
    }

    private static void appendToList(SparkConf conf, String key, String items) {
        String joined = Stream.of(conf.get(key, ""), items)
                .flatMap(list -> Arrays.stream(list.split(",")))
                .filter(item -> !item.isBlank())
                .distinct()
                .collect(Collectors.joining(","));
        if (!joined.isEmpty()) {
            conf.set(key, joined);
        }
    }

    /**
     * G1 aligns large arrays for the kernels. It is selected as the default of a server-class machine, because a JVM does
     * not start if it is named beside a collector from the user's settings or the node's {@code JAVA_TOOL_OPTIONS}.
     */
    static String getExecutorOptions(SparkConf conf) {
        return "-XX:+AlwaysActAsServerClassMachine " + String.join(" ", KernelRuntime.JVM_OPTIONS) + " "
                + conf.get(EXECUTOR_OPTIONS_KEY, "");
    }

    /** Under spark-submit the log starts at INFO, which would obscure the progress output. */
    private static void configureLogLevels(SparkConf conf) {
        // Spark loads its default levels at its first message, which would override these.
        conf.initializeLogIfNecessary(false, true);
        if (!conf.contains("spark.log.level")
                && LogManager.getRootLogger().getLevel().equals(Level.INFO)) {
            Configurator.setRootLevel(Level.WARN);
        }
        // In local mode a failed task fails the command, which reports the cause without Spark's stack trace.
        if (!conf.contains("spark.log.level") && isInProcess(conf.get(MASTER_KEY))) {
            Configurator.setLevel("org.apache.spark.scheduler.TaskSetManager", Level.FATAL);
        }
    }

    @Override
    public void close() {
        JavaSparkContext startedContext = context.exceptionally(_ -> null).join();
        if (startedContext != null) {
            startedContext.close();
        }
    }
}
