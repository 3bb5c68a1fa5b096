package org.plastigrid.data;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Reads what {@link BinaryOutput} wrote. It does not buffer, so the stream may continue with other data. */
final class BinaryInput extends DataInputStream {
    BinaryInput(InputStream stream) {
        super(stream);
    }

    String readString() throws IOException {
        return new String(readBuffer(readInt()).array(), StandardCharsets.UTF_8);
    }

    List<String> readStrings() throws IOException {
        String[] texts = new String[readInt()];
        for (int i = 0; i < texts.length; i++) {
            texts[i] = readString();
        }
        return List.of(texts);
    }

    int[] readInts() throws IOException {
        int[] values = new int[readInt()];
        for (int start = 0; start < values.length; start += BinaryOutput.BLOCK_LENGTH) {
            int count = Math.min(BinaryOutput.BLOCK_LENGTH, values.length - start);
            readBuffer(count * Integer.BYTES).asIntBuffer().get(values, start, count);
        }
        return values;
    }

    double[] readDoubles() throws IOException {
        double[] values = new double[readInt()];
        for (int start = 0; start < values.length; start += BinaryOutput.BLOCK_LENGTH) {
            int count = Math.min(BinaryOutput.BLOCK_LENGTH, values.length - start);
            readBuffer(count * Double.BYTES).asDoubleBuffer().get(values, start, count);
        }
        return values;
    }

    ByteBuffer readBuffer(int byteCount) throws IOException {
        byte[] bytes = new byte[byteCount];
        readFully(bytes);
        return ByteBuffer.wrap(bytes);
    }
}
