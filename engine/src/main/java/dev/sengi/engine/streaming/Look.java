package dev.sengi.engine.streaming;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Something that a script has learnt about a path, which may not exist. */
record Look(Path path, Depth depth) {
    /** How much of a folder the script has seen. Of a file it is taken to have seen all. */
    enum Depth {
        ITSELF,
        /** Python lists a folder to import from it, and minds only the modules there. */
        MODULES,
        ENTRIES
    }

    /** Equal to an earlier result as long as the script would learn the same. */
    Object stamp() {
        return Files.isSymbolicLink(path)
                ? List.of(attributes(LinkOption.NOFOLLOW_LINKS), stampOfTarget())
                : stampOfTarget();
    }

    /** Python writes these on an import, safely beside other processes, and runs the same with or without them. */
    static boolean isPythonCache(Path path) {
        String name = path.toString();
        return name.endsWith("/__pycache__") || name.contains("/__pycache__/") || name.endsWith(".pyc");
    }

    private Object stampOfTarget() {
        if (!Files.isDirectory(path)) {
            return attributes();
        }
        try (Stream<Path> entries = depth == Depth.ITSELF ? Stream.empty() : Files.list(path)) {
            return List.of(
                    Files.readAttributes(path, "unix:dev,ino,mode"),
                    entries.filter(this::minds).sorted().toList());
        } catch (IOException | UncheckedIOException unreadable) {
            return unreadable.getClass();
        }
    }

    private Object attributes(LinkOption... options) {
        try {
            return Files.readAttributes(path, "unix:dev,ino,mode,size,ctime", options);
        } catch (IOException absent) {
            return absent.getClass();
        }
    }

    private boolean minds(Path entry) {
        String name = entry.toString();
        return depth == Depth.ENTRIES ? !isPythonCache(entry) : name.endsWith(".py") || name.endsWith(".so");
    }
}
