package dev.sengi.engine.shuffle;

import java.io.IOException;
import java.util.Arrays;

/**
 * Groups records by partition and key bytes as they arrive, and sorts only the distinct keys. For {@link StockKey}s
 * alone, where equal bytes are equal keys.
 *
 * <p>An open-addressed index points into entries that lie in order of arrival, so frequent keys share cache lines. An
 * entry is four longs:
 *
 * <pre>
 *   HEAD, TAIL  a key of up to 16 bytes, padded with zeros; or a longer key's hash, and its address and length
 *   VALUE       the key's first value, if it has up to 8 bytes
 *   STATE       partition (22 bits), key length or LONG_KEY (5), LOGGING (1), value length (4), repeats (32)
 * </pre>
 *
 * While a key's values all equal its first, they are only counted. From the first that differs, they go to the log.
 */
final class HashBuffer implements RecordBuffer {
    private static final int HEAD = 0;
    private static final int TAIL = 1;
    private static final int VALUE = 2;
    private static final int STATE = 3;
    private static final int ENTRY_LONGS = 4;

    private static final int VALUE_LENGTH_SHIFT = 32;
    private static final long LOGGING = 1L << 36;
    private static final int KEY_LENGTH_SHIFT = 37;
    private static final int PARTITION_SHIFT = 42;
    private static final int INLINE_KEY_BYTES = 16;
    private static final int LONG_KEY = 31;

    /** Keeps each count of repeats within an int. */
    private static final int MAX_RECORDS = 1 << 30;

    private static final int INDEX_SLOTS_PER_ENTRY = 2;
    private static final int FETCH_AHEAD = 64;
    private static final long MIX_A = 0x9E3779B97F4A7C15L;
    private static final long MIX_B = 0xD6E8FEB86659FD93L;

    private final Pages longKeys = new Pages();
    private final ValueLog log = new ValueLog();
    private final Sorter sorter = new Sorter();

    /** Entry 0 is unused, so that 0 marks a free slot of the index. */
    private long[] entries = new long[2 * RecordBatch.MAX_RECORDS * ENTRY_LONGS];

    private int[] index = new int[2 * RecordBatch.MAX_RECORDS * INDEX_SLOTS_PER_ENTRY];
    private int end = 1;
    private int records;

    private final long[] batchWords = new long[2 * RecordBatch.MAX_RECORDS];
    private final int[] batchSlots = new int[RecordBatch.MAX_RECORDS];

    /** An entry's inline key and value as bytes again, with room to read a word past each. */
    private final byte[] unpacked = new byte[INLINE_KEY_BYTES + 2 * Long.BYTES];

    /** Only written, so that the compiler keeps the loads that fill the cache. */
    @SuppressWarnings("UnusedVariable")
    private long fetched;

    @Override
    public long bytesNeededWith(RecordBatch batch) {
        if (records > MAX_RECORDS) {
            return Long.MAX_VALUE;
        }
        long capacity = entries.length / ENTRY_LONGS * (mustGrowFor(batch) ? 2L : 1L);
        return capacity * (ENTRY_LONGS * Long.BYTES + INDEX_SLOTS_PER_ENTRY * Integer.BYTES)
                + (long) (end + batch.count) * (Sorter.BYTES_PER_ITEM + Integer.BYTES)
                + longKeys.bytesInUse()
                + log.bytesNeeded()
                + batch.recordBytes();
    }

    @Override
    public void add(RecordBatch batch) {
        if (mustGrowFor(batch)) {
            grow();
        }
        hash(batch);
        fetchHomeEntries(batch.count);
        insert(batch);
        records += batch.count;
    }

