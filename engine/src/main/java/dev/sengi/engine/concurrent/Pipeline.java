package dev.sengi.engine.concurrent;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Fills a ring of buffers on a thread of its own, ahead of one reader. A failure reaches the reader, as it was thrown,
 * after the buffers that were filled before it.
 *
 * <p>Waiting ignores interrupts, and keeps them: job code may leave the flag set, which on Hadoop disturbs no read.
 */
public final class Pipeline<T> implements AutoCloseable {
    /** Runs on the pipeline's thread. For each buffer, it calls {@link #claim} and then {@link #publish}. */
    public interface Producer<T> {
        void produce(Pipeline<T> pipeline) throws Exception;
    }

    /** Runs on the pipeline's thread. */
    public interface Filler<T> {
        /** Returns false if there was nothing left to put in the buffer. */
        boolean fill(T buffer) throws IOException;
    }

    private final List<T> ring;

    /** For each piece whose end the reader has not passed: how many buffers had been filled by then. */
    private final Deque<Long> pieceEnds = new ArrayDeque<>();

    private long filled;
    private long taken;
    private boolean ended;
    private boolean closed;
    private @Nullable Throwable failure;

    public Pipeline(String name, List<T> ring, Producer<T> producer) {
        this(work -> Daemons.unstarted(Thread.currentThread().getName() + "-" + name, work), ring, producer);
    }

    public Pipeline(ThreadFactory threads, List<T> ring, Producer<T> producer) {
        this.ring = ring;
        threads.newThread(() -> run(producer)).start();
    }

    /** For the producer: waits for a free buffer. Throws once the reader has closed the pipeline. */
    public synchronized T claim() throws InterruptedIOException {
        // The reader still holds the buffer that it took last.
        while (filled - taken >= ring.size() - 1 && !closed) {
            await(0);
        }
        if (closed) {
            throw new InterruptedIOException("Nobody reads any more");
        }
        return ring.get((int) (filled % ring.size()));
    }

    /** For the producer: hands over the buffer that it claimed. */
    public synchronized void publish() {
        filled++;
        notifyAll();
    }

    /** For the producer: publishes buffers until the filler has no more. */
    public void publishAll(Filler<T> filler) throws IOException {
        while (filler.fill(claim())) {
            publish();
        }
    }

    /** For the producer: makes {@link #next} return null once at this point. */
    public synchronized void endPiece() {
        pieceEnds.add(filled);
        notifyAll();
    }

    /** Gives back the previous buffer and returns the next; or null at the end of a piece, and at the very end. */
    public synchronized @Nullable T next() throws IOException {
        boolean interrupted = false;
        while (taken == filled && pieceEnds.isEmpty() && !ended) {
            interrupted |= await(0);
        }
        restore(interrupted);
        if (!pieceEnds.isEmpty() && pieceEnds.element() == taken) {
            pieceEnds.remove();
            return null;
        }
        if (taken < filled) {
            notifyAll();
            return ring.get((int) (taken++ % ring.size()));
        }
        if (failure != null) {
            Pipeline.<IOException>rethrow(failure);
        }
        return null;
    }

    /** Returns once the producer has stopped. */
    @Override
    public void close() {
        closeBy(System.nanoTime() + Long.MAX_VALUE);
    }

    /** Returns once the producer has stopped, or at that {@link System#nanoTime}. */
    synchronized void closeBy(long deadline) {
        closed = true;
        notifyAll();
        boolean interrupted = false;
        while (!ended && deadline - System.nanoTime() > 0) {
            interrupted |= await(1 + TimeUnit.NANOSECONDS.toMillis(Math.max(0, deadline - System.nanoTime())));
        }
        restore(interrupted);
    }

    private void run(Producer<T> producer) {
        Throwable thrown = null;
        try {
            producer.produce(this);
        } catch (Throwable e) {
            thrown = e;
        }
        synchronized (this) {
            failure = thrown;
            ended = true;
            notifyAll();
        }
    }

    /** Returns whether an interrupt ended the wait. */
    @SuppressWarnings("WaitNotInLoop")
    private boolean await(long millis) {
        try {
            wait(millis);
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

    /** Job code may throw any checked exception, and its report must name that one. */
    @SuppressWarnings("unchecked")
    private static <E extends Throwable> void rethrow(Throwable failure) throws E {
        throw (E) failure;
    }
}
