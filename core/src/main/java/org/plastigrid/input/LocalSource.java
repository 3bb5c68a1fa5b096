package org.plastigrid.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

record LocalSource(Path path) implements Source {
    @Override
    public String getLocation() {
        return path.toString();
    }

    @Override
    public String getName() {
        return String.valueOf(path.getFileName());
    }

    @Override
    public Source resolveSibling(String other) {
        return new LocalSource(path.resolveSibling(other));
    }

    @Override
    public boolean exists() {
        return Files.exists(path);
    }

    @Override
    public boolean isDirectory() {
        return Files.isDirectory(path);
    }

    @Override
    public List<Source> listChildren() throws IOException {
        try (Stream<Path> entries = Files.list(path)) {
            return entries.sorted().map(Source::of).toList();
        }
    }

    @Override
    public long getSize() throws IOException {
        return Files.size(path);
    }

    @Override
    public InputStream open() throws IOException {
        return Files.newInputStream(path);
    }
}
