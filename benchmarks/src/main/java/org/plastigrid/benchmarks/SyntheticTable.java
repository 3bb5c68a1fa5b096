package org.plastigrid.benchmarks;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** A table like the peers': Park-Miller inputs and a smooth teacher, whose largest output is the class. */
public final class SyntheticTable {
    private long state = 1;

    private SyntheticTable() {}

    /** Arguments: the file, and its size. */
    public static void main(String[] arguments) throws IOException {
        write(Path.of(arguments[0]), arguments[1]);
    }

    /** The size is ROWSxINPUTSxOUTPUTS. With one output, the teacher's own value is the target of a regression. */
    static void write(Path file, String size) throws IOException {
        int rows = Integer.parseInt(size.split("x")[0]);
        int inputs = Integer.parseInt(size.split("x")[1]);
        int outputs = Integer.parseInt(size.split("x")[2]);
        SyntheticTable stream = new SyntheticTable();
        double[][] teacher = new double[outputs][];
        Arrays.setAll(teacher, output -> stream.generateValues(inputs));
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            for (int input = 0; input < inputs; input++) {
                out.write("x" + input + ",");
            }
            out.write("y\n");
            for (int row = 0; row < rows; row++) {
                double[] x = stream.generateValues(inputs);
                for (double value : x) {
                    out.write((float) value + ",");
                }
                out.write(computeTarget(x, teacher) + "\n");
            }
        }
    }

    private static String computeTarget(double[] x, double[][] teacher) {
        int best = 0;
        double[] values = new double[teacher.length];
        for (int output = 0; output < values.length; output++) {
            double sum = 0;
            for (int input = 0; input < x.length; input++) {
                sum += x[input] * teacher[output][input];
            }
            values[output] = 0.5 + 0.4 * Math.sin(3 * sum / Math.sqrt(x.length));
            best = values[output] > values[best] ? output : best;
        }
        return values.length == 1 ? Double.toString(values[0]) : "class" + best;
    }

    private double[] generateValues(int count) {
        double[] values = new double[count];
        for (int i = 0; i < count; i++) {
            state = state * 48271 % 2147483647;
            values[i] = 2.0 * state / 2147483647 - 1;
        }
        return values;
    }
}
