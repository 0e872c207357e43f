package dev.sengi.engine.shuffle;

/**
 * A stable sort of slots. Unlike the JDK's it accepts a comparator that breaks its contract, as Hadoop does: many jobs
 * have a {@code compareTo} that never returns 0.
 */
final class MergeSort {
    private MergeSort() {}

    static void sort(int[] slots, int[] spare, int from, int to, KeySlots keys) {
        System.arraycopy(slots, from, spare, from, to - from);
        sortInto(slots, spare, from, to, keys);
    }

    /** Both arrays start with the same range. Depth first, so that small ranges are done while they are in cache. */
    private static void sortInto(int[] target, int[] source, int from, int to, KeySlots keys) {
        if (to - from > 1) {
            int middle = (from + to) >>> 1;
            sortInto(source, target, from, middle, keys);
            sortInto(source, target, middle, to, keys);
            merge(target, source, from, middle, to, keys);
        }
    }

    private static void merge(int[] target, int[] source, int from, int middle, int to, KeySlots keys) {
        int left = from;
        int right = middle;
        int next = from;
        boolean inOrder = to - from > 16 && keys.compare(source[middle], source[middle - 1]) >= 0;
        while (!inOrder && left < middle && right < to) {
            target[next++] = keys.compare(source[right], source[left]) < 0 ? source[right++] : source[left++];
        }
        while (left < middle) {
            target[next++] = source[left++];
        }
        while (right < to) {
            target[next++] = source[right++];
        }
    }
}
