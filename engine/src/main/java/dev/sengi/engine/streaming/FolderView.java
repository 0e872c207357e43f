package dev.sengi.engine.streaming;

import dev.sengi.engine.fs.Scratch;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A private likeness of the working folder, which can tell whether a script has changed it.
 *
 * <p>What lies nearest is copied, so that writing to it touches nothing of the user's. What the limits leave over is
 * linked, and so is everything beside the folder and beside its parents, which keeps {@code ../data} working.
 */
final class FolderView {
    /** Each is copied once per thread and looked at after each task. At these limits both take milliseconds. */
    private static final int MAX_WATCHED = 1_000;

    private static final long MAX_COPIED_BYTES = 32 << 20;
    private static final int MAX_LINKS = 20_000;

    /** Python makes it on any import, and nothing depends on it. */
    private static final String PYTHON_CACHE = "__pycache__";

    private record Stamp(@Nullable Object identity, long size, FileTime modified) {
        static @Nullable Stamp of(Path path) {
            try {
                BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
                return new Stamp(now.fileKey(), now.size(), now.lastModifiedTime());
            } catch (IOException absent) {
                return null;
            }
        }
    }

    /** A folder of the view, with the names in it and those of them that are links. */
    private record Listing(Path folder, Set<Path> entries, Set<Path> links) {}

    private final Path root;
    private final Path original;
    private final Path folder;
    private final Set<Path> neverCopied;
    private final Set<Path> changedByJob;
    private final List<Listing> listings = new ArrayList<>();
    private final Map<Path, @Nullable Stamp> stamps = new HashMap<>();
    private long copiedBytes;
    private int linkCount;
    private boolean partial;

    /**
     * @param root an empty folder, which the caller deletes
     * @param inputs files and folders not worth copying
     * @param changedByJob folders in which a change is no sign of a script
     * @throws IOException if the folder has too many neighbours and entries, or the system allows no links
     */
    FolderView(Path root, Path original, Set<Path> inputs, Set<Path> changedByJob) throws IOException {
        this.root = root;
        this.original = original;
        this.folder = inView(original);
        this.neverCopied = inputs;
        this.changedByJob = changedByJob;
        Files.createDirectories(folder);
        Queue<Path> toFill = new ArrayDeque<>(List.of(original));
        while (!toFill.isEmpty()) {
            fill(toFill.remove(), toFill);
        }
        for (Path parent = original.getParent(); parent != null; parent = parent.getParent()) {
            fill(parent, toFill);
        }
        for (Listing listing : listings) {
            markUnchanged(listing.folder);
        }
    }

    Path folder() {
        return folder;
    }

    /** Whether the limits have left links where there would be copies. */
    boolean isPartial() {
        return partial;
    }

    /** Whether a script that writes a file of this name reaches past the view. */
    boolean leadsOut(String name) throws IOException {
        Path file = folder.resolve(name);
        Path existing = Files.exists(file) ? file : file.getParent();
        if (name.startsWith("/dev/") || Files.isDirectory(file) || existing == null || existing.getNameCount() == 0) {
            return false;
        }
        return Files.exists(existing) && !existing.toRealPath().startsWith(root);
    }

    /** The user's name for something that differs now, or null. A file that came and went is no difference. */
    @Nullable
    Path firstChange() {
        for (Map.Entry<Path, @Nullable Stamp> before : stamps.entrySet()) {
            if (!Objects.equals(Stamp.of(before.getKey()), before.getValue())) {
                return forUser(before.getKey());
            }
        }
        for (Listing listing : listings) {
            try {
                Path change = firstChangeIn(listing);
                if (change != null) {
                    return forUser(change);
                }
            } catch (IOException removedOrClosed) {
                return forUser(listing.folder);
            }
        }
        return null;
    }

