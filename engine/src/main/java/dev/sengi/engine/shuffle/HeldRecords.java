package dev.sengi.engine.shuffle;

import dev.sengi.engine.memory.Reservation;
import java.io.IOException;
import java.util.List;

/**
 * The records of some {@link RecordLog}s, all in memory, so that any number of threads can read them in any order. An
 * address is a block's number and then an offset in it.
 */
final class HeldRecords {
    /** No record's address. */
    static final int NONE = -1;

    private static final int OFFSET_BITS = Integer.numberOfTrailingZeros(Block.STORED_BYTES);
    private static final int CACHE_LINE_BYTES = 64;

    final int count;
    private final byte[][] arrays;
    private final int[] starts;
    private final int[] lengths;
    private long totalBytes;
    private int recordsBeforeMiddle;

    /** Blocks on disk are read back even past the budget. They take less than Hadoop's sort buffer would. */
    HeldRecords(List<RecordLog> logs, Reservation reservation) throws IOException {
        int records = 0;
        int blocks = 0;
        for (RecordLog log : logs) {
            records += log.count();
            blocks += log.blocks().size();
        }
        count = records;
        arrays = new byte[blocks][];
        starts = new int[blocks];
        lengths = new int[blocks];
        int number = 0;
        for (RecordLog log : logs) {
            for (int inLog = 0; inLog < log.blocks().size(); inLog++) {
                StoredBlock stored = log.blocks().get(inLog);
                recordsBeforeMiddle += number < blocks / 2 ? log.recordsIn(inLog) : 0;
                if (stored.slab != null) {
                    arrays[number] = stored.slab;
                    starts[number] = (int) stored.offset;
                } else {
                    reservation.resize(reservation.heldBytes() + stored.length);
                    Block block = new Block(0);
                    log.store.read(stored, block);
                    arrays[number] = block.bytes;
                }
                lengths[number++] = stored.length;
                totalBytes += stored.length;
            }
        }
    }

    long totalBytes() {
        return totalBytes;
    }

    /** The address of the record that starts the middle block. */
    int middle() {
        return arrays.length / 2 << OFFSET_BITS;
    }

    int recordsBeforeMiddle() {
        return recordsBeforeMiddle;
    }

    /** The address of the record that arrived after this one. The first record's is 0. */
    int next(int address) {
        int start = start(address);
        int end = LogFormat.end(array(address), start);
        int block = address >>> OFFSET_BITS;
        return end < starts[block] + lengths[block] ? address + end - start : (block + 1) << OFFSET_BITS;
    }

    int partition(int address) {
        return LogFormat.partition(array(address), start(address));
    }

    void loadKey(int address, KeySlots keys, int slot) throws IOException {
        byte[] bytes = array(address);
        int start = start(address);
        keys.load(slot, bytes, LogFormat.keyOffset(bytes, start), LogFormat.keyLength(bytes, start));
    }

    /** Adds the record without its value. */
    void addKeyTo(RecordBatch batch, int address) throws IOException {
        addKeyTo(batch, array(address), start(address));
    }

    /**
     * Adds records from this one on, until the batch is full or their block ends, and notes their addresses. Returns the
     * address of the next.
     */
    int addKeysTo(RecordBatch batch, int first, int[] addresses) throws IOException {
        int block = first >>> OFFSET_BITS;
        byte[] bytes = arrays[block];
        int end = starts[block] + lengths[block];
        int start = start(first);
        int startToAddress = first - start;
        while (start < end && !batch.isFull()) {
            addresses[batch.count] = start + startToAddress;
            addKeyTo(batch, bytes, start);
            start = LogFormat.end(bytes, start);
        }
        return start < end ? start + startToAddress : (block + 1) << OFFSET_BITS;
    }

    /** Appends records until the block is full or their partition ends. Returns the index of the next. */
    int appendTo(Block block, int partition, int[] addresses, int from, int to) {
        int next = from;
        for (; next < to && !block.isFull(); next++) {
            byte[] bytes = array(addresses[next]);
            int start = start(addresses[next]);
            if (LogFormat.partition(bytes, start) != partition) {
                break;
            }
            int key = LogFormat.keyOffset(bytes, start);
            int keyLength = LogFormat.keyLength(bytes, start);
            block.append(bytes, key, keyLength, bytes, key + keyLength, LogFormat.valueLength(bytes, start), 1);
        }
        return next;
    }

    /** Brings records into the cache together. The caller must keep the result, or the compiler drops the loads. */
    int fetch(int[] addresses, int addressCount) {
        int reach = (int) Math.min(CACHE_LINE_BYTES, totalBytes / count);
        int sum = 0;
        for (int i = 0; i < addressCount; i++) {
            byte[] bytes = array(addresses[i]);
            int start = start(addresses[i]);
            sum += bytes[start] + bytes[Math.min(bytes.length - 1, start + reach)];
        }
        return sum;
    }

    private static void addKeyTo(RecordBatch batch, byte[] bytes, int start) throws IOException {
        LogFormat.copy(bytes, start, false, batch);
        batch.endRecord(LogFormat.partition(bytes, start));
    }

    private byte[] array(int address) {
        return arrays[address >>> OFFSET_BITS];
    }

    private int start(int address) {
        return starts[address >>> OFFSET_BITS] + (address & (Block.STORED_BYTES - 1));
    }
}
