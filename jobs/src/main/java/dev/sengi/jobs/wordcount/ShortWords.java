package dev.sengi.jobs.wordcount;

import java.io.IOException;
import java.util.Arrays;

/**
 * Counts words of up to 12 bytes, in an open hash table whose slots hold the words themselves:
 *
 * <pre>
 *   head   bytes 0 to 7 of the word; zero in a free slot
 *   tail   bytes 8 to 11 in the high half, the count in the low half
 * </pre>
 *
 * Each byte is stored XOR a space. No word has a space, so zero can mark its end. The caller must flush before a count
 * can reach 2^32.
 */
final class ShortWords {
    static final int MAX_LENGTH = 12;
    static final int MAX_BATCH = 512;

    private static final long COUNT = 0xffffffffL;
    private static final int MIN_SLOTS = 8 * MAX_BATCH;
    private static final int SLOT_BYTES = 2 * Long.BYTES;
    private static final long[] HEAD_MASKS = new long[MAX_LENGTH + 1];
    private static final long[] TAIL_MASKS = new long[MAX_LENGTH + 1];

    static {
        for (int length = 1; length <= MAX_LENGTH; length++) {
            HEAD_MASKS[length] = length >= 8 ? -1 : (1L << 8 * length) - 1;
            TAIL_MASKS[length] = length <= 8 ? 0 : (1L << 8 * (length - 8)) - 1 << 32;
        }
    }

    private final Counts counts;
    private final long maxBytes;

    private long[] table = new long[2 * MIN_SLOTS];
    private int size;

    private final long[] heads = new long[MAX_BATCH];
    private final long[] tails = new long[MAX_BATCH];
    private final int[] homes = new int[MAX_BATCH];

    /** Keeps the compiler from dropping the loads that warm the cache. */
    @SuppressWarnings("UnusedVariable")
    private long touched;

    ShortWords(Counts counts, long maxBytes) {
        this.counts = counts;
        this.maxBytes = maxBytes;
    }

    /** Puts a word in the batch. Twelve bytes must be readable at {@code start}. */
    void stage(int index, byte[] text, int start, int length) {
        heads[index] = (Bytes.eightAt(text, start) ^ Bytes.SPACES) & HEAD_MASKS[length];
        tails[index] = (Bytes.eightAt(text, start + 4) ^ Bytes.SPACES) & TAIL_MASKS[length];
    }

    /** Counts the first {@code words} of the batch. */
    void countStaged(int words) throws IOException, InterruptedException {
        int slots = table.length / 2;
        if (size + words > slots / 8 * 5) {
            // The old table and the one of twice its size are both alive during the copy.
            if (3L * slots * SLOT_BYTES <= maxBytes) {
                grow();
            } else {
                flush();
            }
        }
        findHomes(words);
        touchHomes(words);
        probe(words);
    }

    private void findHomes(int words) {
        long[] slots = table;
        for (int i = 0; i < words; i++) {
            homes[i] = home(slots, heads[i], tails[i]);
        }
    }

    /**
     * This loop does nothing but load, so the processor has many of the batch's cache misses under way at once. It
     * reaches to the end of the next slot, which may lie on another cache line.
     */
    private void touchHomes(int words) {
        long[] slots = table;
        long sum = 0;
        for (int i = 0; i < words; i++) {
            sum += slots[homes[i]] + slots[(homes[i] + 3) & (slots.length - 1)];
        }
        touched = sum;
    }

    private void probe(int words) {
        long[] slots = table;
        for (int i = 0; i < words; i++) {
            int home = homes[i];
            long tail = slots[home + 1];
            if (((slots[home] ^ heads[i]) | ((tail & ~COUNT) ^ tails[i])) == 0) {
                slots[home + 1] = tail + 1;
            } else {
                countAwayFromHome(slots, home, heads[i], tails[i]);
            }
        }
    }

    private void countAwayFromHome(long[] slots, int home, long head, long tail) {
        int at = find(slots, home, head, tail);
        if (slots[at] == 0) {
            slots[at] = head;
            slots[at + 1] = tail + 1;
            size++;
            return;
        }
        long counted = ++slots[at + 1];
        if ((counted & COUNT) > (slots[home + 1] & COUNT)) {
            // The more frequent word takes the home slot. The other is still found: no free slot lies between.
            slots[at] = slots[home];
            slots[at + 1] = slots[home + 1];
            slots[home] = head;
            slots[home + 1] = counted;
        }
    }

    private static int home(long[] slots, long head, long tail) {
        long hash = Bytes.mix(head + (tail >>> 32) * 0xc2b2ae3d27d4eb4fL);
        return (int) (hash >>> Long.numberOfLeadingZeros(slots.length - 1)) & ~1;
    }

    /** The word's slot, or else the free one that it would take. */
    private static int find(long[] slots, int home, long head, long tail) {
        int at = home;
        while (slots[at] != 0 && (slots[at] != head || (slots[at + 1] & ~COUNT) != tail)) {
            at = (at + 2) & (slots.length - 1);
        }
        return at;
    }

    private void grow() {
        long[] larger = new long[2 * table.length];
        for (int from = 0; from < table.length; from += 2) {
            long head = table[from];
            if (head != 0) {
                long tail = table[from + 1] & ~COUNT;
                int to = find(larger, home(larger, head, tail), head, tail);
                larger[to] = head;
                larger[to + 1] = table[from + 1];
            }
        }
        table = larger;
    }

    void flush() throws IOException, InterruptedException {
        byte[] word = new byte[SLOT_BYTES];
        for (int at = 0; at < table.length; at += 2) {
            if (table[at] != 0) {
                emit(word, table[at], table[at + 1]);
            }
        }
        Arrays.fill(table, 0);
        size = 0;
    }

    private void emit(byte[] word, long head, long tail) throws IOException, InterruptedException {
        long rest = tail >>> 32;
        Bytes.putEight(word, 0, head ^ Bytes.SPACES);
        Bytes.putEight(word, Long.BYTES, rest ^ Bytes.SPACES);
        int length = 2 * Long.BYTES - Long.numberOfLeadingZeros(head) / 8 - Long.numberOfLeadingZeros(rest) / 8;
        counts.add(word, length, Bytes.isAscii(head | rest), tail & COUNT);
    }
}
