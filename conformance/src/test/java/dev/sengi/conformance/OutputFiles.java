package dev.sengi.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.SequenceFile;

/** Reads and compares output folders: every name, hidden ones and empty folders too, and every byte. */
public final class OutputFiles {
    private static final int SYNC_MARKER_BYTES = 16;
    private static final int EXCERPT_BYTES = 60;
    private static final Configuration CONF = new Configuration();

    private OutputFiles() {}

    /**
     * Maps each relative name to its content, one char for each byte. A sequence file's sync marker is random, so it is
     * blanked, and that file's checksums are verified instead of kept.
     */
    public static SortedMap<String, String> read(Path folder) throws IOException {
        SortedMap<String, String> files = new TreeMap<>();
        if (!Files.exists(folder)) {
            return files;
        }
        try (Stream<Path> walk = Files.walk(folder)) {
            for (Path file : walk.skip(1).toList()) {
                String name = nameOf(folder, file);
                if (Files.isDirectory(file)) {
                    files.put(name + "/", "");
                    continue;
                }
                String content = Files.readString(file, ISO_8859_1);
                if (content.startsWith("SEQ\6")) {
                    content = withoutSyncMarker(file);
                    String checksums = nameOf(folder, file.resolveSibling("." + file.getFileName() + ".crc"));
                    if (Files.exists(folder.resolve(checksums))) {
                        files.put(checksums, "verified");
                    }
                }
                files.putIfAbsent(name, content);
            }
        }
        return files;
    }

    private static String nameOf(Path folder, Path file) {
        return folder.relativize(file).toString().replace(File.separatorChar, '/');
    }

    private static String withoutSyncMarker(Path file) throws IOException {
        org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(file.toUri());
        FileSystem local = FileSystem.getLocal(CONF);
        // The file names its classes, which may be those of a job's own loader.
        Configuration conf = new Configuration(CONF);
        conf.setClassLoader(Thread.currentThread().getContextClassLoader());
        try (InputStream verified = local.open(path);
                SequenceFile.Reader reader = new SequenceFile.Reader(conf, SequenceFile.Reader.file(path))) {
            String content = new String(verified.readAllBytes(), ISO_8859_1);
            int headerEnd = (int) reader.getPosition();
            return content.replace(content.substring(headerEnd - SYNC_MARKER_BYTES, headerEnd), "<sync>");
        }
    }

    public static void assertSame(SortedMap<String, String> actual, SortedMap<String, String> expected) {
        assertThat(actual.keySet()).as("names in the output folder").containsExactlyElementsOf(expected.keySet());
        // Checksums last, since a difference in the data says more.
        for (boolean checksums : new boolean[] {false, true}) {
            expected.forEach((name, content) -> {
                if (name.endsWith(".crc") == checksums) {
                    assertSameContent(name, actual.get(name), content);
                }
            });
        }
    }

    private static void assertSameContent(String name, String actual, String expected) {
        int offset = Arrays.mismatch(actual.toCharArray(), expected.toCharArray());
        if (offset >= 0) {
            fail(
                    "%s differs at byte %d%nexpected: %s%n  actual: %s",
                    name, offset, around(expected, offset), around(actual, offset));
        }
    }

    private static String around(String content, int offset) {
        String excerpt = content.substring(
                Math.max(0, offset - EXCERPT_BYTES), Math.min(content.length(), offset + EXCERPT_BYTES));
        return excerpt.replace("\n", "\\n").replace("\t", "\\t");
    }
}
