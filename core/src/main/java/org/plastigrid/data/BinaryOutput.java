package org.plastigrid.data;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A buffered big-endian stream that also writes UTF-8 strings and arrays, each preceded by its length. */
final class BinaryOutput extends DataOutputStream {
    /** Arrays are converted in blocks of this many elements, so that a column is never copied in full. */
    static final int BLOCK_LENGTH = 1 << 13;

    private final ByteBuffer block = ByteBuffer.allocate(BLOCK_LENGTH * Double.BYTES);

    BinaryOutput(OutputStream stream) {
        super(new BufferedOutputStream(stream));
    }

    void writeString(String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        writeInt(bytes.length);
        write(bytes);
    }

    void writeStrings(List<String> texts) throws IOException {
        writeInt(texts.size());
        for (String text : texts) {
            writeString(text);
        }
    }

    void writeInts(int[] values) throws IOException {
        writeInt(values.length);
        for (int start = 0; start < values.length; start += BLOCK_LENGTH) {
            int count = Math.min(BLOCK_LENGTH, values.length - start);
            block.asIntBuffer().put(values, start, count);
            write(block.array(), 0, count * Integer.BYTES);
        }
    }

    void writeDoubles(double[] values) throws IOException {
        writeInt(values.length);
        for (int start = 0; start < values.length; start += BLOCK_LENGTH) {
            int count = Math.min(BLOCK_LENGTH, values.length - start);
            block.asDoubleBuffer().put(values, start, count);
            write(block.array(), 0, count * Double.BYTES);
        }
    }
}
