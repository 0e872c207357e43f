package dev.sengi.engine.fs;

import dev.sengi.engine.observe.Observers;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A link from the working folder to a cached copy, which makes {@code new File("alias")} work.
 *
 * <p>Making a link is atomic, so the link is also the lock on its name, across processes. Jobs of one JVM share a link
 * when they want the same content. All others take turns.
 */
final class CacheLink implements Closeable {
    /** Another process cannot wake this one, so a job that waits for a name looks again this often. */
    private static final long POLL_MILLIS = 20;

    /** This JVM's links. It is also the monitor for their state. */
    private static final Map<Path, CacheLink> TAKEN = new HashMap<>();

    private final Path place;
    private final CachedCopy copy;
    private final Path record;
    private int users = 1;

    private CacheLink(Path place, CachedCopy copy, Path record) {
        this.place = place;
        this.copy = copy;
        this.record = record;
    }

    /** Returns whether the user's own file stands in for the link, and refuses one with other content. */
    static boolean checkName(Path workingFolder, CachedCopy copy) throws IOException {
        Path place = placeOf(workingFolder, copy);
        if (!isUsersOwn(place)) {
            return false;
        }
        if (copy.matches(place)) {
            return true;
        }
        throw new IOException("The job caches " + copy.entry().source() + " under the name \""
                + copy.entry().name() + "\", but " + place + " is already there with other content, and tasks would"
                + " read that. Move it, run from another folder, or choose another name with #alias");
    }

    /**
     * Returns null if no link is needed, or if the folder allows none.
     *
     * @param mayShare whether another job's link to the same content will do
     */
    static @Nullable CacheLink take(Path workingFolder, CachedCopy copy, boolean mayShare)
            throws IOException, InterruptedException {
        Path place = placeOf(workingFolder, copy);
        CacheLink different = null;
        boolean announced = false;
        while (!checkName(workingFolder, copy)) {
            synchronized (TAKEN) {
                CacheLink taken = TAKEN.get(place);
                if (mayShare && taken != null && taken != different && copy.matches(place)) {
                    taken.users++;
                    return taken;
                }
                different = taken;
                if (taken == null && isFree(place)) {
                    try {
                        return make(place, copy);
                    } catch (FileAlreadyExistsException takenMeanwhile) {
                        continue;
                    }
                }
                if (!announced) {
                    announced = true;
                    Observers.notice("waiting for another job, which uses the cache link " + place);
                }
                TAKEN.wait(POLL_MILLIS);
            }
        }
        return null;
    }

    @Override
    public void close() throws IOException {
        synchronized (TAKEN) {
            if (--users > 0) {
                return;
            }
            TAKEN.remove(place);
            TAKEN.notifyAll();
            LinkRecords.removeIfInto(place, copy.folder().scratch().root());
        }
        Files.deleteIfExists(record);
        copy.folder().close();
    }

    private static Path placeOf(Path workingFolder, CachedCopy copy) {
        return workingFolder.resolve(copy.entry().name()).normalize();
    }

    /** Other jobs' links come and go meanwhile, so what the name holds is judged from a single look. */
    private static boolean isUsersOwn(Path place) {
        try {
            return LinkRecords.scratchOf(Files.readSymbolicLink(place)) == null;
        } catch (NoSuchFileException absent) {
            return false;
        } catch (IOException notALink) {
            return Files.exists(place, LinkOption.NOFOLLOW_LINKS);
        }
    }

    /** Removes the link of a dead run, also one whose scratch went with a restart of the machine. */
    private static boolean isFree(Path place) throws IOException {
        Path owner = LinkRecords.scratchBehind(place);
        if (owner != null && ScratchLease.clearIfDead(owner)) {
            LinkRecords.removeIfInto(place, owner);
        }
        return !Files.exists(place, LinkOption.NOFOLLOW_LINKS);
    }

    private static @Nullable CacheLink make(Path place, CachedCopy copy) throws IOException {
        Path record = LinkRecords.record(copy.folder().scratch(), place);
        try {
            Files.createSymbolicLink(place, copy.path());
        } catch (IOException e) {
            Files.delete(record);
            if (e instanceof FileAlreadyExistsException) {
                throw e;
            }
            // Hadoop goes on too: many jobs use only the local paths.
            Observers.notice(
                    "tasks cannot open the cache file \"" + copy.entry().name()
                            + "\" by that name, because no link can be made in the working folder (" + e + ")");
            return null;
        }
        copy.folder().retain();
        CacheLink link = new CacheLink(place, copy, record);
        TAKEN.put(place, link);
        return link;
    }
}
