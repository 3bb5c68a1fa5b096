package org.plastigrid.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OrtException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plastigrid.data.read.NumberParser;

/** ONNX Runtime and {@code predict} must agree on every spelling of a label or a missing value. */
class OnnxSpellingsTest {
    @TempDir
    Path directory;

    /** Values are separated by semicolons. The first training value is the most frequent. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            TRUE;FALSE     |                                | True;False;true;FALSE;tRuE;nan;NA;;yes;1
            red;green;blue |                                | nan;<NA>;NA;?;null;;None;purple; green;blue ; ?;7
            café;a b;c     |                                | cafe\u0301;a\u00a0b;cafe;c
            red;green;blue | missing_values: ['-', -999]    | -;-999;-999.0;-9.99e2;-998;NA;green
            EU;NA;AS       | missing_values: {x: []}        | NA;nan;?;;AS
            EU;NA;AS       | missing_values: {x: ['?']}     | NA;nan;?;;AS
            3;1;-2.5;0     | categorical: [x]               | 1.0;+1;01;1.;1e0;1.000000000000000000e+00;-2.50;\u22122.5;-0.0;.0;4;1e999;inf;nan;x; 1
            2;1            | categorical: [x]               | 1.0;2.0;3.0;nan
            5;0117;117;2.1;2.10 | categorical: [x]          | 0117;117;117.0;00117;2.1;2.10;2.100; 0117
            """)
    void categoricalColumnAgreesWithPredict(String trainingValues, String dataKeys, String cells) throws Exception {
        List<String> values = new ArrayList<>(List.of(trainingValues.split(";")));
        values.add(values.getFirst());
        String[] spellings = cells.split(";", -1);

        assertAgreement(
                trainModel(values, dataKeys),
                spellings,
                Stream.of(spellings).map(_ -> new double[] {-999}).toArray(double[][]::new),
                Stream.of(spellings).map(cell -> new String[] {cell}).toArray(String[][]::new));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            missing_values: [-999, -99.9, 0]              | -999;-99.9;0;-0.0;-998;NaN;2
            missing_values: {x: [-999]}                   | -999;0;2
            missing_values: {z: [-999], other_columns: 7} | -999;7;2
            missing_values: [1e-60, 1e60]                 | 0;1e-60;1e60;1e50
            missing_values: [Infinity]                    | Infinity;2
            non_numeric: missing                          | Infinity;-Infinity;NaN;1e30;2;3;4
            """)
    void numericColumnAgreesWithPredict(String dataKeys, String cells) throws Exception {
        String[] spellings = cells.split(";");

        assertAgreement(
                trainModel(List.of("1.5", "2.5", "4", "8", "3"), dataKeys),
                spellings,
                Stream.of(spellings)
                        .map(cell -> new double[] {Double.parseDouble(cell), -999})
                        .toArray(double[][]::new),
                new String[0][]);
    }

    private SavedModel trainModel(List<String> values, String dataKeys) throws IOException {
        StringBuilder csv = new StringBuilder("x,z,y\n");
        for (int row = 0; row < 6 * values.size(); row++) {
            csv.append("%s,%s,%s\n".formatted(values.get(row % values.size()), 0.5 + row % 7, 0.25 * row + 0.1));
        }
        Path table = Files.writeString(directory.resolve("table.csv"), csv);
        return ModelFixtures.trainStudy("data: {path: '%s', %s}\ngrid: {hidden: 0, epochs: 1, clip: 3}"
                .formatted(table, dataKeys == null ? "" : dataKeys));
    }

    /** The column z is -999 in every row, so a sentinel that is applied to the wrong column changes the result. */
    private void assertAgreement(SavedModel model, String[] cells, double[][] numbers, String[][] categories)
            throws IOException, OrtException {
        Path rows =
                Files.writeString(directory.resolve("rows.csv"), "x,z\n" + String.join(",-999\n", cells) + ",-999\n");
        List<String> expected = ModelFixtures.predictLines(model, rows);

        double[][] actual = OnnxRunner.computeOutputs(model, numbers, categories);

        assertThat(expected).hasSize(cells.length + 1);
        for (int row = 0; row < cells.length; row++) {
            assertThat(actual[row][0])
                    .as("x is \"%s\"", cells[row])
                    .isCloseTo(NumberParser.parse(expected.get(row + 1)), within(1e-4));
        }
    }
}
