package org.plastigrid.spark.io;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Records whether the file system failed to deliver any of a file's bytes. Parquet throws the same exception types for
 * such a failure and for a corrupt file.
 */
final class MonitoredInputFile implements InputFile {
    private final InputFile file;
    private final long length;
    private @Nullable IOException fileSystemFailure;

    MonitoredInputFile(InputFile file) throws IOException {
        this.file = file;
        length = file.getLength();
    }

    /** The last exception that the file system threw. */
    Optional<IOException> findFileSystemFailure() {
        return Optional.ofNullable(fileSystemFailure);
    }

    private <T> T recordFailure(IoCall<T> call) throws IOException {
        try {
            return IoCall.callFileSystem(call);
        } catch (IOException e) {
            fileSystemFailure = e;
            throw e;
        }
    }

    @Override
    public long getLength() {
        return length;
    }

    @Override
    public SeekableInputStream newStream() throws IOException {
        MonitoredStream stream = new MonitoredStream(recordFailure(file::newStream));
        return new DelegatingSeekableInputStream(stream) {
            @Override
            public long getPos() {
                return stream.position;
            }

            @Override
            public void seek(long position) throws IOException {
                stream.seek(position);
            }
        };
    }

    /** Parquet's messages name a file by this. */
    @Override
    public String toString() {
        return file.toString();
    }

    private final class MonitoredStream extends InputStream {
        private final SeekableInputStream source;
        private long position;

        MonitoredStream(SeekableInputStream source) {
            this.source = source;
        }

        void seek(long offset) throws IOException {
            // Such an offset comes from a corrupt footer, so it must not be recorded as a file system failure.
            if (offset < 0 || offset >= length) {
                throw new EOFException("offset " + offset + " is outside the file's " + length + " bytes");
            }
            position = recordFailure(() -> {
                source.seek(offset);
                return offset;
            });
        }

        @Override
        public int read() throws IOException {
            byte[] buffer = new byte[1];
            return read(buffer, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(buffer[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int maxCount) throws IOException {
            if (position >= length) {
                return -1;
            }
            int count = (int) Math.min(maxCount, length - position);
            return recordFailure(() -> {
                // The stream of Parquet's LocalInputFile implements read(byte[], int, int) with a system call per byte.
                source.readFully(buffer, offset, count);
                position += count;
                return count;
            });
        }

        @Override
        public void close() throws IOException {
            recordFailure(() -> {
                source.close();
                return source;
            });
        }
    }
}
