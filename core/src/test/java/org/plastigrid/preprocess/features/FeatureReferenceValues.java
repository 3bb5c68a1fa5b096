package org.plastigrid.preprocess.features;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.stream.Stream;
import org.plastigrid.data.SampleData;

/** The values and images that make_reference.py wrote. */
final class FeatureReferenceValues {
    static final Path DIRECTORY = SampleData.ROOT.resolve("core/src/test/resources/org/plastigrid/preprocess/features");

    private FeatureReferenceValues() {}

    static double[] getValues(String key) {
        Properties values = new Properties();
        try (InputStream in = Files.newInputStream(DIRECTORY.resolve("reference.properties"))) {
            values.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Stream.of(values.getProperty(key).split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}
