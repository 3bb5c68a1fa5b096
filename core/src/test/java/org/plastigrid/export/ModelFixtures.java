package org.plastigrid.export;

import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.plastigrid.data.read.ReadOptions;
import org.plastigrid.export.cod.CodWriter;
import org.plastigrid.input.Source;
import org.plastigrid.study.Experiment;
import org.plastigrid.study.Plan;
import org.plastigrid.study.Replay;
import org.plastigrid.study.StudyFixtures;

/** Trains small models, by default on a table with numeric and categorical columns that both have missing values. */
public final class ModelFixtures {
    private ModelFixtures() {}

    /** Columns: size, colour, weight, sex, two (classes), three (classes), amount (a number). */
    static Path writeTable(Path directory, double offset) throws IOException {
        Random random = new Random(3);
        StringBuilder csv = new StringBuilder("size,colour,weight,sex,two,three,amount\n");
        for (int row = 0; row < 90; row++) {
            double size = random.nextGaussian();
            int colour = random.nextInt(3);
            csv.append(String.join(
                            ",",
                            row % 11 == 5 ? "" : String.valueOf(offset + size),
                            row % 13 == 6 ? "" : List.of("red", "green", "blue").get(colour),
                            String.valueOf(random.nextInt(50)),
                            random.nextBoolean() ? "f" : "m",
                            size + colour > 1.5 ? "=1+1" : "<script>",
                            size < -0.5 ? "a_b%" : size < 0.5 ? "-1" : "c",
                            String.valueOf(100 + 20 * size + colour)))
                    .append('\n');
        }
        return Files.writeString(directory.resolve("table.csv"), csv);
    }

    static SavedModel trainModel(Path table, String target, String dataKeys, String gridKeys) throws IOException {
        String ignoredColumns = String.join(
                ", ",
                Stream.of("two", "three", "amount")
                        .filter(name -> !name.equals(target))
                        .toList());
        Path study = Files.writeString(
                table.resolveSibling("study.yaml"),
                "data: {path: table.csv, target: " + target + ", ignore: [" + ignoredColumns + "], " + dataKeys + "}\n"
                        + "grid: {epochs: 5, " + gridKeys + "}");
        return trainPlan(Plan.load(Source.of(study)));
    }

    /** Paths in {@code yaml} are relative to {@code data-samples}. */
    public static SavedModel trainStudy(String yaml) {
        return trainPlan(StudyFixtures.loadPlan(yaml));
    }

    private static SavedModel trainPlan(Plan plan) {
        Experiment experiment = plan.experiments().getFirst();
        return SavedModel.of(
                plan,
                experiment,
                Replay.trainOnAllRows(experiment.protocol(), experiment.grid().get(0), 1),
                true);
    }

    static SavedModel saveAndReload(SavedModel model, Path directory) throws IOException {
        return ModelFile.read(Source.of(saveModel(model, directory.resolve("model.json"))));
    }

    public static Path saveCodebook(SavedModel model, Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            new CodWriter(model).write(out);
        }
        return file;
    }

    static Path saveModel(SavedModel model, Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            ModelFile.write(model, out);
        }
        return file;
    }

    /** The lines that {@code predict} prints, including the header. */
    public static List<String> predictLines(SavedModel model, Path data) throws IOException {
        StringWriter out = new StringWriter();
        PredictionCsvWriter.write(model, Source.of(data), ReadOptions.NONE, out);
        return out.toString().lines().toList();
    }
}
