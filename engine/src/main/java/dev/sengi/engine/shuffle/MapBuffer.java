package dev.sengi.engine.shuffle;

import dev.sengi.engine.memory.Reservation;
import dev.sengi.engine.memory.Spares;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The memory in which one thread collects map output, kept from one of a job's maps to the next. Stock keys are
 * grouped by hashing while they repeat, and sorted outright once most prove distinct; the result is the same.
 */
public final class MapBuffer implements AutoCloseable {
    private static final long GROWTH_STEP_BYTES = 256 << 10;

    /** Fewer records say little about the next ones. */
    private static final long MIN_SAMPLE_RECORDS = 1 << 14;

    private static final double MAX_DISTINCT_SHARE_FOR_HASHING = 0.6;

    private static final Spares<RecordBuffer> SPARES = new Spares<>();

    final RecordBatch batch = new RecordBatch();
    final RecordBatch combinerBatch = new RecordBatch();
    final RunStore store;
    private final Block block = new Block(Block.STORED_BYTES);
    private final Reservation reservation;
    private @Nullable RecordBuffer buffer;
    private boolean keysRepeat = true;
    private long records;

    public MapBuffer(RunStore store) {
        this.store = store;
        this.reservation = store.budget().newReservation(0);
    }

    /** Another buffer for the same job. */
    public MapBuffer newSibling() {
        return new MapBuffer(store);
    }

    /** Moves the batch in. Returns false, with nothing changed, if the buffer must first be drained. */
    synchronized boolean tryAddBatch(KeyOrder order) {
        if (buffer == null) {
            buffer = openBuffer(order instanceof StockKey && keysRepeat);
        }
        long needed = buffer.bytesNeededWith(batch, order);
        long missing = needed - reservation.heldBytes();
        if (missing > 0 && !(needed <= store.taskBytes() && reservation.tryGrow(missing + GROWTH_STEP_BYTES))) {
            // Other jobs may hold the whole budget; runs of a few records each would then cost more than they save.
            if (records > 0 && needed > RunStore.MIN_TASK_BYTES) {
                return false;
            }
            reservation.resize(needed);
        }
        // Counted first, so that a buffer which runs out of memory half way does not pass for empty.
        records += batch.count;
        buffer.add(batch);
        return true;
    }

    boolean isEmpty() {
        return records == 0;
    }

    /** Sorts the records, hands out each partition that has any, and empties the buffer. */
    void drain(KeyOrder order, SortedRecords.PartitionConsumer consumer) throws IOException {
        RecordBuffer full = buffer;
        if (full == null) {
            return;
        }
        full.sort(order);
        block.keyChanges = 0;
        full.drain(block, consumer);
        full.clear();
        afterDrain(order);
    }

    private synchronized void afterDrain(KeyOrder order) {
        boolean repeated = block.keyChanges < records * MAX_DISTINCT_SHARE_FOR_HASHING;
        boolean otherKind = order instanceof StockKey && records >= MIN_SAMPLE_RECORDS && repeated != keysRepeat;
        if (otherKind) {
            keysRepeat = repeated;
        }
        if (otherKind || reservation.heldBytes() > store.taskBytes() + GROWTH_STEP_BYTES) {
            buffer = null;
            reservation.resize(0);
        }
        records = 0;
    }

    /** An empty buffer is left for a later job. One that a stuck task still uses is not empty. */
    @Override
    public synchronized void close() {
        if (buffer != null && records == 0) {
            buffer.peakBytes = reservation.heldBytes();
            buffer.forgetJob();
            SPARES.offer(buffer);
        }
        buffer = null;
        reservation.close();
    }

    private RecordBuffer openBuffer(boolean hashing) {
        RecordBuffer spare = SPARES.take(each -> each instanceof HashBuffer == hashing
                && each.peakBytes <= store.taskBytes() + GROWTH_STEP_BYTES
                && reservation.tryGrow(each.peakBytes));
        return spare != null ? spare : hashing ? new HashBuffer() : new SortBuffer();
    }
}
