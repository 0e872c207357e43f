package dev.sengi.jobs.matrix.store;

import dev.sengi.engine.fs.Scratch;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Gathers writes to given places of a file, and passes on those that follow each other as one. */
public final class PlacedBuffer implements Closeable {
    public static final int CAPACITY_BYTES = 1 << 17;

    /** Where the bytes go. */
    public interface Sink extends Closeable {
        /** Takes the bytes from the start of the buffer's array up to its limit. */
        void write(long position, ByteBuffer bytes) throws IOException;

        @Override
        default void close() throws IOException {}

        /** Writes into a scratch file that exists. */
        static Sink into(Path file) throws IOException {
            FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE);
            return new Sink() {
                @Override
                public void write(long position, ByteBuffer bytes) throws IOException {
                    try {
                        while (bytes.hasRemaining()) {
                            channel.write(bytes, position + bytes.position());
                        }
                    } catch (IOException e) {
                        throw Scratch.unusable(String.valueOf(file.getParent()), e);
                    }
                }

                @Override
                public void close() throws IOException {
                    channel.close();
                }
            };
        }
    }

    private final Sink sink;
    private final ByteBuffer buffer;
    private long start;

    /** Owns the sink. */
    public PlacedBuffer(Sink sink, ByteOrder order) {
        this.sink = sink;
        buffer = ByteBuffer.allocate(CAPACITY_BYTES).order(order);
    }

    /** A buffer in which to put exactly {@code bytes} bytes, at most the capacity, for that position of the file. */
    public ByteBuffer at(long position, int bytes) throws IOException {
        if (position != start + buffer.position() || bytes > buffer.remaining()) {
            flush();
            start = position;
        }
        return buffer;
    }

    private void flush() throws IOException {
        if (buffer.position() > 0) {
            try {
                sink.write(start, buffer.flip());
            } finally {
                buffer.clear();
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (sink) {
            flush();
        }
    }
}
