package org.plastigrid.study;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class ChildJvmTest {
    /** Sleeps for {@code -Dseconds}, and then exits with {@code -Dstatus}. */
    public static void main(String[] arguments) throws InterruptedException {
        System.err.println("child's error output");
        Thread.sleep(Duration.ofSeconds(Integer.getInteger("seconds", 0)));
        System.exit(Integer.getInteger("status", 0));
    }

    @Test
    void failsWithErrorOutputOnNonZeroExitStatus() {
        assertThatThrownBy(() -> ChildJvm.runMain(ChildJvmTest.class, false, "-Dstatus=3"))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("child's error output");
    }

    @Test
    void failsOnTimeout() {
        assertThatThrownBy(() -> ChildJvm.runMain(ChildJvmTest.class, false, Duration.ofMillis(100), "-Dseconds=20"))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("exited within");
    }
}
