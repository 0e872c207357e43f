package dev.sengi.engine.shuffle;

import dev.sengi.engine.memory.Reservation;
import dev.sengi.engine.memory.Spares;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Stock keys, which compare by their rank among the map's distinct keys. Those answers are their comparator's. */
final class RankedLineup extends Lineup {
    private static final Spares<long[]> SPARE_PLACES = new Spares<>();
    private static final Spares<HashBuffer> SPARE_TABLES = new Spares<>();

    /** A rank, and then an address. */
    private final long[] places;

    private final int count;

    private RankedLineup(int count) {
        this.count = count;
        long[] spare = SPARE_PLACES.take(each -> each.length >= count && each.length <= capacity(count));
        places = spare != null ? spare : new long[capacity(count)];
    }

    /** Null if the budget refuses. */
    static @Nullable RankedLineup tryRank(HeldRecords records, StockKey order, Reservation reservation)
            throws IOException {
        long heldBefore = reservation.heldBytes();
        if (!reservation.tryGrow(bytesFor(records.count))) {
            return null;
        }
        RankedLineup lineup = new RankedLineup(records.count);
        boolean ranked = lineup.tryFill(records, order, reservation);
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

    /** Gives each record its key's number in a hash table, and then that key's rank. */
    private boolean tryFill(HeldRecords records, StockKey order, Reservation reservation) throws IOException {
        HashBuffer spare = SPARE_TABLES.take(each -> each.peakBytes <= 2 * bytesFor(count));
        HashBuffer table = spare != null ? spare : new HashBuffer();
        RecordBatch batch = new RecordBatch();
        long tableBytes = 0;
        for (int place = count, address = 0; place > 0; batch.clear()) {
            for (; place > 0 && !batch.isFull(); address = records.next(address)) {
                records.addKeyTo(batch, address);
                places[--place] = Integer.toUnsignedLong(address);
            }
            long missing = Math.max(0, table.bytesHeldWith(batch) - tableBytes);
            if (!reservation.tryGrow(missing)) {
                return false;
            }
            tableBytes += missing;
            int[] numbers = table.numberKeys(batch);
            for (int i = 0; i < batch.count; i++) {
                places[place + batch.count - 1 - i] |= (long) numbers[i] << Integer.SIZE;
            }
        }
        int[] ranks = table.ranksByNumber(order);
        for (int place = 0; place < count; place++) {
            long rank = ranks[(int) (places[place] >>> Integer.SIZE)];
            places[place] = rank << Integer.SIZE | Integer.toUnsignedLong(address(place));
        }
        table.clear();
        table.peakBytes = tableBytes;
        SPARE_TABLES.offer(table);
        return true;
    }

    /** The next round of a looping driver may have a few more records. */
    private static int capacity(int count) {
        return count + count / 16;
    }

    private static long bytesFor(int count) {
        return (long) capacity(count) * Long.BYTES;
    }
}
