package dev.sengi.engine.shuffle;

import org.apache.hadoop.util.IndexedSortable;
import org.apache.hadoop.util.Progressable;

/**
 * A map's records as Hadoop's sorter sees them: all partitions together, and at first the newest in front.
 *
 * <p>Two threads can share the work of {@code QuickSort}, which offers no way to hand a range over. Each sorts a lineup
 * of its own, and wants only one half of the result. Whenever the sorter has put a pivot in place, what lies beyond
 * that pivot can no longer reach the wanted half. It is then blanked, and the sorter is through with it in one pass.
 */
abstract class Lineup implements IndexedSortable, Progressable {
    /** Enough to come close to the middle, and far from the depth at which the sorter turns to a heap. */
    private static final int MAX_PIVOTS = 10;

    /** When the sorter reports progress, its last swap has put a pivot here. */
    int lastSwapped = -1;

    private boolean wantsFront;
    private int middle;

    /** The places around the middle, between the nearest pivots so far. */
    private int openFrom;

    private int openTo;
    private int pivots;

    /** The address of the record at a place, in {@link HeldRecords}. */
    abstract int address(int place);

    /** Forgets these records, and makes them all compare equal. */
    abstract void blank(int from, int to);

    /** It will not be used again. */
    void release() {}

    /** Only the places before {@code count / 2}, or only the others, need come out right. */
    final void wantHalf(int count, boolean front) {
        wantsFront = front;
        middle = count / 2;
        openTo = count;
    }

    @Override
    public final void progress() {
        int pivot = lastSwapped;
        if (pivot < openFrom || pivot >= openTo || ++pivots > MAX_PIVOTS) {
            return;
        }
        if (pivot < middle) {
            if (!wantsFront) {
                blank(openFrom, pivot);
            }
            openFrom = pivot + 1;
        } else {
            if (wantsFront) {
                blank(pivot, openTo);
            }
            openTo = pivot;
        }
    }
}
