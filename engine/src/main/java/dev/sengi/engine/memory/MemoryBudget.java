package dev.sengi.engine.memory;

import dev.sengi.engine.config.Settings;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;

/**
 * One job's view of the JVM's single budget: the job may reserve memory while the total held by all jobs stays under
 * its limit.
 */
public final class MemoryBudget {
    /** The rest of the heap is for the job's own objects and for garbage. */
    private static final double DEFAULT_HEAP_SHARE = 0.4;

    /** The parallel and serial collectors keep long-lived objects in two thirds of the heap. */
    private static final double MAX_HEAP_SHARE = 0.6;

    /** What Hadoop, the analysis and the collector need first. In a small heap it is no small part. */
    private static final long BASE_BYTES = 32 << 20;

    private static final AtomicLong RESERVED_BYTES = new AtomicLong();

    private final long limitBytes;

    public MemoryBudget(long limitBytes) {
        this.limitBytes = limitBytes;
    }

    public static MemoryBudget of(Configuration conf) {
        long heapBytes = Runtime.getRuntime().maxMemory();
        long freeBytes = Math.max(heapBytes / 4, heapBytes - BASE_BYTES);
        long wanted = new Settings(conf).memoryBytes().orElse((long) (freeBytes * DEFAULT_HEAP_SHARE));
        return new MemoryBudget(Math.min(wanted, (long) (heapBytes * MAX_HEAP_SHARE)));
    }

    /** What all jobs hold now; zero when none runs. */
    public static long reservedBytes() {
        return RESERVED_BYTES.get();
    }

    public long limitBytes() {
        return limitBytes;
    }

    /** An empty reservation that never takes the last {@code headroomBytes} of the budget. */
    public Reservation newReservation(long headroomBytes) {
        return new Reservation(RESERVED_BYTES, limitBytes - headroomBytes);
    }
}
