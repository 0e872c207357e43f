package dev.sengi.engine.parallel;

import dev.sengi.engine.parallel.state.Ports;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The units of a {@link Piece}, and all that they make until it is kept or dropped. */
public interface Stretch {
    /** Calls {@link Piece#begin} before any of the job's code runs, and {@link Piece#afterRecord} as it goes. */
    void run() throws Exception;

    /** As {@link Course#roots}, for this work. Null if some of its state cannot be told, such as a loop's variables. */
    @Nullable
    Object @Nullable [] roots();

    Ports ports();

    /**
     * Completes the {@link Trace} up to here, and returns what else two runs must agree on by {@code equals}, such as
     * their counters. Null if that cannot be told.
     */
    @Nullable
    Object tally() throws IOException;

    /** On any thread: the work is to end at its next record. It must allocate nothing, as the heap may be full. */
    void cancel();

    /** On the oldest work's thread, once this has ended: why it cannot follow the real run, as a clause, or null. */
    @Nullable
    String whyUnfit();

    /** What the state that it leaves is to hold in place of its {@link #ports}. */
    Ports portsOnceKept();

    /**
     * On the oldest work's thread. Takes over what it has made.
     *
     * @param roots the real objects for its {@link #roots}
     */
    void keep(@Nullable Object[] roots) throws IOException, InterruptedException;

    /** On any thread, once it has ended. Leaves nothing of it. */
    void discard();
}
