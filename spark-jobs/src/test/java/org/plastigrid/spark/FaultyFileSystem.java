package org.plastigrid.spark;

import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.AccessDeniedException;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Abortable;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.plastigrid.spark.io.StoragePath;

/**
 * An object store in memory, under {@code faulty://}. An object appears when its stream is closed, directories are key
 * prefixes, and a rename is a copy and a delete. A test can make any operation fail.
 */
public final class FaultyFileSystem extends FileSystem {
    private static final String SCHEME = "faulty";
    private static final Map<String, Bucket> BUCKETS = new ConcurrentHashMap<>();

    /** How a store lets a client replace an object. */
    public enum Overwrite {
        /** By Hadoop's {@code rename(OVERWRITE)}, which deletes the target, copies, and deletes the source. */
        RENAME,
        /** The connector has no {@code FileContext} binding, so the client deletes and renames. */
        NO_FILE_CONTEXT,
        /** As {@link #RENAME}, and output streams can be aborted, as in S3A. */
        ABORTABLE_UPLOAD
    }

    /** Called before each operation, with its name and key. Throws to make the operation fail. */
    @FunctionalInterface
    public interface Interceptor {
        Interceptor NONE = (_, _) -> {};

        Interceptor READ_ONLY = (operation, key) -> {
            if (!operation.matches("stat|list|open|read")) {
                throw new AccessDeniedException(key);
            }
        };

        void intercept(String operation, String key) throws IOException;
    }

    /** One store's objects by key, such as {@code /out/manifest.json}. */
    public static final class Bucket {
        private final String name = UUID.randomUUID().toString();
        private final NavigableMap<String, byte[]> objects = new ConcurrentSkipListMap<>();
        private final Overwrite overwrite;
        private final StoragePath root;
        private Interceptor interceptor = Interceptor.NONE;

        public Bucket(Overwrite overwrite) {
            this.overwrite = overwrite;
            BUCKETS.put(name, this);
            root = StoragePath.of(SCHEME + "://" + name + "/", getHadoopSettings());
        }

        public Map<String, String> getHadoopSettings() {
            Map<String, String> settings = new HashMap<>(Map.of("fs.faulty.impl", FaultyFileSystem.class.getName()));
            if (overwrite != Overwrite.NO_FILE_CONTEXT) {
                settings.put("fs.AbstractFileSystem.faulty.impl", Binding.class.getName());
            }
            return settings;
        }

        public StoragePath locate(String path) {
            return root.resolve(path);
        }

        public NavigableMap<String, byte[]> getObjects() {
            return objects;
        }

        public synchronized void setInterceptor(Interceptor interceptor) {
            this.interceptor = interceptor;
        }

        private synchronized String intercept(String operation, Path path) throws IOException {
            String key = path.toUri().getPath();
            // A lease's renewals would make the number of operations depend on time.
            if (!Thread.currentThread().getName().equals("plastigrid-lease")) {
                interceptor.intercept(operation, key);
            }
            return key;
        }

        private NavigableMap<String, byte[]> getDescendants(String key) {
            String prefix = key.endsWith("/") ? key : key + "/";
            return objects.subMap(prefix, true, prefix + Character.MAX_VALUE, false);
        }
    }

    /** The {@code FileContext} binding, which has Hadoop's default {@code rename(OVERWRITE)}, as S3A's does. */
    public static final class Binding extends DelegateToFileSystem {
        public Binding(URI uri, Configuration configuration) throws IOException, URISyntaxException {
            super(uri, new FaultyFileSystem(), configuration, SCHEME, false);
        }
    }

    private URI uri;
    private Bucket bucket;

    @Override
    public void initialize(URI name, Configuration configuration) throws IOException {
        super.initialize(name, configuration);
        uri = URI.create(SCHEME + "://" + name.getAuthority());
        bucket = BUCKETS.get(name.getAuthority());
    }

    @Override
    public URI getUri() {
        return uri;
    }

