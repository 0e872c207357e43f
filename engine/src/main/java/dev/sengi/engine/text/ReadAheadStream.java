package dev.sengi.engine.text;

import dev.sengi.engine.concurrent.Pipeline;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a stream, and so decompresses it, on a thread of its own. */
final class ReadAheadStream extends InputStream {
    private static final int CHUNK_BYTES = 512 << 10;

    private final InputStream source;
    private final Pipeline<ByteBuffer> chunks;
    private @Nullable ByteBuffer current = ByteBuffer.allocate(0);

    ReadAheadStream(InputStream source) {
        this.source = source;
        List<ByteBuffer> ring = List.of(newChunk(), newChunk(), newChunk(), newChunk());
        chunks = new Pipeline<>("read", ring, pipeline -> pipeline.publishAll(this::fill));
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (current != null && !current.hasRemaining()) {
            current = chunks.next();
        }
        if (current == null) {
            return -1;
        }
        int count = Math.min(length, current.remaining());
        current.get(target, offset, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        chunks.close();
        source.close();
    }

    private boolean fill(ByteBuffer chunk) throws IOException {
        chunk.clear().limit(source.readNBytes(chunk.array(), 0, CHUNK_BYTES));
        return chunk.hasRemaining();
    }

    private static ByteBuffer newChunk() {
        return ByteBuffer.allocate(CHUNK_BYTES);
    }
}
