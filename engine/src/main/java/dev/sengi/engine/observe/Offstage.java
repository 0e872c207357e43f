package dev.sengi.engine.observe;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Hides work from the user until it is closed. That is the work of the thread that opens it, and of the threads which
 * that one starts: observers hear nothing of it, what it prints is dropped, and it creates files only in one folder.
 */
public final class Offstage implements AutoCloseable {
    private static final InheritableThreadLocal<Offstage> CURRENT = new InheritableThreadLocal<>();

    private final Path folder;
    private volatile boolean open = true;
    private volatile @Nullable File refused;

    public Offstage(Path folder) {
        this.folder = folder.toAbsolutePath().normalize();
        SiftedStream.install();
        CURRENT.set(this);
    }

    public static boolean isCurrent() {
        return current() != null;
    }

    /** Call before a file is created. */
    public static void checkMayCreate(File file) throws IOException {
        Offstage stage = current();
        if (stage != null && !file.toPath().toAbsolutePath().normalize().startsWith(stage.folder)) {
            stage.refused = file;
            throw new IOException("A rerun must not write " + file);
        }
    }

    /** A file that the work was kept from creating. */
    public @Nullable File refused() {
        return refused;
    }

    /** Frees pooled threads too, which may outlive the work that started them. */
    @Override
    public void close() {
        open = false;
        CURRENT.remove();
        SiftedStream.uninstall();
    }

    private static @Nullable Offstage current() {
        Offstage stage = CURRENT.get();
        return stage != null && stage.open ? stage : null;
    }
}