    private void hash(RecordBatch batch) {
        byte[] bytes = batch.bytes;
        int[] edges = batch.edges;
        int shift = indexShift();
        for (int i = 0; i < batch.count; i++) {
            int start = edges[2 * i];
            int length = edges[2 * i + 1] - start;
            long head;
            long tail = 0;
            if (length <= INLINE_KEY_BYTES) {
                // Branch-free min(length, 8): which side a word falls on cannot be predicted.
                int over = length - Long.BYTES;
                int headLength = Long.BYTES + (over & over >> 31);
                head = Bytes.word(bytes, start) & Bytes.mask(headLength);
                tail = Bytes.word(bytes, start + Long.BYTES) & Bytes.mask(length - headLength);
            } else {
                head = hashOfLongKey(bytes, start, length);
            }
            batchWords[2 * i] = head;
            batchWords[2 * i + 1] = tail;
            batchSlots[i] = (int) (mix(head, tail, batch.partitions[i]) >>> shift);
        }
    }

    /** These loads do not depend on one another, so their cache misses overlap; those of {@link #insert} would not. */
    private void fetchHomeEntries(int count) {
        long[] table = entries;
        long sum = 0;
        for (int i = 0; i < count; i++) {
            int at = index[batchSlots[i]] * ENTRY_LONGS;
            sum += table[at + HEAD] + table[at + STATE];
        }
        fetched = sum;
    }

    private void insert(RecordBatch batch) {
        byte[] bytes = batch.bytes;
        int[] edges = batch.edges;
        long[] table = entries;
        int[] slots = index;
        for (int i = 0; i < batch.count; i++) {
            int keyStart = edges[2 * i];
            int valueStart = edges[2 * i + 1];
            int keyLength = valueStart - keyStart;
            int valueLength = edges[2 * i + 2] - valueStart;
            boolean inline = keyLength <= INLINE_KEY_BYTES;
            long identity = (long) batch.partitions[i] << PARTITION_SHIFT
                    | (long) (inline ? keyLength : LONG_KEY) << KEY_LENGTH_SHIFT;
            long head = batchWords[2 * i];
            long tail = batchWords[2 * i + 1];
            long value = Bytes.word(bytes, valueStart) & Bytes.mask(Math.min(valueLength, Long.BYTES));
            long fresh = identity | (valueLength <= Long.BYTES ? (long) valueLength << VALUE_LENGTH_SHIFT : LOGGING);

            int slot = batchSlots[i];
            int at;
            while (true) {
                at = slots[slot] * ENTRY_LONGS;
                if (at == 0) {
                    slots[slot] = end;
                    at = end++ * ENTRY_LONGS;
                    table[at + HEAD] = head;
                    table[at + TAIL] = inline ? tail : storeLongKey(bytes, keyStart, keyLength);
                    table[at + VALUE] = value;
                    table[at + STATE] = fresh;
                    break;
                }
                if (table[at + HEAD] == head
                        && (table[at + STATE] ^ identity) >>> KEY_LENGTH_SHIFT == 0
                        && (inline ? table[at + TAIL] == tail : isLongKey(at, bytes, keyStart, keyLength))) {
                    break;
                }
                slot = (slot + 1) & (slots.length - 1);
            }

            long state = table[at + STATE];
            if ((state ^ fresh) >>> VALUE_LENGTH_SHIFT == 0
                    && valueLength <= Long.BYTES
                    && table[at + VALUE] == value) {
                table[at + STATE] = state + 1;
            } else {
                table[at + STATE] = state | LOGGING;
                log.add(at / ENTRY_LONGS, bytes, valueStart, valueLength);
            }
        }
    }

    @Override
    public void drainTo(RunWriter run, KeyOrder order) throws IOException {
        StockKey stock = (StockKey) order;
        Sorter.Prefixes prefixes = (entry, depth) -> {
            int at = entry * ENTRY_LONGS;
            return stock.prefix(keyArray(at), keyOffset(at), keyLength(at), depth);
        };
        int count = end - 1;
        sorter.begin(count);
        for (int entry = 1; entry < end; entry++) {
            sorter.add(entry, partition(entry * ENTRY_LONGS), prefixes.of(entry, 0));
        }
        int[] sorted = sorter.sort(stock, prefixes);
        log.groupByEntry(end);
        for (int from = 0; from < count; from += FETCH_AHEAD) {
            write(sorted, from, Math.min(count, from + FETCH_AHEAD), run);
        }
        Arrays.fill(index, 0);
        longKeys.clear();
        log.clear();
        end = 1;
        records = 0;
    }

