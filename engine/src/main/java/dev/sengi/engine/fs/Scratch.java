package dev.sengi.engine.fs;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;

/**
 * This process's private folder under {@code mapreduce.cluster.local.dir}. It is removed at exit, or by the next run if
 * the process is killed.
 */
public final class Scratch {
    /** By the value of the setting. */
    private static final Map<String, Scratch> OPEN = new HashMap<>();

    private final ScratchLease lease;

    private Scratch(ScratchLease lease) {
        this.lease = lease;
    }

    /** Uses the first of the setting's folders that can be written. */
    public static synchronized Scratch of(Configuration conf) throws IOException {
        String folders = conf.getTrimmed(MRConfig.LOCAL_DIR, "");
        if (folders.isEmpty()) {
            folders = conf.get("hadoop.tmp.dir", System.getProperty("java.io.tmpdir")) + "/mapred/local";
        }
        Scratch scratch = OPEN.get(folders);
        if (scratch == null || !Files.isDirectory(scratch.root())) {
            forgetDeleted();
            Exit.watch();
            scratch = new Scratch(leaseInFirstUsable(folders));
            OPEN.put(folders, scratch);
        }
        return scratch;
    }

    /** Runs {@code step} when the JVM exits, before the scratch folders go. */
    public static void beforeExit(Runnable step) {
        Exit.addFirstStep(step);
    }

    /** Whether this is a scratch folder of any run, or its lock file, which a mere reading would unlock. */
    public static boolean isScratch(Path path) {
        return String.valueOf(path.getFileName()).startsWith(ScratchLease.PREFIX);
    }

    public Path root() {
        return lease.root();
    }

    /** Makes a folder in the root, or returns the one of that name. */
    public Path newFolder(String name) throws IOException {
        Path folder = root().resolve(name);
        if (folder.toFile().mkdir() || Files.isDirectory(folder)) {
            return folder;
        }
        try {
            return Files.createDirectory(folder);
        } catch (IOException e) {
            throw unusable(root(), e);
        }
    }

    /** Deletes a file or a whole folder, if it is there. A link is deleted, never followed. */
    public static void delete(Path path) throws IOException {
        File file = path.toFile();
        if (file.delete()) {
            return;
        }
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            // Archives and scripts leave read-only folders.
            Modes.set(path, 0700);
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
                for (Path entry : entries) {
                    delete(entry);
                }
            } catch (NoSuchFileException deletedMeanwhile) {
                return;
            }
        }
        Files.deleteIfExists(path);
    }

    /** Says where scratch could not be written, and how to move it. */
    public static IOException unusable(Object folder, IOException cause) {
        return new IOException(
                "Cannot write to the scratch folder " + folder + " (" + cause + "). Make room or give access there, or"
                        + " point " + MRConfig.LOCAL_DIR + " at another folder",
                cause);
    }

    static synchronized void removeAll() {
        for (Scratch scratch : OPEN.values()) {
            scratch.lease.end();
        }
        OPEN.clear();
    }

    /** Tests give each job a temporary folder and delete it. Each would otherwise keep a file open. */
    private static void forgetDeleted() {
        for (Iterator<Scratch> all = OPEN.values().iterator(); all.hasNext(); ) {
            Scratch scratch = all.next();
            if (!Files.isDirectory(scratch.root())) {
                scratch.lease.end();
                all.remove();
            }
        }
    }

    private static ScratchLease leaseInFirstUsable(String folders) throws IOException {
        IOException failure = new IOException("no folder is named");
        for (String folder : folders.split(",")) {
            if (folder.isBlank()) {
                continue;
            }
            String withoutScheme =
                    new org.apache.hadoop.fs.Path(folder.trim()).toUri().getPath();
            try {
                return ScratchLease.take(new File(withoutScheme).toPath().toAbsolutePath());
            } catch (IOException e) {
                failure = e;
            }
        }
        throw unusable(folders, failure);
    }
}
