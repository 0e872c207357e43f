package dev.sengi.engine.text;

import dev.sengi.engine.concurrent.Pipeline;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.hadoop.fs.Seekable;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Decompresses on a thread of its own, for a reader that always asks for the same number of bytes. Each read gets what
 * it would have got from the source, be it bytes or a failure.
 */
final class ReadAheadStream extends InputStream {
    private static final int CHUNK_BYTES = 512 << 10;
    private static final int READS_PER_CHUNK = 256;

    private final CompressionInputStream source;
    private final Seekable file;
    private final int bytesPerRead;
    private final Pipeline<Chunk> chunks;

    /** Holds what the reader's own buffer would. A read that fails may still have written to it. */
    private final byte[] buffer;

    /** Null once the thread has ended and all that it read is taken. The source then answers for itself. */
    private @Nullable Chunk current = new Chunk(0);

    private int readsTaken;
    private long filePosition;

    /** The results of some reads in a row. */
    private static final class Chunk {
        final byte[] bytes;
        final int[] edges = new int[READS_PER_CHUNK + 1];
        final long[] filePositions = new long[READS_PER_CHUNK];
        int reads;

        Chunk(int size) {
            bytes = new byte[size];
        }
    }

    ReadAheadStream(CompressionInputStream source, Seekable file, int bytesPerRead) {
        this.source = source;
        this.file = file;
        this.bytesPerRead = bytesPerRead;
        buffer = new byte[bytesPerRead];
        int size = CHUNK_BYTES + bytesPerRead;
        List<Chunk> ring = List.of(new Chunk(size), new Chunk(size), new Chunk(size), new Chunk(size));
        chunks = new Pipeline<>("read", ring, this::produce);
    }

    /** Where the compressed file would stand without reading ahead. */
    long filePosition() throws IOException {
        return current == null ? file.getPos() : filePosition;
    }

    @Override
    public int read() {
        throw new UnsupportedOperationException("Reads must ask for " + bytesPerRead + " bytes");
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        while (current != null && readsTaken == current.reads) {
            readsTaken = 0;
            current = null; // It stays so if the thread's failure is thrown.
            try {
                current = chunks.next();
            } finally {
                if (current == null) {
                    System.arraycopy(buffer, 0, target, offset, length);
                }
            }
        }
        if (current == null) {
            return source.read(target, offset, length);
        }
        filePosition = current.filePositions[readsTaken];
        int from = current.edges[readsTaken];
        int count = current.edges[++readsTaken] - from;
        System.arraycopy(current.bytes, from, target, offset, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        chunks.close();
        source.close();
    }

    private void produce(Pipeline<Chunk> pipeline) throws IOException {
        for (boolean more = true; more; ) {
            Chunk chunk = pipeline.claim();
            try {
                more = fill(chunk);
            } finally {
                pipeline.publish();
            }
        }
    }

    /** Returns false at the end of the source. */
    private boolean fill(Chunk chunk) throws IOException {
        chunk.reads = 0;
        for (int filled = 0; filled < CHUNK_BYTES && chunk.reads < READS_PER_CHUNK; ) {
            int count = source.read(buffer, 0, bytesPerRead);
            if (count <= 0) {
                return false;
            }
            System.arraycopy(buffer, 0, chunk.bytes, filled, count);
            filled += count;
            chunk.filePositions[chunk.reads] = file.getPos();
            chunk.edges[++chunk.reads] = filled;
        }
        return true;
    }
}
