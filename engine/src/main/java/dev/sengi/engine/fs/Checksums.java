package dev.sengi.engine.fs;

import java.io.Closeable;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FileSystem.Statistics;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Verifies data against its {@code .crc} file, which holds big-endian ints: a magic number, the size of a chunk, and
 * the CRC32 of each chunk. The last chunk may be short.
 */
final class Checksums implements Closeable {
    private static final int MAGIC = ('c' << 24) | ('r' << 16) | ('c' << 8);
    private static final int HEADER_BYTES = 2 * Integer.BYTES;
    private static final int MAX_CHUNK_BYTES = 1 << 20;

    private final OpenFile file;
    private final Path dataPath;
    private final int chunkBytes;

    private Checksums(OpenFile file, Path dataPath, int chunkBytes) {
        this.file = file;
        this.dataPath = dataPath;
        this.chunkBytes = chunkBytes;
    }

    /** Null unless the file can be opened and starts as a checksum file should. */
    static @Nullable Checksums open(File sumsFile, Path dataPath, Statistics statistics) throws IOException {
        OpenFile file;
        try {
            file = new OpenFile(sumsFile, statistics);
        } catch (FileNotFoundException e) {
            return null;
        }
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
        boolean whole = file.read(0, header.array(), 0, HEADER_BYTES) == HEADER_BYTES;
        int chunkBytes = header.getInt(Integer.BYTES);
        if (whole && header.getInt(0) == MAGIC && chunkBytes > 0 && chunkBytes <= MAX_CHUNK_BYTES) {
            return new Checksums(file, dataPath, chunkBytes);
        }
        file.close();
        return null;
    }

    int chunkBytes() {
        return chunkBytes;
    }

    /**
     * Returns how many of the bytes are sound. Damage is thrown only if it is in the first chunk, so that reading ahead
     * does not fail a reader that would have stopped short of it.
     *
     * @param position where the bytes stand in the data file: the start of a chunk
     */
    int verify(long position, byte[] bytes, int offset, int length) throws IOException {
        ByteBuffer sums = ByteBuffer.allocate(((length - 1) / chunkBytes + 1) * Integer.BYTES);
        long sumsPosition = HEADER_BYTES + position / chunkBytes * Integer.BYTES;
        sums.limit(file.read(sumsPosition, sums.array(), 0, sums.capacity()));
        CRC32 crc = new CRC32();
        int sound = 0;
        String mismatch = "";
        while (sound < length && sums.remaining() >= Integer.BYTES) {
            int count = Math.min(chunkBytes, length - sound);
            crc.reset();
            crc.update(bytes, offset + sound, count);
            int expected = sums.getInt();
            if (expected != (int) crc.getValue()) {
                mismatch = " exp: " + expected + " got: " + (int) crc.getValue();
                break;
            }
            sound += count;
        }
        if (sound == 0) {
            throw new ChecksumException("Checksum error: " + dataPath + " at " + position + mismatch, position);
        }
        return sound;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
