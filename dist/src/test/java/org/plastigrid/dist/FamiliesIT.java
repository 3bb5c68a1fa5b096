package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FamiliesIT {
    private static final String STUDY = """
            data: {path: iris.csv}
            seeds: %s
            grid: {model: [%s], epochs: 20, %s}
            """;

    @Test
    void extendsStudyWithEveryFamilyAndExportsItsMap(@TempDir Path directory) throws Exception {
        WorkspaceFixture workspace = WorkspaceFixture.create(directory);
        workspace.run(workspace.writeStudy("study.yaml", STUDY.formatted(2, "mlp, lvq", "")), "out");
        Path extended =
                workspace.writeStudy("study.yaml", STUDY.formatted(3, "mlp, rbf, competitive, som, lvq", "map: 5x4"));
        assertThat(workspace
                        .start("run", extended, "--out", "out")
                        .assertSuccess()
                        .readStderr())
                .contains("4 stored, 11 to train");

        ResultTables tables = workspace.openTables("out");
        assertThat(tables.countDistinctRuns()).isEqualTo(15);
        assertThat(tables.query("select model from SUMMARY where quantization_error_mean > 0 order by model"))
                .map(row -> row.get("model"))
                .containsExactly("competitive", "lvq", "som");
        assertThat(Files.readString(directory.resolve("out/report.html")))
                .contains(
                        "\"U-matrix\"",
                        "\"Hit counts\"",
                        "\"Label map\"",
                        "\"Sammon projection\"",
                        "\"Component planes\"");

        Map<String, Object> map = tables.query("select config_id from SUMMARY where topographic_error_mean >= 0")
                .get(0);
        workspace
                .start("train", "out", "--config", map.get("config_id"), "--model", "map.json")
                .assertSuccess();
        workspace.start("export", "map.json", "--cod", "map.cod").assertSuccess();
        List<String> fromModel = readLinesWithoutScores(workspace.start("predict", "map.json", "iris.csv"));
        assertThat(fromModel).hasSize(151).startsWith("prediction,unit,distance,map_column,map_row");
        assertThat(fromModel.get(1)).startsWith("setosa,");
        assertThat(readLinesWithoutScores(workspace.start("predict", "map.cod", "iris.csv")))
                .isEqualTo(fromModel);
    }

    /** A codebook keeps each unit's label, but not its class frequencies. */
    private static List<String> readLinesWithoutScores(ChildProcess predict) throws InterruptedException {
        return predict.assertSuccess()
                .readStdout()
                .lines()
                .map(line -> line.replaceFirst("(,[^,]*){3}", ""))
                .toList();
    }
}
