package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A Spark installation other than the launcher's bundled one. */
record SparkHome(Path home) {
    /** The installation that the system property {@code e2e.sparkVERSION} points to. */
    static SparkHome ofVersion(String version) {
        String home = System.getProperty("e2e.spark" + version);
        assertThat(home).as("-De2e.spark%s, which .ci/run sets", version).isNotBlank();
        return new SparkHome(Path.of(home));
    }

    ChildProcess start(
            WorkspaceFixture workspace, Map<String, String> extraEnvironment, Path script, Object... arguments)
            throws IOException {
        Map<String, String> environment = new HashMap<>(extraEnvironment);
        environment.put("SPARK_HOME", home.toString());
        return new ChildProcess(workspace.directory(), environment, "bash", script, List.of(arguments));
    }

    Path resolveScript(String name) {
        return home.resolve("bin").resolve(name);
    }
}
