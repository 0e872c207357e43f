package dev.sengi.jobs.matrix.store;

/** Receives the cells of a block, in runs that come in no set order. */
public interface Cells {
    /** Takes the first {@code count} values, which start at the given cell and run down or else across. */
    void put(int row, int column, boolean down, double[] values, int count);
}
