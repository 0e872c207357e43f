package dev.sengi.engine.parallel;

import java.util.concurrent.TimeUnit;

/**
 * Decides whether another guess is worth trying. Dropped work takes the idle cores from the compiler and the garbage
 * collector, so it may use only a small share of the time. The largest single loss is forgiven.
 */
final class Waste {
    /** The first guesses of a phase often fail on a class or table that the oldest work is just setting up. */
    private static final long FREE_NANOS = TimeUnit.MILLISECONDS.toNanos(60);

    private static final int SHARE_OF_TIME = 16;
    private static final int SHARE_OF_GAIN = 2;

    private final long startNanos = System.nanoTime();
    private long lostNanos;
    private long largestLossNanos;
    private long keptNanos;

    void lose(long nanos) {
        lostNanos += nanos;
        largestLossNanos = Math.max(largestLossNanos, nanos);
    }

    void keep(long nanos) {
        keptNanos += nanos;
    }

    long elapsedNanos() {
        return System.nanoTime() - startNanos;
    }

    boolean allowsAnotherTry() {
        return lostNanos - largestLossNanos <= FREE_NANOS + elapsedNanos() / SHARE_OF_TIME + keptNanos / SHARE_OF_GAIN;
    }
}
