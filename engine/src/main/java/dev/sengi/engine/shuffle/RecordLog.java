package dev.sengi.engine.shuffle;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Records in order of arrival, in memory while the budget allows and on disk after that. Written here, and read by
 * {@link HeldRecords}. A record is three ints (partition, key and value length), key, value; it starts within the first
 * {@link Block#STORED_BYTES} of a block.
 */
final class RecordLog implements Closeable {
    static final int KEY_LENGTH = 4;
    static final int VALUE_LENGTH = 8;
    static final int HEADER_BYTES = 12;

    final RunStore store;
    private final List<StoredBlock> stored = new ArrayList<>();
    private final Block block = new Block(Block.STORED_BYTES);
    private int count;
    private long hadoopBytes;
    private int lastRecordBytes;
    private byte[] firstValue = new byte[0];
    private boolean valuesDiffer;

    RecordLog(RunStore store) {
        this.store = store.newTemporary();
    }

    /** Whether Hadoop would spill only at the end. It looks at its buffer before each record, and never after. */
    static boolean fitOneSpill(List<RecordLog> logs, long spillBytes) {
        long bytes = 0;
        long records = 0;
        int lastBytes = 0;
        for (RecordLog log : logs) {
            bytes += log.hadoopBytes;
            records += log.count;
            lastBytes = log.count > 0 ? log.lastRecordBytes : lastBytes;
        }
        return records < 2 || bytes - lastBytes < spillBytes;
    }

    /** Whether all their records have the same value. */
    static boolean haveOneValue(List<RecordLog> logs) {
        byte[] value = null;
        for (RecordLog log : logs) {
            if (log.count > 0) {
                if (log.valuesDiffer || (value != null && !Arrays.equals(value, log.firstValue))) {
                    return false;
                }
                value = log.firstValue;
            }
        }
        return true;
    }

    int count() {
        return count;
    }

    void add(RecordBatch batch) throws IOException {
        int[] edges = batch.edges;
        if (count == 0) {
            firstValue = Arrays.copyOfRange(batch.bytes, edges[1], edges[2]);
        }
        valuesDiffer = valuesDiffer || !hasOnly(firstValue, batch);
        for (int i = 0; i < batch.count; i++) {
            int start = edges[2 * i];
            int length = edges[2 * i + 2] - start;
            byte[] target = block.withRoomFor(HEADER_BYTES + length);
            Bytes.putInt(target, block.length, batch.partitions[i]);
            Bytes.putInt(target, block.length + KEY_LENGTH, edges[2 * i + 1] - start);
            Bytes.putInt(target, block.length + VALUE_LENGTH, edges[2 * i + 2] - edges[2 * i + 1]);
            Bytes.copy(batch.bytes, start, target, block.length + HEADER_BYTES, length);
            block.length += HEADER_BYTES + length;
            if (block.isFull()) {
                storeBlock();
            }
        }
        count += batch.count;
        hadoopBytes += batch.hadoopBytes();
        lastRecordBytes = batch.recordBytes() - edges[2 * batch.count - 2];
    }

    /** Writes the records to a sink, in order. */
    void copyTo(RecordSink sink) throws IOException {
        RecordBatch batch = sink.batch();
        for (StoredBlock each : blocks()) {
            store.read(each, block);
            byte[] bytes = block.bytes;
            for (int start = 0; start < block.length; ) {
                int keyLength = Bytes.getInt(bytes, start + KEY_LENGTH);
                int length = keyLength + Bytes.getInt(bytes, start + VALUE_LENGTH);
                batch.writeRecord(bytes, start + HEADER_BYTES, keyLength, length);
                sink.endRecord(Bytes.getInt(bytes, start));
                start += HEADER_BYTES + length;
            }
            block.clear();
        }
        sink.flush();
    }

    List<StoredBlock> blocks() throws IOException {
        storeBlock();
        return stored;
    }

    @Override
    public void close() throws IOException {
        stored.clear();
        store.close();
    }

    private static boolean hasOnly(byte[] value, RecordBatch batch) {
        for (int i = 0; i < batch.count; i++) {
            int start = batch.edges[2 * i + 1];
            if (batch.edges[2 * i + 2] - start != value.length
                    || !Bytes.equal(value, 0, batch.bytes, start, value.length)) {
                return false;
            }
        }
        return true;
    }

    private void storeBlock() throws IOException {
        if (block.length > 0) {
            stored.add(store.put(0, block));
            block.clear();
        }
    }
}
