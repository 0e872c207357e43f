package dev.sengi.jobs.matrix.format;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.sengi.jobs.matrix.store.Entries;
import dev.sengi.jobs.matrix.store.InOrder;
import dev.sengi.jobs.matrix.store.PlacedBuffer;
import dev.sengi.jobs.matrix.store.Workspace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Writes entries as text. Spelling the doubles is most of the work, so every thread takes batches of them. */
final class EntryText {
    private static final int BATCH_ENTRIES = 1 << 12;

    /** Spells one entry, on any thread. */
    interface Style {
        void append(StringBuilder text, int row, int column, String value);
    }

    private EntryText() {}

    /** Returns a new scratch file, and closes the entries. */
    static Path write(String header, Entries entries, Style style, Workspace workspace) throws IOException {
        Path file = workspace.newFile();
        try (entries;
                PlacedBuffer.Sink out = PlacedBuffer.Sink.into(file);
                InOrder<byte[]> batches = new InOrder<>(workspace.threads())) {
            batches.start(() -> header.getBytes(StandardCharsets.US_ASCII));
            long position = 0;
            for (boolean more = true; more || batches.pending() > 0; ) {
                if (more && batches.pending() <= 4 * workspace.threads()) {
                    more = startBatch(entries, style, batches);
                } else {
                    byte[] text = batches.next();
                    out.write(position, ByteBuffer.wrap(text));
                    position += text.length;
                }
            }
        }
        return file;
    }

    /** Returns false once the entries are at their end. */
    private static boolean startBatch(Entries entries, Style style, InOrder<byte[]> batches) throws IOException {
        long[] keys = new long[BATCH_ENTRIES];
        double[] values = new double[BATCH_ENTRIES];
        int filled = 0;
        for (; filled < BATCH_ENTRIES && entries.next(); filled++) {
            keys[filled] = entries.key();
            values[filled] = entries.value();
        }
        int count = filled;
        batches.start(() -> {
            StringBuilder text = new StringBuilder(32 * count);
            for (int i = 0; i < count; i++) {
                // The shortest digits that read back exactly, and the same ones on every version of Java.
                style.append(
                        text, Entries.row(keys[i]), Entries.column(keys[i]), NumberOutput.toString(values[i], true));
            }
            return text.toString().getBytes(StandardCharsets.ISO_8859_1);
        });
        return count == BATCH_ENTRIES;
    }
}
