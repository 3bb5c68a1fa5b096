package org.plastigrid.spark.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StudyWorkflowTest {
    @Test
    void stopMessageCountsOnlyStoredRuns() {
        assertThat(StudyWorkflow.describeStop(0)).isEqualTo("Stopped. No new runs were stored.");
        assertThat(StudyWorkflow.describeStop(1200)).contains("Stored 1,200 new runs");
    }
}
