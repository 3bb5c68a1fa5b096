package org.plastigrid.model.prototype;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Properties;
import org.plastigrid.data.Examples;
import org.plastigrid.data.Matrix;
import org.plastigrid.kernel.KernelMemory;

/** The results of R's class, kohonen and MASS packages on 60 rows of 3 inputs, written by make_reference.R. */
final class PrototypeReferenceValues {
    private static final Properties VALUES = loadProperties();

    private PrototypeReferenceValues() {}

    private static Properties loadProperties() {
        try (InputStream stream = PrototypeReferenceValues.class.getResourceAsStream("reference.properties")) {
            Properties values = new Properties();
            values.load(stream);
            return values;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static double[] getDoubles(String name) {
        return Arrays.stream(VALUES.getProperty(name).split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    static int[] getInts(String name) {
        return Arrays.stream(getDoubles(name)).mapToInt(value -> (int) value).toArray();
    }

    static float[] getFloats(String name) {
        double[] doubles = getDoubles(name);
        float[] floats = new float[doubles.length];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = (float) doubles[i];
        }
        return floats;
    }

    static Matrix getMatrix(String name) {
        float[] values = getFloats(name);
        return new Matrix(values.length / 3, 3, values);
    }

    static Examples createExamples(Matrix inputs, float... targets) {
        float[] weights = new float[inputs.rows()];
        Arrays.fill(weights, 1);
        return new Examples(inputs, targets, weights);
    }

    static TrainingState createState() {
        double[] ones = new double[60];
        Arrays.fill(ones, 1);
        return TrainingState.from(
                getMatrix("start"),
                KernelMemory.createSmall(),
                createExamples(getMatrix("rows"), getFloats("labels")),
                ones);
    }
}
