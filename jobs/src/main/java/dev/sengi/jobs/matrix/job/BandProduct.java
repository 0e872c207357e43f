package dev.sengi.jobs.matrix.job;

import dev.sengi.jobs.matrix.store.Entries;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import org.apache.hadoop.util.Progressable;

/**
 * Rows of the left factor times a {@link Band}, by Gustavson's method: each entry of a left row adds a multiple of one
 * of the band's rows to a row of sums. Each sum grows in the order of depth, as in the dense kernels. Owns the cursor.
 */
final class BandProduct implements Entries {
    /** When more than one slot in so many is touched, looking at them all is quicker than sorting. */
    private static final int SCAN_RATIO = 32;

    private final Entries left;
    private final Band band;
    private final double scale;
    private final Progressable progress;
    private final double[] sums;
    private final boolean[] isTouched;
    private final int[] touched;
    private int touchedCount;
    private int emitted;
    private int row;
    private boolean started;
    private boolean moreLeft;
    private long key;
    private double value;

    BandProduct(Entries left, Band band, double scale, Progressable progress) {
        this.left = left;
        this.band = band;
        this.scale = scale;
        this.progress = progress;
        sums = new double[band.columns().count()];
        isTouched = new boolean[sums.length];
        touched = new int[sums.length];
    }

    @Override
    public boolean next() throws IOException {
        if (!started) {
            started = true;
            moreLeft = left.next();
        }
        while (emitted == touchedCount) {
            if (!moreLeft) {
                return false;
            }
            sumNextRow();
        }
        int slot = touched[emitted++];
        key = Entries.key(row, band.columns().index(slot));
        value = scale * sums[slot];
        sums[slot] = 0;
        isTouched[slot] = false;
        return true;
    }

    private void sumNextRow() throws IOException {
        progress.progress();
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("the task was stopped");
        }
        row = Entries.row(left.key());
        touchedCount = 0;
        emitted = 0;
        for (; moreLeft && Entries.row(left.key()) == row; moreLeft = left.next()) {
            int bandRow = band.rows().slot(Entries.column(left.key()));
            if (bandRow >= 0) {
                addMultiple(left.value(), band.starts()[bandRow], band.starts()[bandRow + 1]);
            }
        }
        if (touchedCount <= sums.length / SCAN_RATIO) {
            Arrays.sort(touched, 0, touchedCount);
            return;
        }
        for (int slot = 0, found = 0; found < touchedCount; slot++) {
            if (isTouched[slot]) {
                touched[found++] = slot;
            }
        }
    }

    private void addMultiple(double factor, int start, int end) {
        int[] slots = band.columnSlots();
        double[] values = band.values();
        for (int i = start; i < end; i++) {
            int slot = slots[i];
            sums[slot] = Math.fma(factor, values[i], sums[slot]);
            if (!isTouched[slot]) {
                isTouched[slot] = true;
                touched[touchedCount++] = slot;
            }
        }
    }

    @Override
    public long key() {
        return key;
    }

    @Override
    public double value() {
        return value;
    }

    @Override
    public void close() throws IOException {
        left.close();
    }
}
