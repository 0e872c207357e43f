package dev.sengi.jobs.matrix.job;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers the rows or columns that a band uses from 0, in order, so that its tables follow its entries and not its shape. */
final class Slots {
    private final int first;
    private final int count;

    /** Null when the range is small enough for every index in it to have a slot. */
    private final int @Nullable [] used;

    /** Of the first {@code length} indexes, which lie in the range of that start and size. */
    Slots(int[] indexes, int length, int start, int size) {
        first = start;
        if (size <= length) {
            count = size;
            used = null;
            return;
        }
        int[] sorted = Arrays.copyOf(indexes, length);
        Arrays.sort(sorted);
        int distinct = 0;
        for (int index : sorted) {
            if (distinct == 0 || index != sorted[distinct - 1]) {
                sorted[distinct++] = index;
            }
        }
        count = distinct;
        used = sorted;
    }

    int count() {
        return count;
    }

    /** Negative for an index that has none. */
    int slot(int index) {
        return used == null ? index - first : Arrays.binarySearch(used, 0, count, index);
    }

    int index(int slot) {
        return used == null ? first + slot : used[slot];
    }
}
