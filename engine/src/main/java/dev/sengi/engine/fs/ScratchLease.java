package dev.sengi.engine.fs;

import dev.sengi.engine.observe.Observers;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The right to one scratch folder: a lock on the file beside it, {@code FOLDER.lock}. The system drops the lock when
 * the process dies, so whoever can take it may clear the folder. Process ids would not do: they are reused, and mean
 * nothing across containers.
 */
final class ScratchLease {
    static final String PREFIX = "sengi-scratch-";
    private static final String LOCK_SUFFIX = ".lock";

    /**
     * The lock files that this JVM holds, by folder name. Closing any channel to a file drops all of the process's
     * locks on it, so these are never opened again.
     */
    private static final Map<String, FileChannel> HELD = new HashMap<>();

    private final Path root;
    private final FileChannel lock;

    private ScratchLease(Path root, FileChannel lock) {
        this.root = root;
        this.lock = lock;
    }

    /** Makes a new folder in {@code parent}, after clearing those of dead runs. */
    static synchronized ScratchLease take(Path parent) throws IOException {
        if (!Files.isDirectory(parent)) {
            Files.createDirectories(parent);
        }
        for (String name : Objects.requireNonNullElse(parent.toFile().list(), new String[0])) {
            if (name.startsWith(PREFIX) && name.endsWith(LOCK_SUFFIX)) {
                clearIfDead(parent.resolve(name.substring(0, name.length() - LOCK_SUFFIX.length())));
            } else if (name.startsWith(PREFIX) && Files.notExists(lockFileOf(parent.resolve(name)))) {
                clearOwnerless(parent.resolve(name));
            }
        }
        while (true) {
            String name = PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong());
            Path root = parent.resolve(name);
            Path lockFile = lockFileOf(root);
            FileChannel lock = FileChannel.open(lockFile, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            try {
                // Until it is locked, another run may take the new file for a dead run's and delete it.
                if (lock.tryLock() != null && Files.exists(lockFile)) {
                    Modes.set(lockFile, 0600);
                    Modes.set(Files.createDirectory(root), 0700);
                    HELD.put(name, lock);
                    return new ScratchLease(root, lock);
                }
            } catch (IOException e) {
                lock.close();
                Files.deleteIfExists(lockFile);
                throw e;
            }
            lock.close();
        }
    }

    /** Clears a scratch folder and its links unless its process lives. Returns whether the folder has no owner now. */
    static synchronized boolean clearIfDead(Path root) {
        String name = root.getFileName().toString();
        if (HELD.containsKey(name)) {
            return false;
        }
        try {
            FileChannel lock = FileChannel.open(lockFileOf(root), StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
            try {
                if (lock.tryLock() == null) {
                    lock.close();
                    return false;
                }
            } catch (OverlappingFileLockException heldByAnotherCopyOfThisClass) {
                HELD.put(name, lock);
                return false;
            }
            try (lock) {
                clear(root);
            }
            return true;
        } catch (IOException goneOrAnotherUsers) {
            return Files.notExists(lockFileOf(root));
        }
    }

    /** A driver that is submitting a job while its JVM exits makes the folder again, after its lock file has gone. */
    private static void clearOwnerless(Path root) {
        try {
            clear(root);
        } catch (IOException anotherUsers) {
            // Their next run clears it.
        }
    }

    Path root() {
        return root;
    }

    void end() {
        synchronized (ScratchLease.class) {
            HELD.remove(root.getFileName().toString());
            try (lock) {
                clear(root);
            } catch (IOException e) {
                Observers.notice("the next run will remove the scratch folder " + root + " (" + e + ")");
            }
        }
    }

    /** The lock file goes last, so that a clearing that is cut short is taken up again. */
    private static void clear(Path root) throws IOException {
        LinkRecords.removeLinksInto(root);
        Scratch.delete(root);
        Files.deleteIfExists(lockFileOf(root));
    }

    private static Path lockFileOf(Path root) {
        return root.resolveSibling(root.getFileName() + LOCK_SUFFIX);
    }
}
