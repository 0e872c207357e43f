package dev.sengi.jobs.matrix.store;

import java.io.Closeable;
import java.io.IOException;

/** A cursor over cells, by row and then by column. */
public interface Entries extends Closeable {
    /** Moves to the next entry, or returns false at the end. */
    boolean next() throws IOException;

    /** The entry's row and column, as one number that sorts in their order. */
    long key();

    double value();

    @Override
    default void close() throws IOException {}

    static long key(int row, int column) {
        return (long) row << Integer.SIZE | column;
    }

    static int row(long key) {
        return (int) (key >>> Integer.SIZE);
    }

    static int column(long key) {
        return (int) key;
    }
}
