package dev.sengi.engine.concurrent;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fills a ring of buffers on a thread of its own, ahead of one reader. A failure reaches the reader, as it was thrown,
 * after the buffers that were filled before it.
 *
 * <p>Waiting ignores interrupts, and keeps them: job code may leave the flag set, which on Hadoop disturbs no read.
 */
public final class Pipeline<T> implements AutoCloseable {
    /** Runs on the pipeline's thread. */
    public interface Filler<T> {
        /** Returns false if there was nothing left to put in the buffer. */
        boolean fill(T buffer) throws IOException;
    }

    private final List<T> ring;
    private final Filler<T> filler;
    private long filled;
    private long taken;
    private boolean ended;
    private boolean closed;
    private @Nullable Throwable failure;

    public Pipeline(String name, List<T> ring, Filler<T> filler) {
        this.ring = ring;
        this.filler = filler;
        Daemons.start(Thread.currentThread().getName() + "-" + name, this::fillAll);
    }

    /** Gives back the previous buffer and returns the next, or null at the end. */
    public synchronized @Nullable T next() throws IOException {
        boolean interrupted = false;
        while (taken == filled && !ended) {
            interrupted |= await();
        }
        restore(interrupted);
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

    /** Returns once the filler has stopped. */
    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
        boolean interrupted = false;
        while (!ended) {
            interrupted |= await();
        }
        restore(interrupted);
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

    private synchronized @Nullable T awaitFreeBuffer() {
        // The reader still holds the buffer that it took last.
        while (filled - taken >= ring.size() - 1 && !closed) {
            await();
        }
        return closed ? null : ring.get((int) (filled % ring.size()));
    }

    /** Returns whether an interrupt ended the wait. */
    @SuppressWarnings("WaitNotInLoop")
    private boolean await() {
        try {
            wait();
            return false;
        } catch (InterruptedException e) {
            return true;
        }
    }

    private static void restore(boolean interrupted) {
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
