package dev.sengi.bench.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A folder of generated files. The same name and size always give the same records, so a folder is made once and kept.
 *
 * @param size in the generator's own unit: bytes, records or files
 */
public record Input(String name, long size, Generator generator) {

    /** Fills an empty folder. */
    @FunctionalInterface
    public interface Generator {
        void write(Path folder, long size) throws IOException;
    }

    public Input scaled(double factor) {
        return new Input(name, Math.max(1, Math.round(size * factor)), generator);
    }

    public Path folderIn(Path data) {
        return data.resolve(name + "-" + size);
    }

    /** Makes the folder unless it is there. It gets its name last, so an interrupted run leaves no half input. */
    public Path makeIn(Path data) throws IOException {
        Path folder = folderIn(data);
        if (!Files.isDirectory(folder)) {
            System.err.println("making " + folder);
            Path unfinished = Files.createTempDirectory(Files.createDirectories(data), "unfinished-");
            generator.write(unfinished, size);
            Files.move(unfinished, folder);
        }
        return folder;
    }
}
