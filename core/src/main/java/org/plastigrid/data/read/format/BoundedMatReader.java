package org.plastigrid.data.read.format;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.plastigrid.data.read.DataFile;
import org.plastigrid.data.read.SizeLimits;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5Reader;
import us.hebi.matlab.mat.format.Mat5Tag;
import us.hebi.matlab.mat.format.Mat5Type;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Source;
import us.hebi.matlab.mat.types.Sources;

/**
 * Reads a MAT-file within the memory budget. The library allocates whatever length the file declares, by default in
 * direct buffers, so a corrupt length would end in an {@link OutOfMemoryError}.
 */
final class BoundedMatReader extends Mat5Reader implements BufferAllocator {
    private final DataFile file;

    /** Shared with the readers of compressed variables. */
    private final AtomicLong allocatedBytes;

    BoundedMatReader(InputStream in, DataFile file) {
        this(Sources.wrapInputStream(in), file, new AtomicLong());
    }

    private BoundedMatReader(Source source, DataFile file, AtomicLong allocatedBytes) {
        super(source);
        this.file = file;
        this.allocatedBytes = allocatedBytes;
        setBufferAllocator(this);
        disableSubsystemProcessing();
    }

    @Override
    protected Mat5Reader createChildReader(Source inflated) {
        return new BoundedMatReader(inflated, file, allocatedBytes);
    }

    @Override
    public ByteBuffer allocate(int byteCount) {
        checkAllocation(byteCount);
        allocatedBytes.addAndGet(byteCount);
        return ByteBuffer.allocate(byteCount);
    }

    @Override
    public void release(ByteBuffer buffer) {}

    /** The library reads names, flags and dimensions into arrays, without the allocator. */
    @Override
    protected Mat5Tag readTagWithExpectedType(Mat5Type expected) throws IOException {
        Mat5Tag tag = super.readTagWithExpectedType(expected);
        if (expected != Mat5Type.Matrix) {
            checkAllocation(tag.getNumBytes());
        }
        return tag;
    }

    @Override
    protected Array readCell(EntryHeader header) throws IOException {
        return createCell(
                header.getDimensions(), readArrays(header.getNumElements()).toArray(Array[]::new));
    }

    @Override
    protected Array[][] readValues(EntryHeader header, int fieldCount, String[] names) throws IOException {
        List<Array> arrays = readArrays((long) header.getNumElements() * fieldCount);
        Array[][] values = new Array[fieldCount][header.getNumElements()];
        for (int index = 0; index < arrays.size(); index++) {
            values[index % fieldCount][index / fieldCount] = arrays.get(index);
        }
        return values;
    }

    /** The list grows as the arrays are read, since {@code count} may be corrupt. */
    private List<Array> readArrays(long count) throws IOException {
        List<Array> arrays = new ArrayList<>();
        while (arrays.size() < count) {
            arrays.add(readNestedArray());
        }
        return arrays;
    }

    /** Reports a heap that is too small only if the declared bytes exist; otherwise the file is corrupt. */
    private void checkAllocation(int byteCount) {
        // The table is built while the buffers are in memory.
        long requiredBytes = 2 * (allocatedBytes.get() + byteCount);
        if (requiredBytes > SizeLimits.getMaxTableBytes(file.getMemoryBudget())) {
            try {
                // A buffer of characters has up to two bytes for each byte of the file.
                source.skip(byteCount / 2);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            SizeLimits.checkMemory(requiredBytes, file.getMemoryBudget(), file.getLocation());
        }
    }
}
