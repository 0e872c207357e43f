package dev.sengi.engine.shuffle;

import dev.sengi.engine.concurrent.SideBySide;
import dev.sengi.engine.memory.Reservation;
import dev.sengi.engine.memory.Spares;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Stock keys, which compare by their rank among the map's distinct keys. Those answers are their comparator's. */
final class RankedLineup extends Lineup {
    private static final Spares<long[]> SPARE_PLACES = new Spares<>();

    /** A rank, and then an address. */
    private final long[] places;

    private final int count;

    private RankedLineup(int count) {
        this.count = count;
        long[] spare = SPARE_PLACES.take(each -> each.length >= count && each.length <= capacity(count));
        places = spare != null ? spare : new long[capacity(count)];
    }

    /** Null if the budget refuses. */
    static @Nullable RankedLineup tryRank(
            HeldRecords records, StockKey order, Reservation reservation, boolean twoThreads) throws IOException {
        long heldBefore = reservation.heldBytes();
        if (!reservation.tryGrow(bytesFor(records.count))) {
            return null;
        }
        RankedLineup lineup = new RankedLineup(records.count);
        boolean ranked = lineup.tryFill(records, order, reservation, twoThreads);
        reservation.resize(heldBefore + (ranked ? bytesFor(records.count) : 0));
        return ranked ? lineup : null;
    }

    /** Null if the budget refuses. */
    @Nullable
    RankedLineup tryCopy(Reservation reservation) {
        if (!reservation.tryGrow(bytesFor(count))) {
            return null;
        }
        RankedLineup copy = new RankedLineup(count);
        System.arraycopy(places, 0, copy.places, 0, count);
        return copy;
    }

    @Override
    public int compare(int a, int b) {
        return (int) (places[a] >>> Integer.SIZE) - (int) (places[b] >>> Integer.SIZE);
    }

    @Override
    public void swap(int a, int b) {
        long first = places[a];
        places[a] = places[b];
        places[b] = first;
        lastSwapped = b;
    }

    @Override
    int address(int place) {
        return (int) places[place];
    }

    @Override
    void blank(int from, int to) {
        Arrays.fill(places, from, to, 0);
    }

    @Override
    void release() {
        SPARE_PLACES.offer(places);
    }

    /** Gives each record its key's number in a hash table, one for each thread, and then that key's rank. */
    private boolean tryFill(HeldRecords records, StockKey order, Reservation reservation, boolean twoThreads)
            throws IOException {
        KeyNumbers early = new KeyNumbers(records, reservation);
        int lateRecords = twoThreads ? count - records.recordsBeforeMiddle() : 0;
        int[] lateNumbers = {};
        if (twoThreads) {
            KeyNumbers late = new KeyNumbers(records, reservation);
            SideBySide.run(
                    "rank",
                    () -> early.fill(places, lateRecords, count, 0),
                    () -> late.fill(places, 0, lateRecords, records.middle()));
            if (late.wasRefused()) {
                return false;
            }
            lateNumbers = early.adopt(late);
            late.release();
        } else {
            early.fill(places, 0, count, 0);
        }
        if (early.wasRefused()) {
            return false;
        }
        int[] ranks = early.ranks(order);
        early.release();
        renumber(lateRecords, count, ranks);
        renumber(
                0,
                lateRecords,
                Arrays.stream(lateNumbers).map(number -> ranks[number]).toArray());
        return true;
    }

    private void renumber(int from, int to, int[] newNumbers) {
        for (int place = from; place < to; place++) {
            long number = newNumbers[(int) (places[place] >>> Integer.SIZE)];
            places[place] = number << Integer.SIZE | Integer.toUnsignedLong(address(place));
        }
    }

    /** The next round of a looping driver may have a few more records. */
    private static int capacity(int count) {
        return count + count / 16;
    }

    private static long bytesFor(int count) {
        return (long) capacity(count) * Long.BYTES;
    }
}
