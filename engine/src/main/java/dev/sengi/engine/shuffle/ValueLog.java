package dev.sengi.engine.shuffle;

import java.util.Arrays;

/** The values of a {@link HashBuffer}, in order of arrival. Each is an int for its length, then its bytes. */
final class ValueLog {
    /** An entry number and an address, with room to double, and the address again once arranged. */
    private static final int INDEX_BYTES_PER_VALUE = 5 * Integer.BYTES;

    private final Pages pages = new Pages();
    private int[] entries = new int[64];
    private int[] addresses = new int[64];
    private int count;

    /** The addresses in the order in which they are moved out, and where those of the n-th entry end. */
    private int[] arranged = new int[0];

    private int[] ends = new int[0];
    private int[] placesByEntry = new int[0];
    private int moved;

    int count() {
        return count;
    }

    long pageBytes() {
        return pages.bytesInUse();
    }

    long bytesNeeded() {
        return pages.bytesInUse() + (long) count * INDEX_BYTES_PER_VALUE;
    }

    void add(int entry, byte[] bytes, int start, int length) {
        if (count == entries.length) {
            entries = Arrays.copyOf(entries, 2 * count);
            addresses = Arrays.copyOf(addresses, 2 * count);
        }
        int address = pages.allocate(Integer.BYTES + length);
        byte[] page = pages.page(address);
        Bytes.putInt(page, Pages.offset(address), length);
        System.arraycopy(bytes, start, page, Pages.offset(address) + Integer.BYTES, length);
        entries[count] = entry;
        addresses[count++] = address;
    }

    /** A counting sort of the values into the order of their entries, which are numbered from 1. */
    void arrange(int[] sortedEntries, int entryCount) {
        if (count == 0) {
            return;
        }
        if (arranged.length < count) {
            arranged = new int[count + count / 8];
        }
        if (ends.length <= entryCount) {
            ends = new int[entryCount + entryCount / 8 + 1];
            placesByEntry = new int[ends.length];
        }
        Arrays.fill(placesByEntry, 0, entryCount + 1, 0);
        for (int i = 0; i < count; i++) {
            placesByEntry[entries[i]]++;
        }
        for (int n = 0, place = 0; n < entryCount; n++) {
            ends[n] = place + placesByEntry[sortedEntries[n]];
            placesByEntry[sortedEntries[n]] = place;
            place = ends[n];
        }
        for (int i = 0; i < count; i++) {
            arranged[placesByEntry[entries[i]]++] = addresses[i];
        }
    }

    /** Appends the values of the n-th entry. Returns false if the block filled first. */
    boolean moveTo(Block block, int n, byte[] key, int keyOffset, int keyLength) {
        for (int first = moved; moved < ends[n] && !block.isFull(); moved++) {
            if (moved % RecordBuffer.FETCH_AHEAD == 0) {
                pages.fetch(arranged, moved + 1, Math.min(count, moved + 1 + RecordBuffer.FETCH_AHEAD));
            }
            byte[] page = pages.page(arranged[moved]);
            int offset = Pages.offset(arranged[moved]);
            if (moved == first) {
                block.append(key, keyOffset, keyLength, page, offset + Integer.BYTES, Bytes.getInt(page, offset), 1);
            } else {
                block.appendValue(page, offset + Integer.BYTES, Bytes.getInt(page, offset));
            }
        }
        return moved == ends[n];
    }

    void clear() {
        pages.clear();
        count = 0;
        moved = 0;
    }
}
