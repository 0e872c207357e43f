package dev.sengi.engine.concurrent;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fills a ring of buffers on a thread of its own, ahead of one reader. A failure reaches the reader, as it was thrown,
 * after the buffers that were filled before it.
 */
public final class Pipeline<T> implements AutoCloseable {
    /** Runs on the pipeline's thread. */
    public interface Filler<T> {
        /** Returns false if there was nothing left to put in the buffer. */
        boolean fill(T buffer) throws IOException;
    }

    private final List<T> ring;
    private final Filler<T> filler;
    private final Thread thread;
    private long filled;
    private long taken;
    private boolean ended;
    private boolean closed;
    private @Nullable Throwable failure;

    public Pipeline(String name, List<T> ring, Filler<T> filler) {
        this.ring = ring;
        this.filler = filler;
        thread = new Thread(this::fillAll, Thread.currentThread().getName() + "-" + name);
        thread.setDaemon(true);
        thread.start();
    }

    /** Gives back the previous buffer and returns the next, or null at the end. */
    public synchronized @Nullable T next() throws IOException {
        while (taken == filled && !ended) {
            await();
        }
        if (taken < filled) {
            notifyAll();
            return ring.get((int) (taken++ % ring.size()));
        }
        if (failure instanceof IOException e) {
            throw e;
        }
        if (failure instanceof Error e) {
            throw e;
        }
        if (failure != null) {
            throw failure instanceof RuntimeException e ? e : new IllegalStateException(failure);
        }
        return null;
    }

    /** Returns once the filler has stopped, unless this thread is interrupted. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void fillAll() {
        Throwable thrown = null;
        try {
            for (T buffer = awaitFreeBuffer(); buffer != null && filler.fill(buffer); buffer = awaitFreeBuffer()) {
                synchronized (this) {
                    filled++;
                    notifyAll();
                }
            }
        } catch (Throwable e) {
            thrown = e;
        }
        synchronized (this) {
            failure = thrown;
            ended = true;
            notifyAll();
        }
    }

    private synchronized @Nullable T awaitFreeBuffer() throws IOException {
        // The reader still holds the buffer that it took last.
        while (filled - taken >= ring.size() - 1 && !closed) {
            await();
        }
        return closed ? null : ring.get((int) (filled % ring.size()));
    }

    private void await() throws InterruptedIOException {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for " + thread.getName());
        }
    }
}
