package dev.sengi.jobs.matrix.store;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Runs the driver's steps on several threads, and hands back their results in the order given. */
public final class InOrder<T> implements Closeable {
    private final ExecutorService pool;
    private final Queue<Future<T>> results = new ArrayDeque<>();

    public InOrder(int threads) {
        pool = Executors.newFixedThreadPool(threads);
    }

    public void start(Callable<T> step) {
        results.add(pool.submit(step));
    }

    public int pending() {
        return results.size();
    }

    /** Waits for the oldest step, and throws what it threw. */
    public T next() throws IOException {
        try {
            return results.remove().get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the matrix product was interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            }
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new IllegalStateException(e.getCause());
        }
    }

    /** Stops the steps that still run, and waits so that none writes scratch files afterwards. */
    @Override
    public void close() {
        pool.shutdownNow();
        try {
            pool.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