    private void write(int[] sorted, int from, int to, RunWriter run) throws IOException {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += entries[sorted[i] * ENTRY_LONGS + HEAD] + entries[sorted[i] * ENTRY_LONGS + STATE];
        }
        fetched = sum;
        for (int i = from; i < to; i++) {
            int at = sorted[i] * ENTRY_LONGS;
            long state = entries[at + STATE];
            byte[] key = keyArray(at);
            int repeats = (int) state;
            if (repeats > 0) {
                int valueLength = (int) (state >>> VALUE_LENGTH_SHIFT) & 0xf;
                Bytes.putWord(unpacked, INLINE_KEY_BYTES, entries[at + VALUE]);
                run.blockFor(partition(at))
                        .append(key, keyOffset(at), keyLength(at), unpacked, INLINE_KEY_BYTES, valueLength, repeats);
            }
            if ((state & LOGGING) != 0) {
                log.write(sorted[i], run, partition(at), key, keyOffset(at), keyLength(at));
            }
        }
    }

    private boolean mustGrowFor(RecordBatch batch) {
        return end + batch.count > entries.length / ENTRY_LONGS;
    }

    private void grow() {
        entries = Arrays.copyOf(entries, 2 * entries.length);
        index = new int[2 * index.length];
        int shift = indexShift();
        for (int entry = 1; entry < end; entry++) {
            int at = entry * ENTRY_LONGS;
            int slot = (int) (mix(entries[at + HEAD], isInline(at) ? entries[at + TAIL] : 0, partition(at)) >>> shift);
            while (index[slot] != 0) {
                slot = (slot + 1) & (index.length - 1);
            }
            index[slot] = entry;
        }
    }

    private int indexShift() {
        return Long.SIZE - Integer.numberOfTrailingZeros(index.length);
    }

    private static long mix(long head, long tail, int partition) {
        long hash = head * MIX_A + partition;
        return (hash ^ hash >>> 32 ^ tail) * MIX_B;
    }

    private static long hashOfLongKey(byte[] bytes, int start, int length) {
        int last = start + length - Long.BYTES;
        long hash = length;
        for (int offset = start; offset < last; offset += Long.BYTES) {
            hash = mix(hash, Bytes.word(bytes, offset), 0);
            hash ^= hash >>> 32;
        }
        return mix(hash, Bytes.word(bytes, last), 0);
    }

    private long storeLongKey(byte[] bytes, int start, int length) {
        int address = longKeys.allocate(length);
        System.arraycopy(bytes, start, longKeys.page(address), Pages.offset(address), length);
        return (long) length << 32 | address;
    }

    private boolean isLongKey(int at, byte[] bytes, int start, int length) {
        return keyLength(at) == length && Bytes.equal(keyArray(at), keyOffset(at), bytes, start, length);
    }

    private int partition(int at) {
        return (int) (entries[at + STATE] >>> PARTITION_SHIFT);
    }

    private int lengthField(int at) {
        return (int) (entries[at + STATE] >>> KEY_LENGTH_SHIFT) & LONG_KEY;
    }

    private boolean isInline(int at) {
        return lengthField(at) != LONG_KEY;
    }

    /** For an inline key the array is valid until the next call. */
    private byte[] keyArray(int at) {
        if (!isInline(at)) {
            return longKeys.page((int) entries[at + TAIL]);
        }
        Bytes.putWord(unpacked, 0, entries[at + HEAD]);
        Bytes.putWord(unpacked, Long.BYTES, entries[at + TAIL]);
        return unpacked;
    }

    private int keyOffset(int at) {
        return isInline(at) ? 0 : Pages.offset((int) entries[at + TAIL]);
    }

    private int keyLength(int at) {
        return isInline(at) ? lengthField(at) : (int) (entries[at + TAIL] >>> 32);
    }
}
