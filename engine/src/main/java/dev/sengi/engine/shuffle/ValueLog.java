package dev.sengi.engine.shuffle;

import java.util.Arrays;

/** The values of a {@link HashBuffer}, in order of arrival. Each is an int for its length, then its bytes. */
final class ValueLog {
    /** An entry number and an address, with room to double, and the address again once grouped. */
    private static final int INDEX_BYTES_PER_VALUE = 5 * Integer.BYTES;

    private final Pages pages = new Pages();
    private int[] entries = new int[64];
    private int[] addresses = new int[64];
    private int count;

    private int[] grouped = new int[0];
    private int resumeAt = -1;

    /** Entry {@code e} has its addresses in {@link #grouped} from {@code groupEnds[e - 1]} to {@code groupEnds[e]}. */
    private int[] groupEnds = new int[0];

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

    /** A counting sort, so that each entry's values can be read together. Entries run from 1 to before {@code end}. */
    void groupByEntry(int end) {
        if (count == 0) {
            return;
        }
        if (grouped.length < count) {
            grouped = new int[count + count / 8];
        }
        groupEnds = new int[end + 1];
        for (int i = 0; i < count; i++) {
            groupEnds[entries[i] + 1]++;
        }
        for (int entry = 1; entry <= end; entry++) {
            groupEnds[entry] += groupEnds[entry - 1];
        }
        for (int i = 0; i < count; i++) {
            grouped[groupEnds[entries[i]]++] = addresses[i];
        }
    }

    /** Returns false if the block filled first; the next call must then be for the same entry. */
    boolean moveTo(Block block, int entry, byte[] key, int keyOffset, int keyLength) {
        for (int i = resumeAt >= 0 ? resumeAt : groupEnds[entry - 1]; i < groupEnds[entry]; i++) {
            if (block.isFull()) {
                resumeAt = i;
                return false;
            }
            byte[] page = pages.page(grouped[i]);
            int offset = Pages.offset(grouped[i]);
            block.append(key, keyOffset, keyLength, page, offset + Integer.BYTES, Bytes.getInt(page, offset), 1);
        }
        resumeAt = -1;
        return true;
    }

    void clear() {
        pages.clear();
        count = 0;
    }
}
