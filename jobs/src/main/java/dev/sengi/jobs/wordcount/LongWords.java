package dev.sengi.jobs.wordcount;

import java.io.IOException;
import java.util.Arrays;

/**
 * Counts the words that are too long for {@link ShortWords}. A slot of the open hash table holds 32 bits of the word's
 * hash above the index of its entry, or zero. An entry is the count, the length, and the word's bytes, eight to a long.
 */
final class LongWords {
    private static final int HEADER = 2;
    private static final int MIN_LONGS = 1 << 12;
    /** Longer words seldom repeat, and are passed on as they come. */
    private static final int MAX_LENGTH = 1 << 10;

    private final Counts counts;
    private final long maxBytes;

    private long[] slots = new long[MIN_LONGS];
    private int size;
    private long[] entries = new long[MIN_LONGS];
    private int used = 1;

    private final long[] hashes = new long[ShortWords.MAX_BATCH];
    private final int[] starts = new int[ShortWords.MAX_BATCH];
    private final int[] lengths = new int[ShortWords.MAX_BATCH];
    private int staged;

    /** Keeps the compiler from dropping the loads that warm the cache. */
    @SuppressWarnings("UnusedVariable")
    private long touched;

    LongWords(Counts counts, long maxBytes) {
        this.counts = counts;
        this.maxBytes = maxBytes;
    }

    void stage(int start, int length) {
        starts[staged] = start;
        lengths[staged++] = length;
    }

    void countStaged(byte[] text) throws IOException, InterruptedException {
        for (int i = 0; i < staged; i++) {
            hashes[i] = hash(text, starts[i], Math.min(lengths[i], MAX_LENGTH));
        }
        touchHomes();
        for (int i = 0; i < staged; i++) {
            if (lengths[i] > MAX_LENGTH) {
                counts.add(Arrays.copyOfRange(text, starts[i], starts[i] + lengths[i]), lengths[i], false, 1);
            } else {
                count(text, starts[i], lengths[i], hashes[i]);
            }
        }
        staged = 0;
    }

    /** Overlaps the batch's cache misses, on the slots and on the entries that they point to. */
    private void touchHomes() {
        long sum = 0;
        for (int i = 0; i < staged; i++) {
            sum += entries[(int) slots[home(slots, hashes[i])]];
        }
        touched = sum;
    }

    private void count(byte[] text, int start, int length, long hash) throws IOException, InterruptedException {
        for (int at = home(slots, hash); slots[at] != 0; at = (at + 1) & (slots.length - 1)) {
            int entry = (int) slots[at];
            if (slots[at] - entry == hash && holds(entry, text, start, length)) {
                entries[entry]++;
                return;
            }
        }
        int longs = HEADER + (length + 7) / 8;
        makeRoom(longs);
        insert(slots, hash | used);
        size++;
        entries[used] = 1;
        entries[used + 1] = length;
        for (int offset = 0; offset < length; offset += Long.BYTES) {
            entries[used + HEADER + offset / 8] = part(text, start, length, offset);
        }
        used += longs;
    }

    private boolean holds(int entry, byte[] text, int start, int length) {
        boolean same = entries[entry + 1] == length;
        for (int offset = 0; same && offset < length; offset += Long.BYTES) {
            same = entries[entry + HEADER + offset / 8] == part(text, start, length, offset);
        }
        return same;
    }

    /** Eight bytes of the word. Its last part is its last eight bytes, which may overlap the part before. */
    private static long part(byte[] text, int start, int length, int offset) {
        return Bytes.eightAt(text, start + Math.min(offset, length - Long.BYTES));
    }

    /** The low half is zero. */
    private static long hash(byte[] text, int start, int length) {
        long hash = length;
        for (int offset = 0; offset < length; offset += Long.BYTES) {
            hash = Bytes.mix(hash ^ part(text, start, length, offset));
        }
        return hash >>> 32 << 32;
    }

    private static int home(long[] table, long hash) {
        return (int) (hash >>> Long.numberOfLeadingZeros(table.length - 1));
    }

    private static void insert(long[] table, long slot) {
        int at = home(table, slot);
        while (table[at] != 0) {
            at = (at + 1) & (table.length - 1);
        }
        table[at] = slot;
    }

    private void makeRoom(int longs) throws IOException, InterruptedException {
        if (used + longs > entries.length) {
            if (mayDouble(entries)) {
                entries = Arrays.copyOf(entries, 2 * entries.length);
            } else {
                flush();
            }
        }
        if (size >= slots.length / 2) {
            if (mayDouble(slots)) {
                doubleSlots();
            } else {
                flush();
            }
        }
    }

    private boolean mayDouble(long[] array) {
        return (2L * array.length + slots.length + entries.length) * Long.BYTES <= maxBytes;
    }

    private void doubleSlots() {
        long[] larger = new long[2 * slots.length];
        for (long slot : slots) {
            if (slot != 0) {
                insert(larger, slot);
            }
        }
        slots = larger;
    }

    void flush() throws IOException, InterruptedException {
        byte[] word = new byte[MAX_LENGTH];
        for (int at = 1; at < used; ) {
            long count = entries[at++];
            int length = (int) entries[at++];
            long seen = 0;
            for (int offset = 0; offset < length; offset += Long.BYTES) {
                seen |= entries[at];
                Bytes.putEight(word, Math.min(offset, length - Long.BYTES), entries[at++]);
            }
            counts.add(word, length, Bytes.isAscii(seen), count);
        }
        Arrays.fill(slots, 0);
        size = 0;
        used = 1;
    }
}
