package org.plastigrid.dist;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** A name node and a data node on loopback, which hold the sample tables under /studies. */
final class HdfsFixture implements AutoCloseable {
    private final WorkspaceFixture workspace;
    private final MiniDFSCluster cluster;
    private final FileSystem files;

    HdfsFixture(WorkspaceFixture workspace) throws IOException {
        this.workspace = workspace;
        cluster = new MiniDFSCluster.Builder(
                        new Configuration(),
                        workspace.directory().resolve("hdfs").toFile())
                .build();
        cluster.waitActive();
        files = cluster.getFileSystem();
        for (String table : List.of("iris.csv", "diabetes.csv", "wbcd.csv")) {
            put(workspace.directory().resolve(table));
        }
    }

    String toUri(String path) {
        return "hdfs://127.0.0.1:" + cluster.getNameNodePort() + path;
    }

    /** Returns the copy's URI. */
    String put(java.nio.file.Path file) throws IOException {
        Path copy = new Path("/studies/" + file.getFileName());
        files.copyFromLocalFile(new Path(file.toUri()), copy);
        return toUri(copy.toString());
    }

    boolean hasRuns(String outputDirectory) throws IOException {
        Path runs = new Path(outputDirectory, "runs");
        return files.exists(runs) && files.listStatus(runs).length > 0;
    }

    /** Copies a result directory to the local disk. */
    ResultTables fetch(String outputDirectory) throws IOException {
        java.nio.file.Path copy =
                Files.createTempDirectory(workspace.directory(), "fetched").resolve("out");
        files.copyToLocalFile(false, new Path(outputDirectory), new Path(copy.toUri()), true);
        return new ResultTables(copy);
    }

    @Override
    public void close() {
        cluster.close();
    }
}
