package dev.sengi.bench.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Real text: the GNU Collaborative International Dictionary of English, repeated. */
final class Gcide {
    private static final Path DICTIONARY = Path.of("/usr/share/dictd/gcide.dict.dz");

    private Gcide() {}

    static void write(Path folder, long bytes) throws IOException {
        byte[] text = read();
        try (OutputStream out = Files.newOutputStream(folder.resolve("gcide.txt"))) {
            for (long copy = 0; copy < bytes / text.length; copy++) {
                out.write(text);
            }
            int end = (int) (bytes % text.length);
            while (end > 0 && end < text.length && text[end - 1] != '\n') {
                end++;
            }
            out.write(text, 0, end);
        }
    }

    /** A few of the dictionary's bytes are not UTF-8, which DuckDB refuses, so the text is recoded. */
    private static byte[] read() throws IOException {
        if (!Files.exists(DICTIONARY)) {
            throw new IOException(DICTIONARY + " is missing: install Debian's package dict-gcide");
        }
        try (InputStream in = new GZIPInputStream(Files.newInputStream(DICTIONARY))) {
            return new String(in.readAllBytes(), ISO_8859_1).getBytes(UTF_8);
        }
    }
}
