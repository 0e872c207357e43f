package dev.sengi.jobs.matrix.format;

import dev.sengi.engine.config.Sizes;
import dev.sengi.jobs.matrix.store.Workspace;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** The output's path. Nothing appears there until the result is whole, and what is there already is never touched. */
public final class Destination {
    private static final String PART = "part-r-00000";

    private final String name;
    private final FileSystem files;
    private final Path path;
    private final OutputKind kind;

    public Destination(Path output, Configuration conf) throws IOException {
        name = output.toString();
        files = output.getFileSystem(conf);
        path = files.makeQualified(output);
        kind = OutputKind.of(output);
        checkFree();
    }

    public OutputKind kind() {
        return kind;
    }

    /** Makes the folder above the output, so that a place that cannot be written is found before the work. */
    public void prepare() throws IOException {
        if (!files.mkdirs(path.getParent())
                || files instanceof LocalFileSystem local
                        && !local.pathToFile(path.getParent()).canWrite()) {
            throw new IOException(name + ": the folder " + path.getParent() + " cannot be written");
        }
    }

    /** Makes a finished scratch file the output. */
    public void publish(java.nio.file.Path finished) throws IOException {
        long bytes = Files.size(finished);
        try {
            moveAndRename(finished);
        } catch (FileAlreadyExistsException e) {
            throw e;
        } catch (IOException | FSError e) {
            // The failure's own message has only the scratch file and the hidden name.
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            String reason = cause instanceof FileSystemException system && system.getReason() != null
                    ? system.getReason()
                    : cause.getMessage();
            throw new IOException(
                    name + ": the result, of " + Sizes.format(bytes) + ", cannot be written (" + reason
                            + "). Make room or give access in "
                            + Path.getPathWithoutSchemeAndAuthority(path.getParent())
                            + ", or name an output on another disk",
                    e);
        }
    }

    /** Beside the output under a hidden name first, as a move between disks takes time. */
    private void moveAndRename(java.nio.file.Path finished) throws IOException {
        Path hidden = new Path(
                path.getParent(),
                "_sengi-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        Path file = kind == OutputKind.FOLDER ? new Path(hidden, PART) : hidden;
        try {
            if (kind == OutputKind.FOLDER) {
                files.create(new Path(hidden, FileOutputCommitter.SUCCEEDED_FILE_NAME))
                        .close();
            }
            if (files instanceof LocalFileSystem local) {
                Files.move(finished, local.pathToFile(file).toPath());
                checkFree();
                Files.move(
                        local.pathToFile(hidden).toPath(),
                        local.pathToFile(path).toPath());
                // The checksums of a file that once had this name would fail every read through Hadoop.
                Files.deleteIfExists(
                        local.pathToFile(local.getChecksumFile(path)).toPath());
            } else {
                files.copyFromLocalFile(Workspace.hadoopPath(finished), file);
                checkFree();
                if (!files.rename(hidden, path)) {
                    throw new IOException("the file system refuses the name");
                }
            }
        } finally {
            files.delete(hidden, true);
        }
    }

    private void checkFree() throws IOException {
        if (files.exists(path)) {
            throw new FileAlreadyExistsException(name + ": the output already exists. Remove it or name another");
        }
    }
}
