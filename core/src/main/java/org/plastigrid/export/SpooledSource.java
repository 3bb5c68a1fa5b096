package org.plastigrid.export;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.plastigrid.input.DerivedSource;
import org.plastigrid.input.Source;

/** A pipe's content in a temporary file, so that it can be read more than once. Messages use the pipe's location. */
record SpooledSource(Source origin, Path copy) implements DerivedSource, Closeable {
    static SpooledSource of(Source origin) throws IOException {
        SpooledSource spooled = new SpooledSource(origin, Files.createTempFile("plastigrid-", ".data"));
        try (InputStream in = origin.open();
                OutputStream out = Files.newOutputStream(spooled.copy)) {
            in.transferTo(out);
        } catch (IOException e) {
            spooled.close();
            throw e;
        }
        return spooled;
    }

    @Override
    public String getLocation() {
        return origin.getLocation();
    }

    @Override
    public String getName() {
        return origin.getName();
    }

    @Override
    public long getSize() throws IOException {
        return Files.size(copy);
    }

    @Override
    public InputStream open() throws IOException {
        return Files.newInputStream(copy);
    }

    /** Deletes the temporary file. Streams that are open remain readable. */
    @Override
    public void close() throws IOException {
        Files.deleteIfExists(copy);
    }
}
