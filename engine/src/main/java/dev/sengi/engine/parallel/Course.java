package dev.sengi.engine.parallel;

import dev.sengi.engine.parallel.state.Ports;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Work that Hadoop does in a row, cut into numbered units: the tasks of a phase, or stretches of one task's records.
 * Unless a method says otherwise, it is called on the oldest work's thread.
 */
public interface Course {
    int units();

    /** About how many bytes a unit reads. */
    long bytesPerUnit();

    /** The most units that one piece of work ahead may take. */
    int maxUnitsPerPiece();

    /** "task" or "record". */
    String stepName();

    /** On any thread. */
    boolean mayRunAhead(int unit);

    /** Runs the unit on the real objects, and calls {@link Oldest#betweenRecords} as it goes. */
    void runOldest(int unit) throws IOException, InterruptedException, ClassNotFoundException;

    /** Whether the real run has come exactly to the unit's start. It has not if the job read on by itself. */
    boolean standsAt(int unit);

    /** The real run is about to wait for work ahead. */
    void beforeWaiting() throws IOException;

    /** Throws if the job has been stopped. */
    void checkNotStopped() throws IOException, InterruptedException;

    /** The real state beside the statics, between two records. */
    @Nullable
    Object[] roots();

    Ports ports();

    /** On any thread. It starts nothing yet. */
    Stretch stretch(Piece piece);
}
