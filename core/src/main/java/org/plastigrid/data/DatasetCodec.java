package org.plastigrid.data;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.plastigrid.data.read.GrayscaleImage;
import org.plastigrid.data.read.TextDialect;
import org.plastigrid.input.InputException;
import org.plastigrid.input.Keyed;
import org.plastigrid.input.Sha256;

/** The binary format of a data set. The fingerprint is the hash of the subset of it that determines results. */
final class DatasetCodec {
    /** Result directories store these bytes, so a change must raise this version and still read all earlier ones. */
    private static final int VERSION = 2;

    /** Lacks the verbatim labels. It is still written where there are none, so that stored files keep their bytes. */
    private static final int FIRST_VERSION = 1;

    private static final int NUMERIC_TAG = 0;
    private static final int CATEGORICAL_TAG = 1;
    private static final int IMAGES_TAG = 2;

    private DatasetCodec() {}

    static String computeFingerprint(Dataset dataset) {
        MessageDigest digest = Sha256.createDigest();
        try (BinaryOutput out = new BinaryOutput(new DigestOutputStream(OutputStream.nullOutputStream(), digest))) {
            out.writeString(dataset.getTask().getKey());
            out.writeInt(dataset.getMainRowCount());
            writeContent(dataset, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    static void write(Dataset dataset, OutputStream stream) throws IOException {
        BinaryOutput out = new BinaryOutput(stream);
        boolean hasVerbatimLabels = dataset.getSchema().fields().stream()
                .anyMatch(field -> !field.verbatimLabels().isEmpty());
        int version = hasVerbatimLabels ? VERSION : FIRST_VERSION;
        out.writeInt(version);
        writeMetadata(dataset.getMetadata(), version, out);
        writeContent(dataset, out);
        out.writeInts(dataset.getRowNumbers());
        out.writeString(dataset.getFingerprint());
        out.flush();
    }

    static Dataset read(InputStream stream) throws IOException {
        BinaryInput in = new BinaryInput(stream);
        int version = in.readInt();
        if (version < FIRST_VERSION || version > VERSION) {
            throw new InputException("the stored data set has format version " + version
                    + ", and this release reads up to " + VERSION + "; upgrade Plastigrid");
        }
        DatasetMetadata metadata = readMetadata(in, version);
        List<Column> columns = readColumns(in, metadata.schema().getFields(Schema.Role.INPUT));
        double[] targets = in.readDoubles();
        List<String> classes = in.readStrings();
        int positiveClass = in.readInt();
        int[] groups = in.readInts();
        int[] rowNumbers = in.readInts();
        String fingerprint = in.readString();
        return new Dataset(
                metadata,
                new Table(targets.length, columns),
                targets,
                classes,
                positiveClass,
                groups,
                rowNumbers,
                fingerprint);
    }

    /** Stored configuration ids depend on these bytes. */
    private static void writeContent(Dataset dataset, BinaryOutput out) throws IOException {
        out.writeInt(dataset.getInputs().columns().size());
        for (Column column : dataset.getInputs().columns()) {
            switch (column) {
                case Column.Numeric numeric -> {
                    out.writeByte(NUMERIC_TAG);
                    out.writeDoubles(numeric.values());
                }
                case Column.Categorical categorical -> {
                    out.writeByte(CATEGORICAL_TAG);
                    out.writeStrings(categorical.levels());
                    out.writeInts(categorical.codes());
                }
                case Column.Images images -> {
                    out.writeByte(IMAGES_TAG);
                    writeImages(images.images(), out);
                }
            }
        }
        out.writeDoubles(dataset.getTargets());
        out.writeStrings(dataset.getClasses());
        out.writeInt(dataset.getPositiveClass());
        out.writeInts(dataset.getGroups());
    }

    private static List<Column> readColumns(BinaryInput in, List<Schema.Field> inputFields) throws IOException {
        List<Column> columns = new ArrayList<>();
        int columnCount = in.readInt();
        for (int i = 0; i < columnCount; i++) {
            String name = inputFields.get(i).name();
            columns.add(
                    switch (in.readByte()) {
                        case CATEGORICAL_TAG -> new Column.Categorical(name, in.readStrings(), in.readInts());
                        case IMAGES_TAG -> new Column.Images(name, readImages(in));
                        default -> new Column.Numeric(name, in.readDoubles());
                    });
        }
        return columns;
    }

    private static void writeMetadata(DatasetMetadata metadata, int version, BinaryOutput out) throws IOException {
        out.writeStrings(List.copyOf(metadata.classCounts().keySet()));
        for (int count : metadata.classCounts().values()) {
            out.writeInt(count);
        }
        out.writeInt(metadata.schema().fields().size());
        for (Schema.Field field : metadata.schema().fields()) {
            out.writeString(field.name());
            writeConstant(field.role(), out);
            out.writeBoolean(field.categorical());
            if (version > FIRST_VERSION) {
                out.writeStrings(field.verbatimLabels());
            }
        }
        out.writeString(metadata.name());
        writeConstant(metadata.task(), out);
        out.writeString(metadata.format());
        out.writeInt(metadata.rowCount());
        out.writeInt(metadata.inputCount());
        out.writeLong(metadata.missingCellCount());
        out.writeInt(metadata.usedRowCount());
        out.writeInt(metadata.testRowCount());
        out.writeBoolean(metadata.schema().hasColumnNames());
        out.writeStrings(metadata.columnSummaries());
        out.writeStrings(metadata.notes());
    }

    private static DatasetMetadata readMetadata(BinaryInput in, int version) throws IOException {
        Map<String, Integer> classCounts = new LinkedHashMap<>();
        for (String label : in.readStrings()) {
            classCounts.put(label, in.readInt());
        }
        List<Schema.Field> fields = new ArrayList<>();
        for (int remaining = in.readInt(); remaining > 0; remaining--) {
            fields.add(new Schema.Field(
                    in.readString(),
                    readConstant(in, Schema.Role.class),
                    in.readBoolean(),
                    version > FIRST_VERSION ? in.readStrings() : List.of()));
        }
        String name = in.readString();
        Task task = readConstant(in, Task.class);
        String format = in.readString();
        int rowCount = in.readInt();
        int inputCount = in.readInt();
        long missingCellCount = in.readLong();
        int usedRowCount = in.readInt();
        int testRowCount = in.readInt();
        Schema schema = new Schema(List.copyOf(fields), in.readBoolean());
        List<String> columnSummaries = in.readStrings();
        List<String> notes = in.readStrings();
        return new DatasetMetadata(
                name,
                task,
                format,
                // Both versions store the detected options only within the format's description.
                TextDialect.parseOptions(format),
                rowCount,
                inputCount,
                missingCellCount,
                Collections.unmodifiableMap(classCounts),
                usedRowCount,
                testRowCount,
                schema,
                columnSummaries,
                notes);
    }

    /** The metadata stores keys in upper case. */
    private static void writeConstant(Keyed constant, BinaryOutput out) throws IOException {
        out.writeString(constant.getKey().toUpperCase(Locale.ROOT));
    }

    private static <E extends Enum<E> & Keyed> E readConstant(BinaryInput in, Class<E> type) throws IOException {
        return Keyed.parseKey(type, in.readString().toLowerCase(Locale.ROOT));
    }

    private static void writeImages(List<GrayscaleImage> images, BinaryOutput out) throws IOException {
        out.writeInt(images.size());
        for (GrayscaleImage image : images) {
            out.writeInt(image.width());
            out.writeInt(image.height());
            ByteBuffer pixels = ByteBuffer.allocate(image.pixels().length * Character.BYTES);
            pixels.asCharBuffer().put(image.pixels());
            out.write(pixels.array());
        }
    }

    private static List<GrayscaleImage> readImages(BinaryInput in) throws IOException {
        List<GrayscaleImage> images = new ArrayList<>();
        for (int remaining = in.readInt(); remaining > 0; remaining--) {
            int width = in.readInt();
            int height = in.readInt();
            char[] pixels = new char[width * height];
            in.readBuffer(pixels.length * Character.BYTES).asCharBuffer().get(pixels);
            images.add(new GrayscaleImage("", width, height, pixels));
        }
        return images;
    }
}
