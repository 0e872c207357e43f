package dev.sengi.engine.shuffle;

import java.util.Arrays;

/**
 * Append-only space, addressed by ints. A piece never crosses pages, because a comparator needs each key in one array;
 * one that is larger than a page gets a page of its own. Pages are kept for the next use after {@link #clear}.
 */
final class Pages {
    private static final int PAGE_SHIFT = 17;

    /** Well under the size at which G1 treats an array as humongous. */
    static final int PAGE_BYTES = 1 << PAGE_SHIFT;

    private static final int CACHE_LINE_BYTES = 64;

    /** The processor follows a longer piece by itself. */
    private static final int MAX_FETCHED_BYTES = 256;

    private byte[][] pages = new byte[8][];
    private int current = -1;
    private int used = PAGE_BYTES;
    private long bytesInUse;

    /** The last piece stands for all. */
    private int usualLength;

    /** Only written, so that the compiler keeps the loads that fill the cache. */
    @SuppressWarnings("UnusedVariable")
    private int fetched;

    /** Returns the address of {@code length} new bytes. */
    int allocate(int length) {
        if (length >= PAGE_BYTES - used) {
            openPage(length);
        }
        int address = current << PAGE_SHIFT | used;
        used += length;
        usualLength = length;
        return address;
    }

    byte[] page(int address) {
        return pages[address >>> PAGE_SHIFT];
    }

    static int offset(int address) {
        return address & (PAGE_BYTES - 1);
    }

    /** Brings the pieces at some addresses into the cache together, so that their misses overlap. */
    void fetch(int[] addresses, int from, int to) {
        int reach = Math.min(usualLength, MAX_FETCHED_BYTES);
        int sum = 0;
        for (int i = from; i < to; i++) {
            byte[] page = page(addresses[i]);
            for (int line = 0; line < reach; line += CACHE_LINE_BYTES) {
                sum += page[offset(addresses[i] + line)];
            }
            sum += page[offset(addresses[i] + reach)];
        }
        fetched = sum;
    }

    long bytesInUse() {
        return bytesInUse;
    }

    void clear() {
        for (int i = 0; i <= current; i++) {
            if (pages[i].length > PAGE_BYTES) {
                pages[i] = null;
            }
        }
        current = -1;
        used = PAGE_BYTES;
        bytesInUse = 0;
    }

    private void openPage(int length) {
        if (++current == pages.length) {
            pages = Arrays.copyOf(pages, 2 * current);
        }
        if (pages[current] == null || length > PAGE_BYTES) {
            pages[current] = new byte[Math.max(length, PAGE_BYTES)];
        }
        bytesInUse += pages[current].length;
        used = 0;
    }
}
