package dev.sengi.engine.shuffle;

import static dev.sengi.engine.shuffle.RecordLog.HEADER_BYTES;
import static dev.sengi.engine.shuffle.RecordLog.KEY_LENGTH;
import static dev.sengi.engine.shuffle.RecordLog.VALUE_LENGTH;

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
            for (StoredBlock stored : log.blocks()) {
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

    long meanRecordBytes() {
        return totalBytes / Math.max(1, count);
    }

    /** The address of the record that arrived after this one. The first record's is 0. */
    int next(int address) {
        byte[] bytes = array(address);
        int start = start(address);
        int length = HEADER_BYTES + Bytes.getInt(bytes, start + KEY_LENGTH) + Bytes.getInt(bytes, start + VALUE_LENGTH);
        int block = address >>> OFFSET_BITS;
        return start + length < starts[block] + lengths[block] ? address + length : (block + 1) << OFFSET_BITS;
    }

    int partition(int address) {
        return Bytes.getInt(array(address), start(address));
    }

    void loadKey(int address, KeySlots keys, int slot) throws IOException {
        byte[] bytes = array(address);
        int start = start(address);
        keys.load(slot, bytes, start + HEADER_BYTES, Bytes.getInt(bytes, start + KEY_LENGTH));
    }

    /** Adds the record without its value. */
    void addKeyTo(RecordBatch batch, int address) throws IOException {
        byte[] bytes = array(address);
        int start = start(address);
        int keyLength = Bytes.getInt(bytes, start + KEY_LENGTH);
        batch.writeRecord(bytes, start + HEADER_BYTES, keyLength, keyLength);
        batch.endRecord(Bytes.getInt(bytes, start));
    }

    void appendTo(Block block, int address) {
        byte[] bytes = array(address);
        int start = start(address);
        int key = start + HEADER_BYTES;
        int keyLength = Bytes.getInt(bytes, start + KEY_LENGTH);
        block.append(bytes, key, keyLength, bytes, key + keyLength, Bytes.getInt(bytes, start + VALUE_LENGTH), 1);
    }

    /** Brings the start of a record into the cache. The caller must use the result, or the compiler drops the loads. */
    int fetch(int address) {
        byte[] bytes = array(address);
        int start = start(address);
        return bytes[start] + bytes[Math.min(bytes.length, start + CACHE_LINE_BYTES) - 1];
    }

    private byte[] array(int address) {
        return arrays[address >>> OFFSET_BITS];
    }

    private int start(int address) {
        return starts[address >>> OFFSET_BITS] + (address & (Block.STORED_BYTES - 1));
    }
}