    private static @Nullable Path firstChangeIn(Listing listing) throws IOException {
        if (Files.getLastModifiedTime(listing.folder, LinkOption.NOFOLLOW_LINKS).toMillis() == 0) {
            return null;
        }
        markUnchanged(listing.folder);
        Set<Path> missing = new HashSet<>(listing.entries);
        for (Path entry : entriesOf(listing.folder)) {
            if (!missing.remove(entry) || listing.links.contains(entry) != Files.isSymbolicLink(entry)) {
                return entry;
            }
        }
        return missing.isEmpty() ? null : missing.iterator().next();
    }

    private void fill(Path source, Queue<Path> toFill) throws IOException {
        Listing listing = new Listing(inView(source), new HashSet<>(), new HashSet<>());
        listings.add(listing);
        boolean inside = source.startsWith(original);
        List<Path> entries = Files.isReadable(source) ? entriesOf(source) : List.of();
        for (Path entry : inside ? newestFirst(entries) : entries) {
            Path twin = inView(entry);
            listing.entries.add(twin);
            boolean watched = inside && stamps.size() + listings.size() + toFill.size() < MAX_WATCHED;
            partial |= inside && !watched;
            watched &= !changedByJob.contains(entry) && !root.startsWith(entry) && !Scratch.isScratch(entry);
            if (!inside && original.startsWith(entry)) {
                continue;
            }
            if (watched && worthCopying(entry) && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                Files.createDirectory(twin);
                toFill.add(entry);
                continue;
            }
            if (!(watched && worthCopying(entry) && tryCopy(entry, twin))) {
                link(twin, entry);
                listing.links.add(twin);
            }
            if (watched) {
                stamps.put(twin, Stamp.of(twin));
            }
        }
        if (!inside) {
            // The way down exists also in a parent that cannot be listed.
            listing.entries.add(
                    listing.folder.resolve(source.relativize(original).getName(0)));
        }
    }

    /** What a script wrote in an earlier run, it is likely to write again, so that gets the copies. */
    private static List<Path> newestFirst(List<Path> entries) {
        Map<Path, Long> times = new HashMap<>();
        entries.forEach(entry -> times.put(entry, entry.toFile().lastModified()));
        entries.sort(Comparator.comparing(entry -> -times.getOrDefault(entry, 0L)));
        return entries;
    }

    /** Hidden folders, such as a repository's, are large and are not where scripts write. */
    private boolean worthCopying(Path entry) {
        boolean hidden = entry.getFileName().toString().startsWith(".");
        return !neverCopied.contains(entry) && Files.isReadable(entry) && !(hidden && Files.isDirectory(entry));
    }

    private boolean tryCopy(Path source, Path twin) throws IOException {
        long size = source.toFile().length();
        if (!Files.isRegularFile(source, LinkOption.NOFOLLOW_LINKS)) {
            return false;
        }
        if (copiedBytes + size > MAX_COPIED_BYTES) {
            partial = true;
            return false;
        }
        copiedBytes += size;
        Files.copy(source, twin, StandardCopyOption.COPY_ATTRIBUTES);
        return true;
    }

    private void link(Path twin, Path target) throws IOException {
        if (++linkCount > MAX_LINKS) {
            throw new IOException("more than " + MAX_LINKS + " files lie in or around " + original);
        }
        Files.createSymbolicLink(twin, target);
    }

    /** Clocks of file systems are coarse. Against this time, any change shows. */
    private static void markUnchanged(Path folder) throws IOException {
        Files.setLastModifiedTime(folder, FileTime.fromMillis(0));
    }

    private static List<Path> entriesOf(Path folder) throws IOException {
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> all = Files.newDirectoryStream(folder)) {
            for (Path entry : all) {
                if (!entry.endsWith(PYTHON_CACHE)) {
                    entries.add(entry);
                }
            }
        }
        return entries;
    }

    private Path inView(Path path) {
        return path.getNameCount() == 0 ? root : root.resolve(path.subpath(0, path.getNameCount()));
    }

    private Path forUser(Path twin) {
        return folder.relativize(twin);
    }
}
