package dev.sengi.engine.fs;

import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FSExceptionMessages;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.HasFileDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * Reads a local file through one buffer, which grows while the reader goes on in order: a tiny file or a lookup costs a
 * page, and a scan costs few system calls. One thread at a time may use the stream's position; any may read at a
 * position of its own.
 */
final class FileInput extends FSInputStream implements HasFileDescriptor {
    private static final int FIRST_READ_BYTES = 4 << 10;
    private static final int MAX_READ_BYTES = 128 << 10;
    private static final int STOCK_CHUNKS_PER_BATCH = 32;
    private static final byte[] EMPTY = {};

    private final OpenFile data;
    private final @Nullable Checksums sums;
    private final int chunkBytes;

    /** Hadoop's checksummed streams refuse to move past the end of the file, and its raw ones do not. */
    private final boolean bounded;

    private byte[] buffer = EMPTY;
    private long bufferPosition;
    private int next;
    private int limit;
    private int readAheadBytes = FIRST_READ_BYTES;
    private long knownLength;
    private long markedPosition = -1;

    /** Where a short chunk was verified. Nothing can follow it, and looking again would read it again. */
    private long verifiedEnd = Long.MAX_VALUE;

    private FileInput(OpenFile data, @Nullable Checksums sums, boolean bounded) {
        this.data = data;
        this.sums = sums;
        this.chunkBytes = sums == null ? 1 : sums.chunkBytes();
        this.bounded = bounded;
    }

    static FileInput bounded(OpenFile data, @Nullable Checksums sums) {
        return new FileInput(data, sums, true);
    }

    static FileInput unbounded(OpenFile data) {
        return new FileInput(data, null, false);
    }

    @Override
    public int read() throws IOException {
        return next < limit || fill() ? buffer[next++] & 0xff : -1;
    }

    /** Returns fewer than {@code length} bytes only at the end of the file. Careless jobs count on that. */
    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (length <= limit - next) {
            System.arraycopy(buffer, next, bytes, offset, length);
            next += length;
            return length;
        }
        Objects.checkFromIndexSize(offset, length, bytes.length);
        long start = getPos();
        int total = 0;
        try {
            while (total < length) {
                int count = readSome(bytes, offset + total, length - total);
                if (count == 0) {
                    return total == 0 ? -1 : total;
                }
                total += count;
            }
        } catch (ChecksumException e) {
            dropBuffer(stockPositionAfterDamage(start, start + length));
            throw e;
        }
        return total;
    }

    /** Readers that skip damage go on from here. Hadoop verifies a read's whole chunks in batches, all or nothing. */
    private long stockPositionAfterDamage(long start, long end) {
        long damaged = getPos();
        long firstWhole = (start + chunkBytes - 1) / chunkBytes * chunkBytes;
        boolean inBatch = damaged >= firstWhole && damaged + chunkBytes <= end;
        return inBatch ? damaged - (damaged - firstWhole) % ((long) STOCK_CHUNKS_PER_BATCH * chunkBytes) : damaged;
    }

    private int readSome(byte[] bytes, int offset, int length) throws IOException {
        if (next == limit) {
            long position = getPos();
            if (length >= Math.max(MAX_READ_BYTES / 2, chunkBytes) && position % chunkBytes == 0) {
                int wanted = Math.min(length, Math.max(MAX_READ_BYTES, chunkBytes));
                int count = readChunks(position, bytes, offset, wanted - wanted % chunkBytes);
                dropBuffer(position + count);
                return count;
            }
            readAheadBytes = Math.max(readAheadBytes, Math.min(MAX_READ_BYTES, length + 2 * (chunkBytes - 1)));
            if (!fill()) {
                return 0;
            }
        }
        int count = Math.min(length, limit - next);
        System.arraycopy(buffer, next, bytes, offset, count);
        next += count;
        return count;
    }

    private boolean fill() throws IOException {
        long position = getPos();
        if (position >= verifiedEnd) {
            return false;
        }
        int skipped = (int) (position % chunkBytes);
        int length = Math.max(1, readAheadBytes / chunkBytes) * chunkBytes;
        if (buffer.length < length) {
            buffer = new byte[length];
        }
        dropBuffer(position);
        int count = readChunks(position - skipped, buffer, 0, length);
        if (count == length) {
            readAheadBytes = Math.min(2 * readAheadBytes, MAX_READ_BYTES);
        }
        if (count <= skipped) {
            return false;
        }
        bufferPosition = position - skipped;
        next = skipped;
        limit = count;
        return true;
    }

    private int readChunks(long position, byte[] bytes, int offset, int length) throws IOException {
        int count = data.read(position, bytes, offset, length);
        if (sums == null || count == 0) {
            return count;
        }
        int sound = sums.verify(position, bytes, offset, count);
        if (sound % chunkBytes != 0) {
            verifiedEnd = position + sound;
        }
        return sound;
    }

    private void dropBuffer(long position) {
        bufferPosition = position;
        next = 0;
        limit = 0;
    }

    @Override
    public int read(long position, byte[] bytes, int offset, int length) throws IOException {
        validatePositionedReadArgs(position, bytes, offset, length);
        FileInput view = new FileInput(data, sums, false);
        view.seek(position);
        return view.read(bytes, offset, length);
    }

    @Override
    public long getPos() {
        return bufferPosition + next;
    }

    @Override
    public void seek(long position) throws IOException {
        if (position < 0) {
            throw new EOFException(FSExceptionMessages.NEGATIVE_SEEK);
        }
        if (position >= bufferPosition && position <= bufferPosition + limit) {
            next = (int) (position - bufferPosition);
            return;
        }
        if (reachable(position) < position) {
            throw new EOFException("Cannot seek after EOF");
        }
        dropBuffer(position);
        readAheadBytes = FIRST_READ_BYTES;
    }

    @Override
    public long skip(long count) throws IOException {
        long position = getPos();
        long distance = Math.max(0, reachable(position + Math.min(count, Long.MAX_VALUE - position)) - position);
        seek(position + distance);
        return distance;
    }

    private long reachable(long position) throws IOException {
        if (!bounded) {
            return position;
        }
        if (position > knownLength) {
            knownLength = data.length();
        }
        return Math.min(position, knownLength);
    }

    @Override
    public int available() throws IOException {
        return (int) Math.min(Math.max(data.length() - getPos(), limit - next), Integer.MAX_VALUE);
    }

    /** Only Hadoop's raw streams have marks. Libraries that sniff a file's format insist on them. */
    @Override
    public boolean markSupported() {
        return !bounded;
    }

    @Override
    public void mark(int readLimit) {
        markedPosition = getPos();
    }

    @Override
    public void reset() throws IOException {
        if (bounded || markedPosition < 0) {
            throw new IOException(bounded ? "mark/reset not supported" : "Resetting to invalid mark");
        }
        seek(markedPosition);
    }

    @Override
    public boolean seekToNewSource(long position) {
        return false;
    }

    @Override
    public FileDescriptor getFileDescriptor() throws IOException {
        return data.descriptor();
    }

    @Override
    public void close() throws IOException {
        dropBuffer(getPos());
        try (sums) {
            data.close();
        }
    }
}
