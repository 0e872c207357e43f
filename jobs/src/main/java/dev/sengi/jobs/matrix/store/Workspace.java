package dev.sengi.jobs.matrix.store;

import dev.sengi.engine.config.Settings;
import dev.sengi.engine.config.Sizes;
import dev.sengi.engine.fs.Scratch;
import dev.sengi.engine.memory.MemoryBudget;
import dev.sengi.engine.yarn.ClusterCheck;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.mapreduce.MRConfig;
import org.jspecify.annotations.Nullable;

/**
 * One product's settings and scratch files, which go when it is closed. The driver works in a local folder; what tasks
 * on a cluster must read or write lies in the default file system. Any thread may use it.
 */
public final class Workspace implements Closeable {
    private final Configuration conf;
    private final long memoryBytes;
    private final int threads;
    private final java.nio.file.Path local;
    private final @Nullable Path remote;
    private final AtomicInteger names = new AtomicInteger();

    public Workspace(Configuration conf) throws IOException {
        this.conf = conf;
        Settings settings = new Settings(conf);
        // The rest is for buffers, indexes of rows, and Hadoop.
        memoryBytes = MemoryBudget.of(conf).limitBytes() / 8 * 7;
        threads = settings.threads();
        String name = "matmul-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
        if (settings.onCluster()) {
            ClusterCheck.all(conf);
            FileSystem files = FileSystem.get(conf);
            remote = new Path(files.getHomeDirectory(), ".sengi-" + name);
            files.mkdirs(remote, new FsPermission((short) 0700));
            files.deleteOnExit(remote);
        } else {
            remote = null;
        }
        local = Scratch.of(conf).newFolder(name);
    }

    public static Path hadoopPath(java.nio.file.Path file) {
        return new Path(file.toUri());
    }

    public Configuration conf() {
        return conf;
    }

    public long memoryBytes() {
        return memoryBytes;
    }

    public int threads() {
        return threads;
    }

    public boolean onCluster() {
        return remote != null;
    }

    public java.nio.file.Path newFile() throws IOException {
        try {
            return Files.createFile(local.resolve(newName()));
        } catch (IOException e) {
            throw Scratch.unusable(local, e);
        }
    }

    /** As {@link #newFile()}, but refuses at once if the disk cannot hold so many doubles. */
    public java.nio.file.Path newFile(int rows, int columns) throws IOException {
        double bytes = (double) rows * columns * Double.BYTES;
        long free = local.toFile().getUsableSpace();
        if (bytes > free) {
            throw new IOException("a dense matrix of " + rows + " x " + columns + " takes " + Sizes.format((long) bytes)
                    + ", but " + local + " has " + Sizes.format(free) + " free. Point " + MRConfig.LOCAL_DIR
                    + " at a larger disk, or write a sparse product to .mtx");
        }
        return newFile();
    }

    /** Hadoop reports a full disk as an {@link Error} that names only the file. */
    public IOException explain(FSError failure) {
        IOException cause = new IOException(
                Objects.requireNonNullElse(failure.getCause(), failure).getMessage(), failure);
        return String.valueOf(cause.getMessage()).contains(String.valueOf(local.getParent()))
                ? Scratch.unusable(local, cause)
                : cause;
    }

    EntryFile store(Entries entries) throws IOException {
        return EntryFile.write(entries, hadoopPath(local.resolve(newName())), conf);
    }

    /** A name that is not yet in use, where tasks can reach it. */
    public Path newSharedPath() {
        return new Path(remote == null ? hadoopPath(local) : remote, newName());
    }

    /** The file, or a copy of it if it lies on this machine and the tasks run elsewhere. */
    Path share(Path file) throws IOException {
        if (remote == null || !(file.getFileSystem(conf) instanceof LocalFileSystem)) {
            return file;
        }
        Path copy = newSharedPath();
        copy.getFileSystem(conf).copyFromLocalFile(file, copy);
        return copy;
    }

    private String newName() {
        return Integer.toString(names.incrementAndGet());
    }

    @Override
    public void close() throws IOException {
        Scratch.delete(local);
        if (remote != null) {
            remote.getFileSystem(conf).delete(remote, true);
        }
    }
}
