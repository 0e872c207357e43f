package dev.sengi.engine.concurrent;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads numbered pieces in order, while several pipelines work on them at once. Of {@code n} pipelines, the first makes
 * the pieces 0, n, 2n and so on. So the failure that the reader gets is that of the earliest piece.
 */
public final class InTurns<T> implements AutoCloseable {
    /** Job code may never return from a record that one thread alone would not have reached. */
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final List<Pipeline<T>> pipelines = new ArrayList<>();
    private final int pieces;
    private int piece;

    public InTurns(int pieces) {
        this.pieces = pieces;
    }

    /** Add all before the first read. */
    public void add(Pipeline<T> pipeline) {
        pipelines.add(pipeline);
    }

    /** Returns null after the last piece, once every pipeline has ended. */
    public @Nullable T next() throws IOException {
        for (; piece < pieces + pipelines.size(); piece++) {
            T buffer = pipelines.get(piece % pipelines.size()).next();
            if (buffer != null) {
                return buffer;
            }
        }
        return null;
    }

    @Override
    public void close() {
        long deadline = System.nanoTime() + GRACE_NANOS;
        for (int i = 0; i < pipelines.size(); i++) {
            pipelines.get(i).closeBy(deadline);
        }
    }
}
