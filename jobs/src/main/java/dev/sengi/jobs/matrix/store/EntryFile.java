package dev.sengi.jobs.matrix.store;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** A scratch file of {@link Entries} in their order. Each is its key as a long and its value as a double, big-endian. */
public record EntryFile(Path path, long count) {
    static final int ENTRY_BYTES = Long.BYTES + Double.BYTES;
    private static final int BUFFER_BYTES = 1 << 15;

    public static EntryFile of(FileStatus file) {
        return new EntryFile(file.getPath(), file.getLen() / ENTRY_BYTES);
    }

    /** Writes all the entries to a new file, and closes them. */
    public static EntryFile write(Entries entries, Path path, Configuration conf) throws IOException {
        long count = 0;
        ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
        try (entries;
                OutputStream out = path.getFileSystem(conf).create(path, false)) {
            for (; entries.next(); count++) {
                if (!buffer.hasRemaining()) {
                    out.write(buffer.array());
                    buffer.clear();
                }
                buffer.putLong(entries.key()).putDouble(entries.value());
            }
            out.write(buffer.array(), 0, buffer.position());
        }
        return new EntryFile(path, count);
    }

    Entries entries(Configuration conf) throws IOException {
        return entries(conf, new Block(0, 0, Integer.MAX_VALUE, Integer.MAX_VALUE));
    }

    Entries entries(Configuration conf, Block block) throws IOException {
        return new Cursor(path.getFileSystem(conf).open(path), block);
    }

    private final class Cursor implements Entries {
        private final FSDataInputStream in;
        private final Block block;
        private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).limit(0);
        private long nextToRead = -1;
        private long key;
        private double value;

        Cursor(FSDataInputStream in, Block block) {
            this.in = in;
            this.block = block;
        }

        @Override
        public boolean next() throws IOException {
            while (buffer.hasRemaining() || refill()) {
                key = buffer.getLong();
                value = buffer.getDouble();
                if (Entries.row(key) >= block.endRow()) {
                    return false;
                }
                if (Entries.column(key) >= block.column() && Entries.column(key) < block.endColumn()) {
                    return true;
                }
            }
            return false;
        }

        private boolean refill() throws IOException {
            if (nextToRead < 0) {
                nextToRead = block.row() == 0 ? 0 : firstEntryFromRow(block.row());
            }
            int entries = (int) Math.min(count - nextToRead, BUFFER_BYTES / ENTRY_BYTES);
            if (entries == 0) {
                return false;
            }
            in.seek(nextToRead * ENTRY_BYTES);
            in.readFully(buffer.array(), 0, entries * ENTRY_BYTES);
            buffer.position(0).limit(entries * ENTRY_BYTES);
            nextToRead += entries;
            return true;
        }

        private long firstEntryFromRow(int row) throws IOException {
            long low = 0;
            for (long high = count; low < high; ) {
                long middle = (low + high) >>> 1;
                in.seek(middle * ENTRY_BYTES);
                if (Entries.row(in.readLong()) < row) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }

        @Override
        public long key() {
            return key;
        }

        @Override
        public double value() {
            return value;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
