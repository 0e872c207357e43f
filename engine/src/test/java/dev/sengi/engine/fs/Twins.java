package dev.sengi.engine.fs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/** Hadoop's local file system and Sengi's, each working in a folder of its own. */
final class Twins {
    interface Step {
        Object apply(LocalFileSystem files, java.nio.file.Path folder) throws Exception;
    }

    private final java.nio.file.Path parent;
    private final LocalFileSystem stock = new LocalFileSystem();
    private final LocalFileSystem fast = new FastLocalFileSystem();

    Twins(java.nio.file.Path parent, Configuration conf) throws IOException {
        this.parent = parent;
        for (LocalFileSystem files : new LocalFileSystem[] {stock, fast}) {
            files.setConf(conf);
            files.initialize(URI.create("file:///"), conf);
            files.setWorkingDirectory(
                    new Path(Files.createDirectories(folderOf(files)).toString()));
        }
    }

    /** Asserts the same result, or the same exception and message, and returns it as text. */
    String same(String what, Step step) {
        String expected = outcome(stock, step);
        assertThat(outcome(fast, step)).as(what).isEqualTo(expected);
        return expected;
    }

    void assertSameFiles() throws IOException {
        assertThat(content(folderOf(fast))).isEqualTo(content(folderOf(stock)));
    }

    private String outcome(LocalFileSystem files, Step step) {
        String text;
        try {
            text = String.valueOf(step.apply(files, folderOf(files)));
        } catch (Exception | FSError e) {
            text = e.toString();
        }
        return text.replace(folderOf(files).toString(), "/FOLDER");
    }

    private java.nio.file.Path folderOf(LocalFileSystem files) {
        return parent.resolve(files == stock ? "stock" : "sengi");
    }

    private static Map<String, String> content(java.nio.file.Path folder) throws IOException {
        Map<String, String> content = new TreeMap<>();
        try (Stream<java.nio.file.Path> all = Files.walk(folder)) {
            for (java.nio.file.Path path : all.toList()) {
                byte[] bytes = Files.isRegularFile(path) ? Files.readAllBytes(path) : new byte[0];
                String mode = Integer.toOctalString((Integer) Files.getAttribute(path, "unix:mode"));
                content.put(
                        folder.relativize(path).toString(), mode + " " + bytes.length + " " + Arrays.hashCode(bytes));
            }
        }
        return content;
    }
}
