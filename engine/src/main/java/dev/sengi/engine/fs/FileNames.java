package dev.sengi.engine.fs;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Java turns a file's name into a string by the locale that it started in. Bytes that do not fit become U+FFFD, and the
 * string then names no file, or another one. Such a file must never pass for one that does not exist.
 */
final class FileNames {
    private static final char UNDECODED = '\uFFFD';

    private FileNames() {}

    static boolean mayBeGarbled(String name) {
        return name.indexOf(UNDECODED) >= 0;
    }

    /** The entries whose names {@link #mayBeGarbled}. Unlike a string, each of these paths keeps the true bytes. */
    static List<Path> doubtfulEntries(File folder) throws IOException {
        List<Path> doubtful = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(
                folder.toPath(), entry -> mayBeGarbled(entry.getFileName().toString()))) {
            entries.forEach(doubtful::add);
        }
        return doubtful;
    }

    /** Throws if Java cannot reach the file by this name. */
    static void check(File file) throws IOException {
        try {
            file.toPath();
        } catch (InvalidPathException e) {
            if (file.getPath().chars().anyMatch(c -> c > Byte.MAX_VALUE)) {
                throw unreachable(file);
            }
            return;
        }
        for (File part = file; part != null && mayBeGarbled(part.getPath()); part = part.getParentFile()) {
            File folder = part.getParentFile();
            if (mayBeGarbled(part.getName()) && folder != null && folder.isDirectory()) {
                for (Path entry : doubtfulEntries(folder)) {
                    if (entry.toString().equals(part.getPath()) && !entry.equals(part.toPath())) {
                        throw unreachable(part);
                    }
                }
            }
        }
    }

    private static IOException unreachable(File file) {
        String encoding = System.getProperty("sun.jnu.encoding", "");
        return new IOException("Java cannot use the path " + file + ": a name in it is not valid " + encoding
                + ", the encoding of the locale. "
                + (encoding.equals("UTF-8")
                        ? "Rename the file, or start Java in the locale in which it was named"
                        : "Start Java with LC_ALL=C.UTF-8, or rename the file"));
    }
}
