package dev.sengi.engine.shuffle;

import dev.sengi.engine.memory.Reservation;
import dev.sengi.engine.memory.Spares;
import java.io.IOException;
import java.util.Arrays;

/** Numbers the distinct stock keys of some held records from 1, in a hash table. For one thread at a time. */
final class KeyNumbers {
    private static final Spares<HashBuffer> SPARE_TABLES = new Spares<>();

    private final HeldRecords records;
    private final Reservation reservation;
    private final HashBuffer table;
    private final RecordBatch batch = new RecordBatch();
    private long heldBytes;
    private boolean refused;

    /** By number, the address of a record with that key. */
    private int[] examples = new int[2 * RecordBatch.MAX_RECORDS];

    private int end = 1;

    KeyNumbers(HeldRecords records, Reservation reservation) {
        this.records = records;
        this.reservation = reservation;
        HashBuffer spare = SPARE_TABLES.take(each -> each.peakBytes <= records.totalBytes());
        table = spare != null ? spare : new HashBuffer();
    }

    /** Whether the budget has refused, so that the numbers are of no use. */
    boolean wasRefused() {
        return refused;
    }

    /**
     * Fills places from {@code to} down to {@code from}, each with the number and then the address of the next record.
     *
     * @param first the address of the first record
     */
    void fill(long[] places, int from, int to, int first) throws IOException {
        int[] addresses = new int[RecordBatch.MAX_RECORDS];
        for (int place = to, address = first; place > from && !refused; batch.clear()) {
            address = records.addKeysTo(batch, address, addresses);
            int[] numbers = numberBatch(addresses, 0);
            for (int i = 0; i < batch.count; i++) {
                places[--place] = (long) numbers[i] << Integer.SIZE | Integer.toUnsignedLong(addresses[i]);
            }
        }
    }

    /** Takes in another's keys. Returns their numbers here, by their numbers there. */
    int[] adopt(KeyNumbers other) throws IOException {
        int[] translation = new int[other.end];
        for (int number = 1; number < other.end && !refused; batch.clear()) {
            int first = number;
            while (number < other.end && !batch.isFull()) {
                records.addKeyTo(batch, other.examples[number++]);
            }
            System.arraycopy(numberBatch(other.examples, first), 0, translation, first, batch.count);
        }
        return translation;
    }

    /** For each number, its key's place in the order of partitions and keys. */
    int[] ranks(StockKey order) {
        return table.ranksByNumber(order);
    }

    /** It will not be used again. */
    void release() {
        table.clear();
        table.peakBytes = Math.max(table.peakBytes, heldBytes);
        SPARE_TABLES.offer(table);
    }

    private int[] numberBatch(int[] addresses, int offset) {
        long missing = Math.max(0, table.bytesHeldWith(batch) - heldBytes);
        if (!reservation.tryGrow(missing)) {
            refused = true;
            return new int[batch.count];
        }
        heldBytes += missing;
        if (end + batch.count > examples.length) {
            examples = Arrays.copyOf(examples, 2 * examples.length);
        }
        int[] numbers = table.numberKeys(batch);
        for (int i = 0; i < batch.count; i++) {
            if (numbers[i] == end) {
                examples[end++] = addresses[offset + i];
            }
        }
        return numbers;
    }
}
