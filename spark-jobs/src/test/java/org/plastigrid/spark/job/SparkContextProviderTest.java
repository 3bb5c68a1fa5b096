package org.plastigrid.spark.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.kernel.KernelRuntime;

class SparkContextProviderTest {
    @Test
    void passesKernelOptionsToExecutors() {

        assertThat(SparkContextProvider.getExecutorOptions(new SparkConf(false)))
                .contains(KernelRuntime.JVM_OPTIONS);
    }

    /** One processor makes Serial the JVM's default, as in a small container. The JVM's own log is the reference. */
    @ParameterizedTest
    @CsvSource({"'', '', Using G1", "-XX:+UseParallelGC, '', Using Parallel", "'', -XX:+UseSerialGC, Using Serial"})
    void selectsG1UnlessUserSelectsCollector(String setting, String environment, String expected) throws IOException {
        SparkConf conf = new SparkConf(false).set("spark.executor.extraJavaOptions", setting);
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        command.addAll(List.of(SparkContextProvider.getExecutorOptions(conf).split(" ")));
        command.addAll(List.of("-XX:ActiveProcessorCount=1", "-Xlog:gc", "-version"));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("JAVA_TOOL_OPTIONS", environment);

        assertThat(builder.start().getInputStream())
                .asString(StandardCharsets.UTF_8)
                .contains(expected);
    }
}
