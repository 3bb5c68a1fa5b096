package org.plastigrid.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScaleE2E {
    @Test
    void summarizesMillionRunsInOneGigabyteHeap(@TempDir Path directory) throws Exception {
        WorkspaceFixture workspace = WorkspaceFixture.create(directory);
        Path study = workspace.writeStudy("s.yaml", """
                data: {path: iris.csv}
                seeds: 4
                grid:
                  hidden: 2
                  epochs: 1
                  learning_rate: {from: 0.01, to: 0.5, steps: 500}
                  momentum: {from: 0.1, to: 0.9, steps: 500}
                """);

        ResultTables tables =
                workspace.run(study, "out", "--conf", "spark.driver.memory=1g", "--conf", WorkspaceFixture.STRICT_KRYO);

        assertThat(tables.countDistinctRuns()).isEqualTo(1_000_000);
        assertThat(workspace.listRunFiles("out")).hasSizeLessThan(1_000);
        assertThat(tables.queryNumber("""
                        select count(*) from (
                          select *, row_number() over (order by accuracy_mean desc, config_id) expected from SUMMARY)
                        join (select config_id, avg(accuracy) mean from RUNS group by config_id) using (config_id)
                        where rank = expected and runs = 4 and abs(accuracy_mean - mean) < 1e-14
                        """)).isEqualTo(250_000);
    }
}
