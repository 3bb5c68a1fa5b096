package org.plastigrid.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * All JVM-wide state and JVM tuning that kernels depend on. It affects only speed, never results. Loading this class has
 * no side effect: the compiler directive is installed when the first kernel is compiled.
 */
public final class KernelRuntime {
    private static final String BOUNDS_CHECK_PROPERTY = "jdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK";
    private static final String RUN_METHODS = KernelCompiler.PACKAGE + ".*::run";

    /** The options for a JVM that trains. {@code conf/jvm.options} repeats them for the launcher, with the reasons. */
    public static final List<String> JVM_OPTIONS = List.of(
            "-D" + BOUNDS_CHECK_PROPERTY + "=0",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=CompileThresholdScaling," + RUN_METHODS + ",0.1",
            "-XX:Tier4BackEdgeThreshold=400000",
            "-XX:Tier4MinInvocationThreshold=200");

    /**
     * C1 bails out on a large kernel, which may then never reach C2 and stays a hundred times slower. C1 does not speed
     * up small kernels either, so all go directly to C2, and the calling thread waits for the compilation.
     */
    private static final String COMPILER_DIRECTIVE =
            "[{match: \"" + RUN_METHODS + "\", c1: {Exclude: true}, c2: {BackgroundCompilation: false}}]";

    private static final AtomicBoolean DIRECTIVE_INSTALLED = new AtomicBoolean();

    /** JVM-wide, because the JIT warms up each class separately. */
    private static final Map<Object, Object> COMPILED = new ConcurrentHashMap<>();

    private static final Map<Object, Formula> FORMULAS = new ConcurrentHashMap<>();

    private KernelRuntime() {}

    /**
     * Disables the Vector API's bounds checks, unless the user has configured them, for a JVM that was started without
     * {@link #JVM_OPTIONS}. The Vector API reads the property once, so call this before {@link CpuFeatures} is used.
     */
    public static void disableBoundsChecks() {
        System.getProperties().putIfAbsent(BOUNDS_CHECK_PROPERTY, "0");
    }

    /** Without fused multiply-add in hardware, training is hundreds of times slower. */
    public static boolean hasFma() {
        return isVmFlagSet("UseFMA");
    }

    /**
     * Returns the cached formula for {@code key}, for formulas that are derived from a configuration and slow to build.
     *
     * @param key an immutable value of a type that is private to the caller, which determines the formula
     */
    public static Formula getFormula(Object key, Supplier<Formula> factory) {
        return FORMULAS.computeIfAbsent(key, _ -> factory.get());
    }

    /**
     * Returns the cached instance of the generated class for {@code key}, and compiles it on first use.
     *
     * @param sourceFactory returns the source of the class with the given name, which starts with {@code namePrefix}
     */
    static <T> T getCompiled(Object key, Class<T> type, String namePrefix, UnaryOperator<String> sourceFactory) {
        // computeIfAbsent may lock even when the key is present.
        Object compiled = COMPILED.get(key);
        if (compiled == null) {
            installDirectiveOnce();
            compiled = COMPILED.computeIfAbsent(key, _ -> {
                String className = namePrefix + "_" + COMPILED.size();
                return KernelCompiler.compileAndInstantiate(type, className, sourceFactory.apply(className));
            });
        }
        return type.cast(compiled);
    }

    /** Uses reflection, so that a JVM without the incubator module gets a clear message. */
    static int detectLaneCount() {
        try {
            Object species = Class.forName("jdk.incubator.vector.FloatVector")
                    .getField("SPECIES_PREFERRED")
                    .get(null);
            return (Integer) Class.forName("jdk.incubator.vector.VectorSpecies")
                    .getMethod("length")
                    .invoke(species);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(
                    "Plastigrid needs the Vector API: start Java with --add-modules=jdk.incubator.vector", e);
        }
    }

    /** The bytes before element 0 of a {@code float[]}: the object header and the length. */
    static int detectArrayHeaderBytes() {
        try {
            if (isVmFlagSet("UseCompactObjectHeaders")) {
                return 12;
            }
            return isVmFlagSet("UseCompressedClassPointers") ? 16 : 20;
        } catch (IllegalArgumentException _) {
            // This JVM does not have the flag. A wrong size only misaligns the vectors.
            return 16;
        }
    }

    private static boolean isVmFlagSet(String name) {
        HotSpotDiagnosticMXBean hotSpot = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        return Boolean.parseBoolean(hotSpot.getVMOption(name).getValue());
    }

    /** Synchronized, so that no thread runs a kernel before the directive applies. */
    private static synchronized void installDirectiveOnce() {
        if (DIRECTIVE_INSTALLED.getAndSet(true)) {
            return;
        }
        // A diagnostic command needs no JVM option, so it also works in spark-submit's driver and in users' programs.
        try {
            Path file = Files.createTempFile("plastigrid", ".json");
            try {
                Files.writeString(file, COMPILER_DIRECTIVE);
                ManagementFactory.getPlatformMBeanServer()
                        .invoke(
                                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                                "compilerDirectivesAdd",
                                new Object[] {new String[] {"\"" + file + "\""}},
                                new String[] {String[].class.getName()});
            } finally {
                Files.delete(file);
            }
        } catch (IOException | JMException e) {
            System.getLogger(KernelRuntime.class.getName())
                    .log(System.Logger.Level.WARNING, "Training may be slow: cannot add the compiler directive: " + e);
        }
    }
}
