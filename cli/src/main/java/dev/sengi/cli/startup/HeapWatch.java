package dev.sengi.cli.startup;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;

/**
 * Keeps the process near the size that {@code --memory} asks for. Left alone, the collector lets spent pages pile up
 * until the heap is full. A smaller heap would stop that too, but would fail a job that holds much of its own.
 */
final class HeapWatch implements Runnable {
    /** What Hadoop and a plain job hold. */
    private static final long BASE_BYTES = 24 << 20;

    private final long budgetBytes;

    HeapWatch(long budgetBytes) {
        this.budgetBytes = budgetBytes;
    }

    @Override
    public void run() {
        ReferenceQueue<Object> collected = new ReferenceQueue<>();
        long leastLimit = budgetBytes + budgetBytes / 8 + BASE_BYTES;
        long limit = leastLimit;
        try {
            while (true) {
                // Any young collection clears it, and leaves in use only what has survived.
                Reference<Object> sentinel = new WeakReference<>(new Object(), collected);
                collected.remove(100);
                Reference.reachabilityFence(sentinel);
                if (usedBytes() > limit) {
                    System.gc();
                    // Room in proportion to what is live keeps the cost of collecting in proportion to the work.
                    limit = Math.max(leastLimit, usedBytes() + usedBytes() / 4);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static long usedBytes() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
