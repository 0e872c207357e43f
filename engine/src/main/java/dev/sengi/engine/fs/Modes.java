package dev.sengi.engine.fs;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Unix permission bits. Where the system has none, as on Windows, a file keeps the access that its folder gives. */
final class Modes {
    static final boolean SUPPORTED =
            FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

    /** Read, write and execute for all three classes, and the sticky bit: all that Hadoop knows of a mode. */
    static final int PERMISSION_BITS = 01777;

    private static final int SET_ID_BITS = 06000;
    private static final int TYPE_BITS = 0170000;
    private static final int FOLDER_TYPE = 0040000;

    private Modes() {}

    /** As {@code chmod} does, this lets a folder keep its set-group-id bit, which shared folders rely on. */
    static void set(Path file, int permissions) throws IOException {
        if (!SUPPORTED) {
            return;
        }
        try {
            int mode = (Integer) Files.getAttribute(file, "unix:mode");
            int wanted = (mode & TYPE_BITS) == FOLDER_TYPE ? permissions | (mode & SET_ID_BITS) : permissions;
            if ((mode & ~TYPE_BITS) != wanted) {
                Files.setAttribute(file, "unix:mode", wanted);
            }
        } catch (NoSuchFileException e) {
            throw new FileNotFoundException("File " + file + " does not exist");
        }
    }
}
