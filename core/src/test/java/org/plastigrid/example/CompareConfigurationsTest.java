package org.plastigrid.example;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareConfigurationsTest {
    @Test
    void learnsIrisThroughPublicApi(@TempDir Path directory) throws IOException {
        Files.copy(
                Path.of(System.getProperty("plastigrid.root"), "data-samples/iris.csv"), directory.resolve("iris.csv"));
        Path study = Files.writeString(directory.resolve("study.yaml"), """
                data: {path: iris.csv}
                seeds: 8
                grid: {hidden: 4, learning_rate: [0.1, 0.2], epochs: 100}
                """);

        assertThat(CompareConfigurations.computeScores(study).values())
                .hasSize(2)
                .allSatisfy(score -> {
                    assertThat(score.count()).isEqualTo(8);
                    assertThat(score.mean()).isBetween(0.9, 1.0);
                });
    }
}
