package dev.sengi.engine.fs;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Notes, inside a scratch folder, of the links that lead into it from outside. Whoever clears the folder removes those
 * links too. A note is written before its link is made, so no moment of death leaves a link unknown.
 */
final class LinkRecords {
    private static final String FOLDER = "links";

    private static int recordCount;

    private LinkRecords() {}

    /** Returns the note, which the caller deletes after the link. */
    static synchronized Path record(Scratch scratch, Path link) throws IOException {
        return Files.writeString(scratch.newFolder(FOLDER).resolve(Integer.toString(recordCount++)), link.toString());
    }

    static void removeLinksInto(Path root) throws IOException {
        File[] records = root.resolve(FOLDER).toFile().listFiles();
        if (records != null) {
            for (File record : records) {
                removeIfInto(Path.of(Files.readString(record.toPath())), root);
            }
        }
    }

    /** Leaves alone whatever has taken the link's place. */
    static void removeIfInto(Path link, Path root) throws IOException {
        Path owner = scratchBehind(link);
        // By name, since two runs may spell the way to one folder differently.
        if (owner != null && owner.getFileName().equals(root.getFileName())) {
            Files.deleteIfExists(link);
        }
    }

    /** The scratch folder that {@code link} leads into, or null if it is no such link. */
    static @Nullable Path scratchBehind(Path link) {
        try {
            return scratchOf(Files.readSymbolicLink(link));
        } catch (IOException notALink) {
            return null;
        }
    }

    /** The scratch folder that holds {@code path}, if one does. */
    static @Nullable Path scratchOf(Path path) {
        Path folder = path;
        while (folder != null && !Scratch.isScratch(folder)) {
            folder = folder.getParent();
        }
        return folder;
    }
}
