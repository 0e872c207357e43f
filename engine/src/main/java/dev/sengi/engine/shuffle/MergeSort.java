package dev.sengi.engine.shuffle;

/**
 * Sorts slots by key. It needs few comparisons where the slots are nearly in order.
 * Unlike the JDK's sort it accepts a comparator that breaks its contract, as Hadoop does: many jobs have a
 * {@code compareTo} that never returns 0.
 */
final class MergeSort {
    /** Below this, looking for the part of a merge that is already in place costs more than it saves. */
    private static final int MIN_TRIMMED_MERGE = 32;

    private final int[] slots;
    private final int[] spare;
    private final KeySlots keys;
    private boolean sawEqualKeys;

    MergeSort(int[] slots, int[] spare, KeySlots keys) {
        this.slots = slots;
        this.spare = spare;
        this.keys = keys;
    }

    /** No sort can put two equal keys side by side without comparing some equal pair. */
    boolean sawEqualKeys() {
        return sawEqualKeys;
    }

    /** Depth first, so that small ranges are done while they are in cache. */
    void sort(int from, int to) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        sort(from, middle);
        sort(middle, to);
        if (precedes(slots[middle], slots[middle - 1])) {
            merge(to - from < MIN_TRIMMED_MERGE ? from : firstAfter(slots[middle], from, middle - 1), middle, to);
        }
    }

    private int firstAfter(int slot, int from, int to) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (precedes(slot, slots[middle])) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** What remains of the right half when the left runs out is in place already. */
    private void merge(int from, int middle, int to) {
        System.arraycopy(slots, from, spare, from, middle - from);
        int left = from;
        int right = middle;
        int next = from;
        while (left < middle && right < to) {
            slots[next++] = to - from == 2 || precedes(slots[right], spare[left]) ? slots[right++] : spare[left++];
        }
        System.arraycopy(spare, left, slots, next, middle - left);
    }

    private boolean precedes(int a, int b) {
        int order = keys.compare(a, b);
        sawEqualKeys |= order == 0;
        return order < 0;
    }
}
