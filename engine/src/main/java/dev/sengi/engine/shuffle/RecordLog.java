package dev.sengi.engine.shuffle;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Records in order of arrival, in memory while the budget allows and on disk after that. Each is in {@link LogFormat},
 * and starts within the first {@link Block#STORED_BYTES} of a block.
 */
final class RecordLog implements Closeable {
    /** A log is soon dropped, so the unused end of a larger slab would be memory touched for nothing. */
    private static final int MAX_SLAB_BYTES = 2 << 20;

    final RunStore store;
    private final List<StoredBlock> stored = new ArrayList<>();
    private final List<Integer> recordsByBlock = new ArrayList<>();
    private int storedRecords;
    private final Block block = new Block(Block.STORED_BYTES);
    private int count;
    private long hadoopBytes;
    private int lastRecordBytes;
    private byte[] firstValue = new byte[0];
    private boolean valuesDiffer;

    RecordLog(RunStore store) {
        this.store = store.newTemporary(MAX_SLAB_BYTES);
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
            LogFormat.append(batch, i, block);
            count++;
            if (block.isFull()) {
                storeBlock();
            }
        }
        hadoopBytes += batch.hadoopBytes();
        lastRecordBytes = batch.recordBytes() - edges[2 * batch.count - 2];
    }

    /** Writes the records to a sink, in order. */
    void copyTo(RecordSink sink) throws IOException {
        RecordBatch batch = sink.batch();
        for (StoredBlock each : blocks()) {
            store.read(each, block);
            byte[] bytes = block.bytes;
            for (int start = 0; start < block.length; start = LogFormat.end(bytes, start)) {
                LogFormat.copy(bytes, start, true, batch);
                sink.endRecord(LogFormat.partition(bytes, start));
            }
            block.clear();
        }
        sink.flush();
    }

    List<StoredBlock> blocks() throws IOException {
        storeBlock();
        return stored;
    }

    int recordsIn(int blockNumber) {
        return recordsByBlock.get(blockNumber);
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
            recordsByBlock.add(count - storedRecords);
            storedRecords = count;
            block.clear();
        }
    }
}
