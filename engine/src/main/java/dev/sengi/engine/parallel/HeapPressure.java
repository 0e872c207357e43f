package dev.sengi.engine.parallel;

import dev.sengi.engine.memory.MemoryBudget;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;

/**
 * Sees that the job's own objects are filling the heap before the collector begins to thrash. Each task that runs at
 * once has its own, such as a table that it loads, where Hadoop holds those of one task.
 */
public final class HeapPressure {
    /** Past this share of the room for long-lived objects, garbage is collected to see what is alive. */
    private static final double SUSPECT_SHARE = 0.7;

    private static final double ALIVE_SHARE = 0.5;

    /** Less cannot be suspect under any collector, and needs no look at the pools, which take 20 ms to set up. */
    private static final double HARMLESS_SHARE_OF_HEAP = 0.4;

    private static final double NEARLY_EMPTY_SHARE = 0.1;

    /** What a setup may be about to take before the next look. */
    private static final long LEAST_TASK_BYTES = 64 << 20;

    private static final int MAX_WRAPPERS = 10;

    private final long bytesAtStart = Math.max(0, usedBytes() - MemoryBudget.reservedBytes());
    private long roomBytes;

    /** Hadoop wraps what {@code configure} throws, and Java an error that a close has thrown once more. */
    public static boolean isOutOfMemory(Throwable failure) {
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < MAX_WRAPPERS && !(cause instanceof OutOfMemoryError); depth++) {
            cause = cause.getCause();
        }
        return cause instanceof OutOfMemoryError;
    }

    /**
     * It may collect garbage.
     *
     * @param noTaskHasEnded if so, what has grown old since this object was made is taken to be alive
     */
    boolean isHigh(boolean noTaskHasEnded) {
        Runtime jvm = Runtime.getRuntime();
        if (usedBytes() < jvm.maxMemory() * HARMLESS_SHARE_OF_HEAP) {
            return false;
        }
        // What Sengi holds stays within its budget, and one task at a time would hold as much.
        long reserved = MemoryBudget.reservedBytes();
        long room = roomBytes() - reserved;
        long longLived = longLivedBytes() - reserved;
        if (noTaskHasEnded && longLived - bytesAtStart > room * ALIVE_SHARE) {
            return true;
        }
        if (longLived < room * SUSPECT_SHARE) {
            return false;
        }
        System.gc();
        return usedBytes() - reserved > room * ALIVE_SHARE;
    }

    /** How many more tasks fit, if each holds what the heap has grown by since this object was made. */
    int roomForLikes(int wanted) {
        if (grownBytes() * (wanted + 1) < Runtime.getRuntime().maxMemory() * HARMLESS_SHARE_OF_HEAP) {
            return wanted;
        }
        System.gc();
        double room = (roomBytes() - MemoryBudget.reservedBytes()) * ALIVE_SHARE;
        return (int) Math.max(0, Math.min(wanted, room / Math.max(1, grownBytes()) - 1));
    }

    /** Whether so many tasks could each take several times what the heap has grown by. */
    boolean isNearlyEmpty(int tasks) {
        return Math.max(grownBytes(), LEAST_TASK_BYTES) * tasks
                < Runtime.getRuntime().maxMemory() * NEARLY_EMPTY_SHARE;
    }

    private long grownBytes() {
        return usedBytes() - MemoryBudget.reservedBytes() - bytesAtStart;
    }

    private static long usedBytes() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private long roomBytes() {
        if (roomBytes == 0) {
            for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
                roomBytes = Math.max(
                        roomBytes, holdsLongLived(pool) ? pool.getUsage().getMax() : 0);
            }
            roomBytes = roomBytes > 0 ? roomBytes : Runtime.getRuntime().maxMemory();
        }
        return roomBytes;
    }

    private static long longLivedBytes() {
        long bytes = 0;
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            bytes += holdsLongLived(pool) ? pool.getUsage().getUsed() : 0;
        }
        return bytes;
    }

    /** Eden and survivor spaces take no threshold. */
    private static boolean holdsLongLived(MemoryPoolMXBean pool) {
        return pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported();
    }
}
