package org.plastigrid.spark.io;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;
import org.plastigrid.data.read.Labels;
import org.plastigrid.data.read.NumberParser;

/** Converts the current value of one column to the number and the text that a CSV file would hold. */
final class ParquetValueReader {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    private final PrimitiveType type;
    private final @Nullable LogicalTypeAnnotation logicalType;

    private double number;
    private @Nullable String text;

    ParquetValueReader(PrimitiveType type) {
        this.type = type;
        logicalType = type.getLogicalTypeAnnotation();
    }

    double getNumber() {
        return number;
    }

    String getText() {
        if (text != null) {
            return text;
        }
        return Double.isNaN(number) ? "" : Double.isFinite(number) ? Labels.of(number) : "Infinity";
    }

    /** Sets the value to null. */
    void clear() {
        number = Double.NaN;
        text = null;
    }

    /** Call {@link #clear} first. */
    void read(ColumnReader reader) {
        switch (type.getPrimitiveTypeName()) {
            case DOUBLE -> number = reader.getDouble();
            case FLOAT -> number = reader.getFloat();
            case BOOLEAN -> text = String.valueOf(reader.getBoolean());
            case INT32 -> setInteger(isUnsigned() ? Integer.toUnsignedLong(reader.getInteger()) : reader.getInteger());
            case INT64 -> setInteger(reader.getLong());
            case INT96 -> {
                // Nanoseconds of the day, then the Julian day, both little-endian.
                int julianDay = Integer.reverseBytes(
                        ByteBuffer.wrap(reader.getBinary().getBytes()).getInt(Long.BYTES));
                setDate(julianDay - JULIAN_DAY_OF_1970);
            }
            default -> setBinary(reader.getBinary());
        }
    }

    private boolean isUnsigned() {
        return logicalType instanceof IntLogicalTypeAnnotation integer && !integer.isSigned();
    }

    private void setInteger(long value) {
        switch (logicalType) {
            case DecimalLogicalTypeAnnotation decimal ->
                setText(BigDecimal.valueOf(value, decimal.getScale()).toString());
            case DateLogicalTypeAnnotation _ -> setDate(value);
            case TimestampLogicalTypeAnnotation _ -> text = type.stringifier().stringify(value);
            case IntLogicalTypeAnnotation integer
            when !integer.isSigned() && value < 0 -> setText(Long.toUnsignedString(value));
            case null, default -> {
                number = (double) value;
                text = Labels.isInExactIntegerRange(number) ? null : Long.toString(value);
            }
        }
    }

    private void setBinary(Binary value) {
        if (logicalType instanceof DecimalLogicalTypeAnnotation decimal) {
            setText(new BigDecimal(new BigInteger(value.getBytes()), decimal.getScale()).toString());
        } else if (logicalType instanceof Float16LogicalTypeAnnotation || type.getTypeLength() > 0) {
            setText(type.stringifier().stringify(value));
        } else {
            setText(value.toStringUsingUTF8().strip());
        }
    }

    private void setDate(long epochDay) {
        text = LocalDate.ofEpochDay(epochDay).toString();
    }

    private void setText(String value) {
        text = value;
        number = NumberParser.parse(value);
    }
}
