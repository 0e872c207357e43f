package dev.sengi.engine.parallel;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Tells when a phase's other threads have stopped working. One that waits for a class to be initialised counts as running. */
final class Standstill {
    private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** What threads use that only wake to look for news. */
    private static final long IDLE_NANOS = LOOK_NANOS / 100;

    private Standstill() {}

    static void await(Thread oldest, Crew crew) {
        long before = -2 * IDLE_NANOS;
        for (long now = cpuNanos(oldest, crew); Math.abs(now - before) > IDLE_NANOS; now = cpuNanos(oldest, crew)) {
            before = now;
            LockSupport.parkNanos(LOOK_NANOS);
        }
    }

    private static long cpuNanos(Thread oldest, Crew crew) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long sum = Math.max(0, threads.getThreadCpuTime(oldest.getId()));
        for (Piece piece : crew.atWork()) {
            Thread thread = piece.thread;
            sum += thread == null || piece.isDropped() ? 0 : Math.max(0, threads.getThreadCpuTime(thread.getId()));
        }
        return sum;
    }
}
