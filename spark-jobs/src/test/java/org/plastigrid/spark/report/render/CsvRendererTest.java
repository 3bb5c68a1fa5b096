package org.plastigrid.spark.report.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.plastigrid.data.Matrix;
import org.plastigrid.evaluation.Predictions;
import org.plastigrid.input.Source;
import org.plastigrid.spark.StoreFixtures;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Run;

class CsvRendererTest {
    @Test
    void escapesNamesThatSpreadsheetsWouldEvaluate(@TempDir Path directory) throws IOException {
        Path study = StoreFixtures.writeStudy(
                directory, "{data: {path: iris.csv, name: '=SUM(1,2)'}, seeds: 1, grid: {hidden: 2}}");
        Path data = directory.resolve("iris.csv");
        Files.writeString(data, Files.readString(data).replace("setosa", "=1+1"));
        Experiment experiment = Plan.load(Source.of(study)).experiments().getFirst();
        Run run = experiment.getRun(0);
        double[] labels = {experiment.getDataset().getClasses().indexOf("=1+1")};
        StringWriter output = new StringWriter();

        CsvRenderer.PredictionWriter writer = new CsvRenderer.PredictionWriter(experiment, output);
        writer.writeRun(run, new Predictions(new int[] {7}, labels, labels, new Matrix(1, 3)));
        writer.flush();

        assertThat(output.toString())
                .startsWith("dataset,config_id,seed,fold,row,actual,prediction,")
                .contains(
                        "\n\"'=SUM(1,2)\"," + experiment.computeConfigId(run.configuration()) + ",1,1,7,'=1+1,'=1+1,");
    }
}
