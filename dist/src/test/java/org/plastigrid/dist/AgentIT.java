package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentIT {
    @TempDir
    Path directory;

    @Test
    void runsAndExtendsAgentStudyWithoutData() throws Exception {
        WorkspaceFixture workspace = WorkspaceFixture.create(directory);
        String grid = "\ngrid: {model: agent, scenario: maze, learning_rate: [0.1, 0.6]}";
        workspace.run(workspace.writeStudy("s.yaml", "seeds: 2" + grid), "out");

        ChildProcess extended = workspace
                .start("run", workspace.writeStudy("s.yaml", "seeds: 3" + grid), "--out", "out")
                .assertSuccess();

        assertThat(extended.readStderr()).contains("4 stored, 2 to train");
        assertThat(workspace
                        .openTables("out")
                        .queryNumber("select count(*) from RUNS where goal_reached > untrained_goal_reached"))
                .isEqualTo(6);
        assertThat(Files.readString(directory.resolve("out/report.html")))
                .contains("After learning", "Learning time: maze");
    }
}
