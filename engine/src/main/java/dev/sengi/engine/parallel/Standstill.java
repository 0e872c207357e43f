package dev.sengi.engine.parallel;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Tells when a thread waits for a class that another is initialising. The JVM has no state for that: the thread counts
 * as running Java code, and yet uses no processor time.
 */
final class Standstill {
    private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    /** The caller gets a core for each look, so a thread that only lacked one would have had it by then. */
    private static final int LOOKS = 12;

    private Standstill() {}

    /** Also returns if the thread is blocked by a lock for as long, which the caller may hold. */
    static void await(Thread thread, BooleanSupplier isOver) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long cpuNanos = -1;
        for (int stillLooks = 0; stillLooks < LOOKS && !isOver.getAsBoolean(); ) {
            LockSupport.parkNanos(LOOK_NANOS);
            ThreadInfo info = threads.getThreadInfo(thread.getId());
            long before = cpuNanos;
            cpuNanos = threads.getThreadCpuTime(thread.getId());
            boolean isBlocked = info == null
                    || info.getThreadState() == Thread.State.BLOCKED
                    || (info.getThreadState() == Thread.State.RUNNABLE && !info.isInNative() && cpuNanos == before);
            stillLooks = isBlocked ? stillLooks + 1 : 0;
        }
    }
}
