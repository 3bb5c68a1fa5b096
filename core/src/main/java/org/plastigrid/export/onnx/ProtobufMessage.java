package org.plastigrid.export.onnx;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** A protocol-buffer message whose fields are encoded in the order in which they are added. */
final class ProtobufMessage {
    private static final int BUFFER_BYTES = 64;

    private interface FieldWriter {
        void writeTo(CodedOutputStream out) throws IOException;
    }

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    ProtobufMessage add(int fieldNumber, long value) {
        return appendField(out -> out.writeInt64(fieldNumber, value));
    }

    ProtobufMessage add(int fieldNumber, String value) {
        return add(fieldNumber, value.getBytes(StandardCharsets.UTF_8));
    }

    ProtobufMessage add(int fieldNumber, ProtobufMessage value) {
        return add(fieldNumber, value.toBytes());
    }

    ProtobufMessage add(int fieldNumber, byte[] value) {
        return appendField(out -> out.writeByteArray(fieldNumber, value));
    }

    byte[] toBytes() {
        return bytes.toByteArray();
    }

    private ProtobufMessage appendField(FieldWriter writer) {
        CodedOutputStream out = CodedOutputStream.newInstance(bytes, BUFFER_BYTES);
        try {
            writer.writeTo(out);
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }
}
