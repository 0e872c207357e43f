package dev.sengi.engine.task;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The loop of a mapper or reducer that leaves it to Hadoop, taken apart. Between two calls no frame of the job's is on
 * the stack, so the statics and {@link #roots} are all of its state.
 */
interface Calls {
    default void setUp() throws IOException, InterruptedException {}

    /** One call of {@code map} or {@code reduce}. Returns false, with no call made, after the last. */
    boolean callNext() throws IOException, InterruptedException;

    void cleanUp() throws IOException, InterruptedException;

    /** The instance, and the objects that the engine refills for it. Null if the reader has state of the job's too. */
    @Nullable
    Object @Nullable [] roots() throws IOException, InterruptedException;

    /** Calls whose records are cut into numbered units, so that lanes can share them. */
    interface Cut extends Calls {
        int units();

        long bytesPerUnit();

        int maxUnitsPerLane();

        /** Whether there is a next record, in an earlier unit than that. */
        boolean hasNextBefore(int unit) throws IOException;

        /** Whether the next record is the first of that unit or a later one. */
        boolean standsAt(int unit);

        /**
         * Goes on from the unit's start, with these objects as the roots.
         *
         * @param rootsAreGuessed whether they come from an earlier record than the last one before the unit
         */
        void moveTo(int unit, @Nullable Object[] roots, boolean rootsAreGuessed)
                throws IOException, InterruptedException;

        /** The task will go through all that is left by itself. It stands at that unit. */
        default void finishAlone(int unit) throws IOException, InterruptedException {}
    }
}
