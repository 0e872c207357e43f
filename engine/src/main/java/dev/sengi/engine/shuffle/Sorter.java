package dev.sengi.engine.shuffle;

import java.util.Arrays;

/**
 * Sorts items, which are ints that mean something to the caller, by partition and then by key, stably. Stock keys get
 * a most-significant-digit radix sort of their prefixes, which looks at a key again only when prefixes tie.
 */
final class Sorter {
    /** Item and prefix, a spare of each, and the partition; an eighth more is allocated. */
    static final int BYTES_PER_ITEM = 32;

    private static final int INSERTION_SORT_LIMIT = 24;
    private static final int MAX_DIGIT_BITS = 14;

    /** Gives an item's {@link StockKey#prefix}. */
    interface Prefixes {
        long of(int item, int depth);

        /** Brings these items' keys into the cache together. May overwrite the array. */
        void fetch(int[] items, int count);
    }

    private int[] items = new int[0];
    private int[] spareItems = items;
    private int[] partitions = items;
    private long[] prefixes = new long[0];
    private long[] sparePrefixes = prefixes;
    private int count;
    private int lastPartition;
    private int[] partitionEnds = new int[0];
    private int[] bucketEnds = new int[0];

    /** Ranges still to sort, as from, to and depth. Not recursion, because keys may share megabytes. */
    private int[] pending = new int[3 * 64];

    private int pendingEnd;

    /** Items whose next prefixes are read together, and where they stand. */
    private final int[] tiedItems = new int[RecordBuffer.FETCH_AHEAD];

    private final int[] tiedPlaces = new int[RecordBuffer.FETCH_AHEAD];

    void begin(int size) {
        if (items.length < size) {
            int capacity = size + size / 8;
            items = new int[capacity];
            spareItems = new int[capacity];
            partitions = new int[capacity];
            prefixes = new long[capacity];
            sparePrefixes = new long[capacity];
        }
        count = 0;
        lastPartition = 0;
    }

    void add(int item, int partition, long prefix) {
        items[count] = item;
        partitions[count] = partition;
        prefixes[count++] = prefix;
        lastPartition = Math.max(lastPartition, partition);
    }

    /** Returns the items in order, in an array that may be longer and is valid until the next {@link #begin}. */
    int[] sort(StockKey order, Prefixes keys) {
        int from = 0;
        partitionEnds = groupByPartition();
        for (int to : partitionEnds) {
            push(from, to, 0);
            while (pendingEnd > 0) {
                pendingEnd -= 3;
                sortRange(pending[pendingEnd], pending[pendingEnd + 1], pending[pendingEnd + 2], order, keys);
            }
            from = to;
        }
        return items;
    }

    /** After a sort: where each partition's items end. */
    int[] partitionEnds() {
        return partitionEnds;
    }

    /** Returns where each partition ends. */
    private int[] groupByPartition() {
        if (lastPartition == 0) {
            return new int[] {count};
        }
        int[] ends = new int[lastPartition + 1];
        for (int i = 0; i < count; i++) {
            ends[partitions[i]]++;
        }
        countsToStarts(ends, ends.length, 0);
        for (int i = 0; i < count; i++) {
            int target = ends[partitions[i]]++;
            spareItems[target] = items[i];
            sparePrefixes[target] = prefixes[i];
        }
        copyBack(0, count);
        return ends;
    }

    private void sortRange(int from, int to, int depth, StockKey order, Prefixes keys) {
        long differing = to - from <= INSERTION_SORT_LIMIT ? 0 : differingBits(from, to);
        if (differing == 0) {
            insertionSort(from, to);
            deepenTies(from, to, depth, order, keys);
            return;
        }
        int bits = Math.min(MAX_DIGIT_BITS, 31 - Integer.numberOfLeadingZeros(to - from));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(differing) - bits);
        distribute(from, to, shift, 1 << bits);
        // One insertion sort finishes a stretch of small buckets, as no item leaves its bucket.
        int stretch = from;
        int start = from;
        for (int bucket = 0; bucket < 1 << bits; bucket++) {
            int end = bucketEnds[bucket];
            if (end - start > INSERTION_SORT_LIMIT) {
                insertionSort(stretch, start);
                deepenTies(stretch, start, depth, order, keys);
                push(start, end, depth);
                stretch = end;
            }
            start = end;
        }
        insertionSort(stretch, to);
        deepenTies(stretch, to, depth, order, keys);
    }

    private long differingBits(int from, int to) {
        long first = prefixes[from];
        long differing = 0;
        for (int i = from; i < to; i++) {
            differing |= prefixes[i] ^ first;
        }
        return differing;
    }

    private void distribute(int from, int to, int shift, int buckets) {
        if (bucketEnds.length < buckets) {
            bucketEnds = new int[buckets];
        }
        int[] ends = bucketEnds;
        Arrays.fill(ends, 0, buckets, 0);
        for (int i = from; i < to; i++) {
            ends[(int) (prefixes[i] >>> shift) & (buckets - 1)]++;
        }
        countsToStarts(ends, buckets, from);
        for (int i = from; i < to; i++) {
            int target = ends[(int) (prefixes[i] >>> shift) & (buckets - 1)]++;
            spareItems[target] = items[i];
            sparePrefixes[target] = prefixes[i];
        }
        copyBack(from, to);
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long prefix = prefixes[i];
            int item = items[i];
            int place = i;
            for (; place > from && prefixes[place - 1] + Long.MIN_VALUE > prefix + Long.MIN_VALUE; place--) {
                prefixes[place] = prefixes[place - 1];
                items[place] = items[place - 1];
            }
            prefixes[place] = prefix;
            items[place] = item;
        }
    }

    /** In a sorted range, gives each stretch of equal prefixes its next ones, to be sorted in turn. */
    private void deepenTies(int from, int to, int depth, StockKey order, Prefixes keys) {
        int firstTie = pendingEnd;
        for (int start = from, end; start < to - 1; start = end) {
            long prefix = prefixes[start];
            end = start + 1;
            while (end < to && prefixes[end] == prefix) {
                end++;
            }
            if (end - start > 1 && !order.endsKey(prefix)) {
                push(start, end, depth + 1);
            }
        }
        int waiting = 0;
        for (int tie = firstTie; tie < pendingEnd; tie += 3) {
            for (int i = pending[tie]; i < pending[tie + 1]; i++) {
                tiedPlaces[waiting] = i;
                tiedItems[waiting++] = items[i];
                if (waiting == tiedPlaces.length) {
                    readPrefixes(waiting, depth + 1, keys);
                    waiting = 0;
                }
            }
        }
        readPrefixes(waiting, depth + 1, keys);
    }

    private void readPrefixes(int waiting, int depth, Prefixes keys) {
        keys.fetch(tiedItems, waiting);
        for (int n = 0; n < waiting; n++) {
            prefixes[tiedPlaces[n]] = keys.of(items[tiedPlaces[n]], depth);
        }
    }

    private void push(int from, int to, int depth) {
        if (pendingEnd == pending.length) {
            pending = Arrays.copyOf(pending, 2 * pendingEnd);
        }
        pending[pendingEnd++] = from;
        pending[pendingEnd++] = to;
        pending[pendingEnd++] = depth;
    }

    private void copyBack(int from, int to) {
        System.arraycopy(spareItems, from, items, from, to - from);
        System.arraycopy(sparePrefixes, from, prefixes, from, to - from);
    }

    private static void countsToStarts(int[] counts, int buckets, int first) {
        int start = first;
        for (int bucket = 0; bucket < buckets; bucket++) {
            int size = counts[bucket];
            counts[bucket] = start;
            start += size;
        }
    }
}