    @Override
    public boolean hasPathCapability(Path path, String capability) {
        return bucket.overwrite == Overwrite.ABORTABLE_UPLOAD
                && capability.equals(CommonPathCapabilities.ABORTABLE_STREAM);
    }

    private byte[] getObject(String key) throws FileNotFoundException {
        byte[] bytes = bucket.objects.get(key);
        if (bytes == null) {
            throw new FileNotFoundException(key);
        }
        return bytes;
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        return new FSDataInputStream(new Download(path, getObject(bucket.intercept("open", path))));
    }

    @Override
    public FSDataOutputStream create(
            Path path,
            FsPermission permission,
            boolean overwrite,
            int bufferSize,
            short replication,
            long blockSize,
            Progressable progress)
            throws IOException {
        bucket.intercept("create", path);
        return new FSDataOutputStream(new Upload(path), null);
    }

    @Override
    public FSDataOutputStream append(Path path, int bufferSize, Progressable progress) {
        throw new UnsupportedOperationException("append");
    }

    @Override
    public boolean rename(Path source, Path target) throws IOException {
        String targetKey = bucket.intercept("copy", target);
        if (bucket.objects.putIfAbsent(targetKey, getObject(source.toUri().getPath())) != null) {
            return false;
        }
        return delete(source, false);
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        String key = bucket.intercept("delete", path);
        bucket.getDescendants(key).clear();
        bucket.objects.remove(key);
        return true;
    }

    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
        String key = bucket.intercept("list", path);
        return bucket.getDescendants(key).keySet().stream()
                .map(descendant -> descendant.substring(key.length()).replaceFirst("^/?([^/]+).*", "$1"))
                .distinct()
                .map(name -> createStatus(new Path(path, name)))
                .toArray(FileStatus[]::new);
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        String key = bucket.intercept("stat", path);
        if (!bucket.objects.containsKey(key) && bucket.getDescendants(key).isEmpty()) {
            throw new FileNotFoundException(key);
        }
        return createStatus(path);
    }

    private FileStatus createStatus(Path path) {
        byte[] bytes = bucket.objects.get(path.toUri().getPath());
        return new FileStatus(bytes == null ? 0 : bytes.length, bytes == null, 1, 1, 0, makeQualified(path));
    }

    @Override
    public boolean mkdirs(Path path, FsPermission permission) throws IOException {
        bucket.intercept("mkdirs", path);
        return true;
    }

    @Override
    public void setWorkingDirectory(Path path) {}

    @Override
    public Path getWorkingDirectory() {
        return new Path(uri + "/");
    }

    private final class Download extends FSInputStream {
        private final Path path;
        private final byte[] bytes;
        private int position;
        private boolean isStarted;

        Download(Path path, byte[] bytes) {
            this.path = path;
            this.bytes = bytes;
        }

        @Override
        public int read() throws IOException {
            byte[] buffer = new byte[1];
            return read(buffer, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(buffer[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int maxCount) throws IOException {
            if (!isStarted) {
                bucket.intercept("read", path);
                isStarted = true;
            }
            int count = Math.min(maxCount, bytes.length - position);
            System.arraycopy(bytes, position, buffer, offset, count);
            position += count;
            return count == 0 && maxCount > 0 ? -1 : count;
        }

        @Override
        public void seek(long offset) {
            position = Math.toIntExact(offset);
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public boolean seekToNewSource(long offset) {
            return false;
        }
    }

    private final class Upload extends ByteArrayOutputStream implements Abortable {
        private final Path path;
        private boolean isClosed;

        Upload(Path path) {
            this.path = path;
        }

        @Override
        public AbortableResult abort() {
            isClosed = true;
            return null;
        }

        @Override
        public void close() throws IOException {
            if (!isClosed) {
                isClosed = true;
                bucket.objects.put(bucket.intercept("put", path), toByteArray());
            }
        }
    }
}
