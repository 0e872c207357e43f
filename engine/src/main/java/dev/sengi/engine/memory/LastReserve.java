package dev.sengi.engine.memory;

import org.jspecify.annotations.Nullable;

/** Heap that is held back, so that a job whose static fields have filled the rest can still be cleared and reported. */
public final class LastReserve {
    /** G1 can reuse only whole regions, which are a 2048th of the heap and at least 1 MiB. Half of one gets its own. */
    private static final int BYTES =
            (int) Math.max(1 << 20, Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 2048));

    private static byte @Nullable [] held;

    private LastReserve() {}

    public static synchronized void hold() {
        if (held == null) {
            held = new byte[BYTES];
        }
    }

    public static synchronized void release() {
        held = null;
    }
}
