package dev.sengi.engine.memory;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Large objects that a job is done with, for the next job to use if the collector has not yet taken them. They are held
 * weakly, so they count as garbage and not against the budget. Without this, each round of a looping driver would touch
 * fresh memory and have its buffers copied among the old objects again. Thread-safe.
 */
public final class Spares<T> {
    private static final int MAX_SPARES = 256;

    private final Deque<WeakReference<T>> newestFirst = new ArrayDeque<>();

    /** Nobody may use the object afterwards, until it is taken. */
    public synchronized void offer(T spare) {
        newestFirst.addFirst(new WeakReference<>(spare));
        if (newestFirst.size() > MAX_SPARES) {
            newestFirst.removeLast();
        }
    }

    /** The newest that is accepted, if any. */
    public synchronized @Nullable T take(Predicate<T> accepted) {
        for (Iterator<WeakReference<T>> all = newestFirst.iterator(); all.hasNext(); ) {
            T spare = all.next().get();
            if (spare == null) {
                all.remove();
            } else if (accepted.test(spare)) {
                all.remove();
                return spare;
            }
        }
        return null;
    }
}
