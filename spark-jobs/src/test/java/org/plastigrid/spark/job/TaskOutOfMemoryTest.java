package org.plastigrid.spark.job;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TaskOutOfMemoryTest {
    /** With Spark's default, the error ends this JVM with status 52. */
    @Test
    void failsTheJobWithTheErrorAsItsCause() {
        try (SparkContextProvider cluster =
                new SparkContextProvider("test", Map.of(SparkContextProvider.MASTER_KEY, "local[1]"))) {
            assertThatThrownBy(() -> cluster.getContext()
                            .parallelize(List.of(Integer.MAX_VALUE), 1)
                            .map(length -> new long[length].length)
                            .collect())
                    .hasRootCauseInstanceOf(OutOfMemoryError.class);
        }
    }
}
