package org.plastigrid.spark.io;

import java.io.FilterInputStream;
import java.io.IOException;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.plastigrid.input.Source;

/**
 * Adapts a source that cannot seek, such as a zip entry or a spooled pipe, for which Parquet has no input file. A
 * backward seek reopens the source; Parquet seeks backward only to read the footer and the first row group.
 */
record SourceInputFile(Source source) implements InputFile {
    @Override
    public long getLength() throws IOException {
        return source.getSize();
    }

    @Override
    public SeekableInputStream newStream() throws IOException {
        ReopeningStream stream = new ReopeningStream(source);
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

    @Override
    public String toString() {
        return source.getLocation();
    }

    private static final class ReopeningStream extends FilterInputStream {
        private final Source source;
        private long position;

        ReopeningStream(Source source) throws IOException {
            super(source.open());
            this.source = source;
        }

        void seek(long offset) throws IOException {
            if (offset < position) {
                in.close();
                in = source.open();
                position = 0;
            }
            in.skipNBytes(offset - position);
            position = offset;
        }

        @Override
        public int read() throws IOException {
            int value = in.read();
            position += value < 0 ? 0 : 1;
            return value;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = in.read(buffer, offset, length);
            position += Math.max(0, count);
            return count;
        }

        @Override
        public long skip(long count) throws IOException {
            seek(position + count);
            return count;
        }
    }
}
