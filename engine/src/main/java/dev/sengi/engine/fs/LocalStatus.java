package dev.sengi.engine.fs;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.UserPrincipal;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/** A file's status from one system call. Like Hadoop's, it reads owner and mode when they are first asked for. */
final class LocalStatus extends FileStatus {
    private static final long serialVersionUID = 1;

    /** Names by number, because each lookup reads the system's user database. */
    private static final Map<Object, String> OWNERS = new ConcurrentHashMap<>();

    private static final Map<Object, String> GROUPS = new ConcurrentHashMap<>();

    private final File file;
    private boolean accessKnown;

    private LocalStatus(java.nio.file.Path file, BasicFileAttributes attributes, long blockSize) {
        super(
                attributes.size(),
                attributes.isDirectory(),
                1,
                blockSize,
                attributes.lastModifiedTime().toMillis(),
                attributes.lastAccessTime().toMillis(),
                null,
                null,
                null,
                new Path("file", "", file.toString()));
        this.file = file.toFile();
        if (attributes.isOther()) {
            Pipes.note(getPath());
        }
    }

    /** Null for whatever {@link File#exists} denies: also a broken link, and a file in a closed folder. */
    static @Nullable FileStatus read(File file, long blockSize) {
        try {
            return read(file.toPath(), blockSize);
        } catch (InvalidPathException e) {
            return null;
        }
    }

    static @Nullable FileStatus read(java.nio.file.Path file, long blockSize) {
        try {
            return new LocalStatus(file, Files.readAttributes(file, BasicFileAttributes.class), blockSize);
        } catch (IOException e) {
            return null;
        }
    }

    @Override
    public FsPermission getPermission() {
        readAccess();
        return super.getPermission();
    }

    @Override
    public String getOwner() {
        readAccess();
        return super.getOwner();
    }

    @Override
    public String getGroup() {
        readAccess();
        return super.getGroup();
    }

    private synchronized void readAccess() {
        if (accessKnown) {
            return;
        }
        accessKnown = true;
        try {
            if (Modes.SUPPORTED) {
                Map<String, Object> unix = Files.readAttributes(file.toPath(), "unix:mode,uid,gid");
                int mode = (Integer) unix.getOrDefault("mode", 0);
                setPermission(new FsPermission((short) (mode & Modes.PERMISSION_BITS)));
                setOwner(name(OWNERS, unix.getOrDefault("uid", -1), "unix:owner"));
                setGroup(name(GROUPS, unix.getOrDefault("gid", -1), "unix:group"));
            } else {
                String domainAndUser = Files.getOwner(file.toPath()).getName();
                setOwner(domainAndUser.substring(domainAndUser.indexOf('\\') + 1));
            }
        } catch (IOException | InvalidPathException e) {
            // The file has gone since it was listed, or Java cannot name it. Whoever opens it will be told.
            setPermission(null);
        }
    }

    private String name(Map<Object, String> known, Object id, String attribute) throws IOException {
        String name = known.get(id);
        if (name == null) {
            name = ((UserPrincipal) Files.getAttribute(file.toPath(), attribute)).getName();
            known.put(id, name);
        }
        return name;
    }
}
