package org.plastigrid.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plastigrid.spark.cli.ReleasedFiles.executeSuccessfully;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CorrectedDefaultsTest {
    @TempDir
    Path results;

    @Test
    void retrainsAffectedStudyAndRetainsEarlierRuns() throws IOException {
        Path stored = ReleasedFiles.findPaths("repeated-rows/results")
                .findFirst()
                .orElseThrow()
                .getPayload();
        PathUtils.copyDirectory(stored, results);

        assertThat(executeSuccessfully("run", stored.resolveSibling("study.yaml"), "--out", results)
                        .err())
                .contains(
                        "equal rows stay on one side",
                        ": 0 stored, 2 to train",
                        "does not include 2 stored runs",
                        "CHANGELOG.md");
        assertThat(executeSuccessfully("run", stored.resolveSibling("extended.yaml"), "--out", results)
                        .err())
                .contains(": 2 stored, 4 to train");
    }
}
