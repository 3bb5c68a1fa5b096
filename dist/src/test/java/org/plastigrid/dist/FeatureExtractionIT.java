package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeatureExtractionIT {
    @TempDir
    Path directory;

    @Test
    void preprocessesOnExecutorsAndPredictsImageDirectory() throws Exception {
        WorkspaceFixture workspace = WorkspaceFixture.create(directory);
        Path images = WorkspaceFixture.ROOT.resolve("data-samples/textures");
        Path study = workspace.writeStudy(
                "s.yaml",
                "data: {path: '" + images + "'}\nseeds: 3\n"
                        + "grid: {features: [raw, gabor], image_size: 24, pca: 8, select: [off, sfs], select_max: 3}");

        ResultTables tables = workspace.run(
                study, "out", "--master", "local-cluster[1,1,1024]", "--conf", WorkspaceFixture.STRICT_KRYO);

        assertThat(tables.queryNumber("select count(*) from SUMMARY where runs = 3 and features = 'raw'"))
                .isEqualTo(2);
        assertThat(Files.readString(directory.resolve("out/report.html"))).contains("How often each input was chosen");
        assertThat(workspace
                        .start("train", "out", "--seed", 2, "--model", "m.json")
                        .assertSuccess()
                        .readStderr())
                .contains("exactly the stored metrics");
        assertThat(workspace
                        .start("predict", "m.json", images)
                        .assertSuccess()
                        .readStdout()
                        .lines())
                .hasSize(49)
                .last()
                .asString()
                .endsWith(",gravel/16.png");
    }
}
