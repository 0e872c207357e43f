package dev.sengi.engine.shuffle;

import java.io.IOException;
import java.util.Arrays;

/**
 * Takes records from the order of their key bytes to a job's own order, stably. Records with the same bytes move
 * together, so only distinct keys are loaded and compared. It serves one map, with one set of slots throughout.
 */
final class ComparisonSort {
    /** Records are numbered by arrival. */
    interface Records {
        boolean haveSameKeyBytes(int a, int b);

        void loadKey(int record, KeySlots keys, int slot) throws IOException;
    }

    final KeyOrder order;
    final int capacity;
    private final KeySlots keys;

    /** Where the records of each slot's key start. */
    private final int[] starts;

    private final int[] slots;
    private final int[] spare;

    ComparisonSort(KeyOrder order, int capacity) {
        this.order = order;
        this.capacity = capacity;
        keys = order.newSlots(capacity);
        starts = new int[capacity + 1];
        slots = new int[capacity];
        spare = new int[capacity];
    }

    void sort(int[] sorted, int[] partitionEnds, Records records) throws IOException {
        int from = 0;
        for (int to : partitionEnds) {
            sort(sorted, from, to, records);
            from = to;
        }
        keys.rest();
    }

    private void sort(int[] sorted, int from, int to, Records records) throws IOException {
        int distinct = 0;
        for (int i = from; i < to; i++) {
            if (i == from || !records.haveSameKeyBytes(sorted[i - 1], sorted[i])) {
                records.loadKey(sorted[i], keys, distinct);
                starts[distinct] = i;
                slots[distinct] = distinct++;
            }
        }
        starts[distinct] = to;
        MergeSort sort = new MergeSort(slots, spare, keys);
        sort.sort(0, distinct);

        int end = 0;
        int equalFrom = 0;
        for (int i = 0; i < distinct; i++) {
            int length = starts[slots[i] + 1] - starts[slots[i]];
            System.arraycopy(sorted, starts[slots[i]], spare, end, length);
            end += length;
            // Different bytes can be one key, whose records must then be back in order of arrival.
            if (sort.sawEqualKeys() && (i + 1 == distinct || keys.compare(slots[i], slots[i + 1]) != 0)) {
                Arrays.sort(spare, equalFrom, end);
                equalFrom = end;
            }
        }
        System.arraycopy(spare, 0, sorted, from, end);
    }
}
