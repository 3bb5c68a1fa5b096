package org.plastigrid.spark.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plastigrid.spark.StoreFixtures.loadIrisPlan;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objenesis.strategy.StdInstantiatorStrategy;
import org.plastigrid.analysis.ConfigurationSummary;
import org.plastigrid.preprocess.features.FeatureExtractor;
import org.plastigrid.preprocess.features.GaborExtractor;
import org.plastigrid.preprocess.features.PixelExtractor;
import org.plastigrid.preprocess.features.SpectrumExtractor;
import org.plastigrid.spark.StoreFixtures;
import org.plastigrid.statistics.Spread;
import org.plastigrid.study.Plan;
import org.plastigrid.training.FeatureTable;
import org.plastigrid.training.PreprocessingResults;

class KryoClassRegistratorTest {
    @TempDir
    Path directory;

    private static Object serializeAndDeserialize(Object value) {
        Kryo kryo = new Kryo();
        kryo.setInstantiatorStrategy(new StdInstantiatorStrategy());
        kryo.setRegistrationRequired(true);
        new KryoClassRegistrator().registerClasses(kryo);
        Output out = new Output(1024, -1);
        kryo.writeClassAndObject(out, value);
        return kryo.readClassAndObject(new Input(out.toBytes()));
    }

    @Test
    void roundTripsRegisteredRecords() throws IOException {
        List<Object> values = List.of(
                new Chunk(1, new long[] {3, 1L << 40}, 0.5, 600),
                StoreFixtures.trainBatch(loadIrisPlan(directory, 2, "{hidden: 2, epochs: 1}"), 0, 2),
                new SummarySortKey(1, 2, 0, -0.5, "id"),
                new ConfigurationSummary(
                        1, 0, List.of(new Spread.Builder().add(1).build(), new Spread.Builder().build())));

        for (Object value : values) {
            assertThat(serializeAndDeserialize(value))
                    .usingRecursiveComparison()
                    .withComparatorForType(Double::compare, Double.class)
                    .isEqualTo(value);
        }
    }

    @Test
    void roundTripsFeaturesOfEveryExtractor() {
        List<FeatureExtractor> extractors =
                List.of(new GaborExtractor(2, 4, 0.25, true, 24), new SpectrumExtractor(), new PixelExtractor(8));
        assertThat(extractors)
                .<Class<?>>map(Object::getClass)
                .containsExactlyInAnyOrder(FeatureExtractor.class.getPermittedSubclasses());
        double[][] columns = {{1, 2}, {3, 4}};

        for (FeatureExtractor extractor : extractors) {
            PreprocessingResults copy = (PreprocessingResults) serializeAndDeserialize(
                    new PreprocessingResults(Map.of(extractor, new FeatureTable(columns)), Map.of()));

            assertThat(copy.features())
                    .hasEntrySatisfying(
                            extractor, table -> assertThat(table.columns()).isDeepEqualTo(columns));
        }
    }

    @Test
    void rebuildsPlanWithSameConfigIds() throws IOException {
        Plan plan = loadIrisPlan(directory, 2, "{hidden: [2, 3]}");

        Plan rebuilt = ((SerializedPlan) serializeAndDeserialize(new SerializedPlan(plan, false))).getPlan();

        var original = plan.experiments().get(0);
        var copy = rebuilt.experiments().get(0);
        assertThat(copy.computeConfigId(copy.grid().get(1)))
                .isEqualTo(original.computeConfigId(original.grid().get(1)));
        assertThat(copy.getDataset().getInputs().columns())
                .usingRecursiveComparison()
                .isEqualTo(original.getDataset().getInputs().columns());
    }

    @Test
    void sharesDriverPlanInLocalMode() throws IOException {
        Plan plan = loadIrisPlan(directory, 2, "{hidden: 2}");

        assertThat(((SerializedPlan) serializeAndDeserialize(new SerializedPlan(plan, true))).getPlan())
                .isSameAs(plan);
    }
}
