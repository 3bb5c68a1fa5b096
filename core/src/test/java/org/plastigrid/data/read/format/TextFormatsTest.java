package org.plastigrid.data.read.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.plastigrid.data.read.format.FormatFixtures.assertRejected;
import static org.plastigrid.data.read.format.FormatFixtures.getInput;
import static org.plastigrid.data.read.format.FormatFixtures.getPath;
import static org.plastigrid.data.read.format.FormatFixtures.writeLines;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plastigrid.data.Column;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.SampleData;
import org.plastigrid.data.Task;

/** Expected values are read from the text of each file, unless a comment names another source. */
class TextFormatsTest {
    @TempDir
    Path directory;

    private Dataset loadLines(String lines, String keys) throws IOException {
        return SampleData.loadDataset(writeLines(directory.resolve("t"), lines), Objects.requireNonNullElse(keys, ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "header: false", "format: ts"})
    void readsTsFileAsClassification(String keys) {
        Dataset dataset = SampleData.loadDataset(getPath("series.ts"), keys);

        assertThat(dataset.getMetadata().classCounts()).isEqualTo(Map.of("1", 6, "2", 6));
        assertThat(dataset.getInputs().columns())
                .map(column -> column.asNumbers()[0])
                .containsExactly(-0.05, 1.03, 0.73, 0.19, -0.52, -1.05, -0.21, 0.85);
    }

    @Test
    void readsTsRegressionAndUnlabelledSeries() throws IOException {
        Dataset regression = loadLines("# a comment/@problemName p/@targetlabel true/@data/1,?:0.5/3,4:2.25", "");

        assertThat(regression.getTargets()).containsExactly(0.5, 2.25);
        assertThat(getInput(regression, 1)).containsExactly(Double.NaN, 4);
        assertThat(loadLines("@problemName p/@classLabel false/@data/1,2/3,4", "")
                        .getTask())
                .isEqualTo(Task.UNLABELLED);
    }

    @Test
    void readsKeelFile() {
        Dataset dataset = SampleData.loadDataset(getPath("keel.dat"), "");

        assertThat(dataset.getMetadata().classCounts()).isEqualTo(Map.of("active", 4, "inactive", 4));
        assertThat(getInput(dataset, 0)).containsExactly(0.23, 2.04, 1.0, 0.74, 1.07, 1.4, 0.79, 2.81);
    }

    @ParameterizedTest
    @ValueSource(strings = {"@inputs a, b/@outputs c", "@input a,b/@output c"})
    void takesKeelRolesFromDeclarations(String roles) throws IOException {
        Dataset dataset = loadLines(
                "@relation r/@attribute c{p,q}/@attribute a real[0, 1]/@attribute unused integer [1,9]/@attribute b real/"
                        + roles + "/@data/p, 0.5, 1, <null>/q, 0.25, 2, 3",
                "");

        assertThat(dataset.getClasses()).containsExactly("p", "q");
        assertThat(dataset.getInputs().columns()).map(Column::name).containsExactly("a", "b");
        assertThat(getInput(dataset, 1)).containsExactly(Double.NaN, 3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            @attribute a real% in cm/@attribute c {p,q}% two/@data% rows/1,p% 'tis, so/2,q % {x} | p
            @attribute a real % one of {1,2}/@attribute c {real,q} % two/@data/1,real/2,q%       | real
            @attribute a% real/@attribute c {5%,q}/@data/1,5% % five/2,q                         | 5%
            @attribute a real/@attribute c {'p%',q}/@data/{0 1} % first/{0 2, 1 q}% second       | p%
            @attribute a real/@attribute c {7,8}/@data/1,7.0/2,8/3,7                             | 7
            """)
    void ignoresArffCommentsAndKeepsDeclaredLabels(String lines, String firstClass) throws IOException {
        Dataset dataset = loadLines("@relation r/" + lines, "");

        assertThat(dataset.getInputs().columns()).singleElement().isInstanceOf(Column.Numeric.class);
        assertThat(getInput(dataset, 0)).startsWith(1, 2);
        assertThat(dataset.getClasses())
                .hasSize(2)
                .element((int) dataset.getTargets()[0])
                .isEqualTo(firstClass);
    }

    /** The sums and the row are those of numpy.loadtxt. */
    @Test
    void mergesRepeatedTabs() {
        Dataset dataset = SampleData.loadDataset(getPath("doubled-tabs.txt"), "");

        assertThat(dataset.getMetadata().classCounts()).isEqualTo(Map.of("1", 10, "2", 10, "3", 10));
        assertThat(dataset.getInputs().columns())
                .map(column -> column.asNumbers()[3])
                .containsExactly(-0.25, -1.24, 0.37);
        assertThat(Arrays.stream(getInput(dataset, 1)).sum()).isCloseTo(-7.92, within(1e-9));
    }

    @Test
    void mergesRepeatedTabsAfterTheSampledRows() throws IOException {
        assertThat(getInput(loadLines("a~b~c/" + "1~2~p/".repeat(300) + "3~~~4~q", ""), 1))
                .endsWith(2, 4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"5~2~9~1~/3~~4~1~2~/7~6~8~1~/9~3~5~2~", "Wheat kernels/5~2~9~1/3~~4~1~2/7~6~8~1/9~3~5~2"})
    void mergesRepeatedTabsWithTrailingTabOrTitle(String lines) throws IOException {
        assertThat(getInput(loadLines(lines, ""), 1)).containsExactly(2, 4, 6, 3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,b,/p,1,2,/q,3,4,/p,5,7,", "a,b,/r1,1,2,/r2,3,4,/r3,5,7,"})
    void alignsShortHeaderWithTrailingSeparators(String lines) throws IOException {
        assertThat(loadLines(lines, "target: b").getInputs().column("a").asNumbers())
                .containsExactly(1, 3, 5);
    }

    /** The numbers of the first row rise, as the wavelengths of a header do. */
    @ParameterizedTest
    @ValueSource(strings = {"", "#DIV"})
    void rejectsIncreasingFirstRowThatMayBeData(String firstCell) throws IOException {
        String rows = "/1.5,0.9,0.1,1/2.5,0.1,0.8,0/0.5,0.7,0.2,2/0.2,0.6,0.3,0";

        assertRejected(writeLines(directory.resolve("t"), firstCell + ",0.2,0.5,1" + rows), "", "header: false");
        assertThat(loadLines(firstCell + ",400.5,410.5,420.5" + rows, "").getMainRowCount())
                .isEqualTo(4);
    }

    @Test
    void keepsEmptyTabSeparatedCellsInTheirColumns() throws IOException {
        Dataset dataset = loadLines("c~a~b~d/p~1~2~/q~~3~4/p~5~6~/q~7~9~", "target: c");

        assertThat(getInput(dataset, 0)).containsExactly(1, Double.NaN, 5, 7);
        assertThat(getInput(dataset, 2)).containsExactly(Double.NaN, 4, Double.NaN, Double.NaN);
    }

    @Test
    void detectsDecimalSeparatorInFirstNumberThatHasOne() throws IOException {
        String integerRows = "a;c/" + "1;p/2;q/".repeat(200);

        assertThat(getInput(loadLines(integerRows + "4,5;p/1,250;q", ""), 0)).endsWith(4.5, 1.25);
        assertThat(getInput(loadLines(integerRows + "4.5;p", ""), 0)).endsWith(4.5);
        assertThat(loadLines(integerRows + "3;1,2", "categorical: c").getClasses())
                .contains("1,2");
        assertRejected(writeLines(directory.resolve("t"), integerRows + "1,250;p"), "", ":402", "decimal");
        assertRejected(writeLines(directory.resolve("t"), integerRows + "1.000;p/4,5;q"), "", ":403", "decimal");
        assertRejected(writeLines(directory.resolve("t"), integerRows + "4,5;p/1.000;q"), "", ":403", "decimal");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "target: 1"})
    void readsUnnamedFirstColumnAsClasses(String keys) {
        Dataset dataset = SampleData.loadDataset(getPath("unnamed-label.csv"), keys);

        assertThat(dataset.getMetadata().classCounts()).isEqualTo(Map.of("GRASS", 4, "SKY", 4));
        assertThat(dataset.getInputs().columns()).map(Column::name).containsExactly("width", "height");
        assertThat(getInput(dataset, 1)).startsWith(-1.57, -0.15);
    }

    @Test
    void readsUnnamedLastColumnAsClasses() throws IOException {
        Dataset dataset = loadLines("a,b/1,2,p/1,4,q/3,5,p", "");

        assertThat(dataset.getClasses()).containsExactly("p", "q");
        assertThat(dataset.getInputs().column("b").asNumbers()).containsExactly(2, 4, 5);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            orange.tab        | orange.tab:2        | lines 2 and 3 are the extra header rows of an Orange table
            multilabel.libsvm | multilabel.libsvm:1 | multi-label LIBSVM files are not supported
            fann.train        | fann.train:1        | FANN training file
            """)
    void rejectsUnsupportedFileByName(String name, String location, String cause) {
        assertRejected(getPath(name), "", location, cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            @problemName p/@classLabel true a b/@data/1,2:3,4:a                      | t:4 | multivariate
            @problemName p/@classLabel true a b/@data/1,2:a/1,2,3:b                  | t:5 | unequal length
            @problemName p/@timeStamps true/@data/(0,1),(1,2)                        | t:2 | time stamps
            @problemName p/@classLabel true a b/@data/1,2:a/1,2:c                    | t:5 | not declared
            @problemName p/@classLabel true a b/@data/1,2:a/1,2                      | t:5 | no label
            a title/@problemName p/@data/1,2,3:1/4,5,6:2/7,8,9:1                     | t:3 | set format
            @relation r/@attribute a real/@attribute b real/@outputs a, b/@data/1,2  | t:5 | 2 outputs
            @relation r/@attribute a real/@inputs aa/@data/1                         | t:3 | did you mean "a"
            a,b,c/continuous,continuous,p q/,meta,class/1,2,p/3,4,q                  | t:2 | Orange
            a~b/d~d/~/x~p/y~q/x~q                                                    | t:2 | Orange
            2/1 2 p/3 4 q weight=3                                                   | t:3 | "weight=3"
            2/1 2 fixed=1,2/3 4                                                      | t:2 | "fixed=1,2"
            a~b~c/1~2~p/3~~q/4~~5~p/6~7~q/8~9~p                                      | t:4 | t:3 has an empty cell
            a,b/1,2,3/1,4,5/2,6,7                                                    | t:1 | 2 names, but the rows have 3
            2 2 2/1 2/0 1/3 4/1 0                                                    | t:1 | FANN
            """)
    void rejectsUnsupportedTextWithItsCause(String lines, String location, String cause) throws IOException {
        assertRejected(writeLines(directory.resolve("t"), lines), "", location + ":", cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ORCID,c/1,p/2,q/3,p", "a~b/c~d/m~i/c~i", "4 3 3/1 5 2/7 2 3"})
    void readsTablesThatResembleUnsupportedFormats(String lines) throws IOException {
        assertThat(loadLines(lines, "").getMainRowCount()).isEqualTo(3);
    }
}
