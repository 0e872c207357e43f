package dev.sengi.engine.fs;

import dev.sengi.engine.concurrent.BiasedLock;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.ClosedChannelException;
import java.util.Objects;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSOutputSummer;

/**
 * Gathers small writes into whole checksum chunks, so that Hadoop's locks are taken once a chunk. The summer passes on
 * nothing but whole chunks before it is closed, so the file is at all times what it would be without this. Writes from
 * several threads stay atomic.
 */
final class ChunkOutput extends OutputStream {
    private final BiasedLock lock = new BiasedLock();
    private final FSOutputSummer summer;
    private final byte[] chunk;
    private long passedBytes;
    private int count;
    private boolean closed;

    private ChunkOutput(FSOutputSummer summer, int chunkBytes) {
        this.summer = summer;
        this.chunk = new byte[chunkBytes];
    }

    static FSDataOutputStream before(FSOutputSummer summer, int chunkBytes) throws IOException {
        return new Front(new ChunkOutput(summer, chunkBytes));
    }

    @Override
    public void write(int value) throws IOException {
        boolean asOwner = lock.lock();
        try {
            chunk[count++] = (byte) value;
            if (count == chunk.length) {
                passChunk();
            }
        } finally {
            lock.unlock(asOwner);
        }
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        boolean asOwner = lock.lock();
        try {
            if (closed) {
                throw new ClosedChannelException();
            }
            if (length < chunk.length - count) {
                System.arraycopy(bytes, offset, chunk, count, length);
                count += length;
            } else {
                writeAcrossChunks(bytes, offset, length);
            }
        } finally {
            lock.unlock(asOwner);
        }
    }

    private void writeAcrossChunks(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        int head = chunk.length - count;
        System.arraycopy(bytes, offset, chunk, count, head);
        count = chunk.length;
        passChunk();
        int tail = (length - head) % chunk.length;
        pass(bytes, offset + head, length - head - tail);
        System.arraycopy(bytes, offset + length - tail, chunk, 0, tail);
        count = tail;
    }

    private void passChunk() throws IOException {
        int length = count;
        count = 0;
        pass(chunk, 0, length);
    }

    private void pass(byte[] bytes, int offset, int length) throws IOException {
        if (length > 0) {
            summer.write(bytes, offset, length);
            passedBytes += length;
        }
    }

    @Override
    public void flush() throws IOException {
        summer.flush();
    }

    @Override
    public void close() throws IOException {
        boolean asOwner = lock.lock();
        try (summer) {
            if (!closed) {
                closed = true;
                passChunk();
            }
        } finally {
            lock.unlock(asOwner);
        }
    }

    /** Without the lock of {@code DataOutputStream} and the position counter of its subclass. */
    private static final class Front extends FSDataOutputStream {
        private final ChunkOutput chunks;

        Front(ChunkOutput chunks) throws IOException {
            super(chunks, null);
            this.chunks = chunks;
            out = chunks;
        }

        @Override
        public void write(int value) throws IOException {
            chunks.write(value);
            count(1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            chunks.write(bytes, offset, length);
            count(length);
        }

        @Override
        public long getPos() {
            return chunks.passedBytes + chunks.count;
        }

        private void count(int length) {
            written = (int) Math.min((long) written + length, Integer.MAX_VALUE);
        }
    }
}
