package dev.sengi.engine.fs;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Holds one job's cached copies, side by side, so that a script finds the modules that were shipped with it. It is
 * deleted when the job and every link into it have closed it.
 */
final class CacheFolder implements Closeable {
    private final Scratch scratch;
    private final Path root;
    private final AtomicInteger users = new AtomicInteger(1);

    CacheFolder(Scratch scratch, String name) throws IOException {
        this.scratch = scratch;
        this.root = scratch.newFolder(name);
    }

    Scratch scratch() {
        return scratch;
    }

    /** A free path that ends in {@code name}. Namesakes go into numbered folders. */
    Path placeFor(String name) throws IOException {
        int number = 0;
        Path place = root.resolve("0").resolve(name);
        while (Files.exists(place)) {
            place = root.resolve(Integer.toString(++number)).resolve(name);
        }
        Files.createDirectories(root.resolve(Integer.toString(number)));
        return place;
    }

    void retain() {
        users.incrementAndGet();
    }

    @Override
    public void close() throws IOException {
        if (users.decrementAndGet() == 0) {
            Scratch.delete(root);
        }
    }
}
