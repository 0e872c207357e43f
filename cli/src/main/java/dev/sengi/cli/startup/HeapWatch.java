package dev.sengi.cli.startup;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps the process near the size that {@code --memory} asks for. Left alone, the collector lets spent pages pile up
 * until the heap is full. A smaller heap would stop that too, but would fail a job that holds much of its own.
 */
final class HeapWatch implements Runnable {
    /** What Hadoop and a plain job hold. */
    private static final long BASE_BYTES = 16 << 20;

    /** About the time of one young collection, so the limit is seldom passed by more than one's survivors. */
    private static final long INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final long budgetBytes;

    HeapWatch(long budgetBytes) {
        this.budgetBytes = budgetBytes;
    }

    @Override
    public void run() {
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            // Each collector has its own name for the old generation. Eden and survivor spaces take no threshold.
            if (pool.getType() == MemoryType.HEAP
                    && pool.isUsageThresholdSupported()
                    && !pool.getName().contains("Young")) {
                watch(pool);
            }
        }
    }

    private void watch(MemoryPoolMXBean old) {
        long leastLimit = budgetBytes + BASE_BYTES;
        long limit = leastLimit;
        while (true) {
            LockSupport.parkNanos(INTERVAL_NANOS);
            if (old.getUsage().getUsed() > limit) {
                System.gc();
                // Room in proportion to what is live keeps the cost of collecting in proportion to the work.
                long live = old.getUsage().getUsed();
                limit = Math.max(leastLimit, live + live / 4);
            }
        }
    }
}
