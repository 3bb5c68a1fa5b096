package org.plastigrid.preprocess;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.plastigrid.data.Dataset;
import org.plastigrid.data.RandomStreams;
import org.plastigrid.data.SampleData;
import org.plastigrid.data.Splitter;
import org.plastigrid.parameter.Configuration;

/** The expected values follow by arithmetic from the literal tables. */
class PreprocessingFitterTest {
    @TempDir
    Path directory;

    private Dataset dataset;

    /** Trains on the first rows of a table whose lines are separated by slashes. */
    private PreparedData prepareData(String lines, String keys, int trainingRowCount, Map<String, ?> configuration)
            throws IOException {
        dataset = SampleData.loadDataset(Files.writeString(directory.resolve("t.csv"), lines.replace('/', '\n')), keys);
        return new PreprocessingFitter(dataset, new Splitter(dataset), true)
                .prepareData(
                        PreprocessingOptions.of(Configuration.of(configuration)),
                        IntStream.range(0, trainingRowCount).toArray(),
                        new RandomStreams(1, 1));
    }

    private float[] transformAllRows(PreparedData prepared) {
        return prepared.preprocessing().transform(dataset.getInputs()).values();
    }

    /** The training values -4, 0, 2, 2 have mean 0 and deviation sqrt(6); 8 is a test value. */
    @ParameterizedTest
    @CsvSource({
        "zscore, -1.6329932, 0, 0.8164966, 3.2659863, 0",
        "minmax, 0, 0.6666667, 1, 2, 0",
        "symmetric, -1, 0.3333333, 1, 3, 0",
        "max, -1, 0, 0.5, 2, 0",
        "none, -4, 0, 2, 8, 0.1"
    })
    void fitsScalingOnTrainingRows(String scaling, float a, float b, float c, float test, float constant)
            throws IOException {
        PreparedData prepared =
                prepareData("v,k,c/-4,.1,x/0,.1,y/2,.1,x/2,.1,y/8,.1,x", "", 4, Map.of("scaling", scaling));

        assertThat(transformAllRows(prepared))
                .containsExactly(
                        new float[] {a, constant, b, constant, c, constant, c, constant, test, constant},
                        within(1e-6f));
    }

    @Test
    void imputesTrainingMedianOrDropsIncompleteTrainingRows() throws IOException {
        String table = "v,c/1,x/2,y/10,x/4,y/?,x/?,y/99,x";

        assertThat(transformAllRows(prepareData(table, "", 5, Map.of("scaling", "none"))))
                .containsExactly(1, 2, 10, 4, 3, 3, 99);
        assertThat(prepareData(table, "", 5, Map.of("scaling", "none", "missing", "drop"))
                        .examples()
                        .inputs()
                        .values())
                .containsExactly(1, 2, 10, 4);
    }

    @Test
    void clipsBeforeScaling() throws IOException {
        // Mean 2 and deviation 4, so the range is -4..8, and then the training values span 0..8.
        PreparedData prepared =
                prepareData("v,c/0,x/0,y/0,x/0,y/10,x/-9,y", "", 5, Map.of("scaling", "minmax", "clip", 1.5));

        assertThat(transformAllRows(prepared)).containsExactly(0, 0, 0, 0, 1, -0.5f);
    }

    @Test
    void encodesOnlyCategoriesOfTrainingRows() throws IOException {
        PreparedData prepared = prepareData("two,three,c/n,p,x/y,q,y/y,r,x/y,q,y/a,a,x/?,?,y", "", 4, Map.of());

        assertThat(prepared.preprocessing().getInputNames()).containsExactly("two", "three=p", "three=q", "three=r");
        assertThat(transformAllRows(prepared))
                .startsWith(-1, 1, 0, 0, 1, 0, 1, 0)
                .endsWith(0, 0, 0, 0, 1, 0, 1, 0);
    }

    @ParameterizedTest
    @EnumSource(Scaling.class)
    void producesFiniteInputsForHugeTestValues(Scaling scaling) throws IOException {
        PreparedData prepared = prepareData(
                "v,w,c/1e-90,1e99,x/2e-90,-1e99,y/1e100,0,x/-1e100,1,y", "", 2, Map.of("scaling", scaling.getKey()));

        for (float input : transformAllRows(prepared)) {
            assertThat(input).isBetween(-1.1e15f, 1.1e15f);
        }
    }

    @Test
    void preservesPrecisionWithLargeOffset() throws IOException {
        PreparedData prepared = prepareData(
                "t,y/1700000001,1000000000.5/1700000003,1000000002.5/1700000002,1000000001",
                "",
                3,
                Map.of("scaling", "minmax"));

        assertThat(transformAllRows(prepared)).containsExactly(0, 1, 0.5f);
        assertThat(prepared.examples().targets()).containsExactly(0, 1, 0.25f);
        assertThat(prepared.preprocessing().targetScale().unscaleOutput(0.75f)).isEqualTo(1000000002);
    }

    @Test
    void givesBalancedClassesEqualTotalWeight() throws IOException {
        PreparedData prepared = prepareData("v,c/1,x/2,y/1,y/2,y/5,z", "", 4, Map.of("class_weight", "balanced"));

        assertThat(prepared.examples().weights()).containsExactly(2, 2 / 3f, 2 / 3f, 2 / 3f);
    }

    @Test
    void shufflesTargetsWithinEachSideOfValidationSplit() throws IOException {
        String iris = Files.readString(SampleData.getPath("iris.csv"));
        PreparedData plain = prepareData(iris, "", 150, Map.of("validation", 0.2));
        PreparedData shuffled = prepareData(iris, "", 150, Map.of("validation", 0.2, "shuffle_target", true));

        assertThat(IntStream.range(0, 30).map(i -> (int) plain.validation().targets()[i] - i / 10))
                .containsOnly(0);
        assertThat(shuffled.examples().inputs().values())
                .isEqualTo(plain.examples().inputs().values());
        assertThat(shuffled.examples().targets())
                .isNotEqualTo(plain.examples().targets())
                .containsExactlyInAnyOrder(plain.examples().targets());
        assertThat(shuffled.validation().targets())
                .containsExactlyInAnyOrder(plain.validation().targets());
    }
}
