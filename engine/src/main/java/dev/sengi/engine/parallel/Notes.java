package dev.sengi.engine.parallel;

import dev.sengi.engine.parallel.gate.OwnStatics;
import dev.sengi.engine.parallel.state.Image;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The states that a piece of work went through in its first records. Other threads read them while it runs. */
final class Notes {
    /** Most jobs forget a wrong guess in their first record. Those with a rare branch need more. */
    static final int GROWTH = 16;

    static final long LAST_RECORDS = 4096;

    /** A state of more objects takes milliseconds to note, and is noted only twice. */
    private static final int LARGE_OBJECTS = 20_000;

    /** @param tally see {@link Stretch#tally} */
    record Note(
            long records,
            Image state,
            int roots,
            int tracedBytes,
            @Nullable Object tally) {}

    /** The first is the guess. */
    final List<Note> all = new CopyOnWriteArrayList<>();

    /** After how many records the next note is due; negative if none is. */
    static long dueAfter(Note last, long atMost) {
        boolean large = last.records > 0 && last.state.weight() > LARGE_OBJECTS;
        long next = Math.max(1, last.records * (large ? GROWTH * GROWTH : GROWTH));
        return next > atMost ? -1 : next;
    }

    /** Whether the slot's whole value at that note has a part in what the work did after it, or in what it leaves. */
    static boolean dependsOnValue(OwnStatics.Use use, int note) {
        return use.first() == OwnStatics.First.READ || use.notesBefore() <= note;
    }
}
