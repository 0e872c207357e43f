package dev.sengi.engine.fs;

import dev.sengi.engine.concurrent.Daemons;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Appends to a file, on a thread of its own once the file is large: the system's share of a write is most of the time
 * of a job that writes much. The first failure is thrown by every later call. For one caller at a time.
 */
final class WriteBehind implements Closeable {
    /** A smaller file is written before a thread would pay. */
    private static final long MIN_FILE_BYTES = 4 << 20;

    /** Enough that the thread does not run dry while the caller wakes. */
    private static final int MAX_PENDING_BUFFERS = 4;

    /** The JDK copies each write through native memory of its size, which should stay in the processor's cache. */
    private static final int MAX_BYTES_PER_CALL = 256 << 10;

    /** The thread of a file that is never closed must end too. */
    private static final long IDLE_SECONDS = 1;

    private final FileOutputStream stream;
    private final boolean mayUseThread;
    private final Queue<CompletableFuture<byte[]>> pending = new ArrayDeque<>(MAX_PENDING_BUFFERS);
    private @Nullable ExecutorService thread;
    private long totalBytes;
    private volatile @Nullable IOException failure;

    WriteBehind(FileOutputStream stream, boolean mayUseThread) {
        this.stream = stream;
        this.mayUseThread = mayUseThread;
    }

    /** Takes over {@code buffer}, and returns an array to go on with: perhaps the same one. */
    byte[] exchange(byte[] buffer, int length) throws IOException {
        if (totalBytes < MIN_FILE_BYTES || !mayUseThread) {
            write(buffer, 0, length);
            return buffer;
        }
        checkSound();
        if (thread == null) {
            thread = new ThreadPoolExecutor(
                    0,
                    1,
                    IDLE_SECONDS,
                    TimeUnit.SECONDS,
                    new LinkedBlockingQueue<>(),
                    work -> Daemons.unstarted("sengi-write", work));
        }
        pending.add(CompletableFuture.supplyAsync(() -> append(buffer, 0, length), thread));
        return pending.size() < MAX_PENDING_BUFFERS
                ? new byte[buffer.length]
                : pending.remove().join();
    }

    /** Returns when these bytes and all before them are in the file. */
    void write(byte[] bytes, int offset, int length) throws IOException {
        while (!pending.isEmpty()) {
            pending.remove().join();
        }
        append(bytes, offset, length);
        totalBytes += length;
        checkSound();
    }

    void sync() throws IOException {
        stream.getFD().sync();
    }

    /** Call {@link #write} last, even with nothing, to wait for what is pending. */
    @Override
    public void close() throws IOException {
        if (thread != null) {
            thread.shutdown();
            thread = null;
        }
        stream.close();
    }

    private byte[] append(byte[] bytes, int offset, int length) {
        try {
            for (int done = 0; done < length && failure == null; ) {
                int piece = Math.min(length - done, MAX_BYTES_PER_CALL);
                stream.write(bytes, offset + done, piece);
                done += piece;
            }
        } catch (IOException e) {
            failure = e;
            // Hadoop's checksum layer closes nothing once a write has failed, and an open file keeps its disk space.
            IOUtils.closeStream(stream);
        }
        return bytes;
    }

    private void checkSound() throws IOException {
        IOException known = failure;
        if (known != null) {
            throw known;
        }
    }
}
