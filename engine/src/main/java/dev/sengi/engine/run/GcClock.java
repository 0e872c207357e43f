package dev.sengi.engine.run;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;

/**
 * About how long the JVM has spent collecting garbage during a job. The management classes take a tiny job's whole time
 * to load, so they are asked only after a job that saw a collection; the first such job is also charged for its driver.
 */
final class GcClock {
    private static volatile long lastReadingMillis;

    private final long startMillis = lastReadingMillis;
    private final WeakReference<Object> clearedByAnyCollection = new WeakReference<>(new Object());

    long elapsedMillis() {
        if (!clearedByAnyCollection.refersTo(null)) {
            return 0;
        }
        long total = 0;
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            total += Math.max(0, collector.getCollectionTime());
        }
        lastReadingMillis = total;
        return total - startMillis;
    }
}
