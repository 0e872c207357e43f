package dev.sengi.engine.shuffle;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns one map's records into sorted runs. Write the records to {@link #input}, then call {@link #finish}.
 *
 * <p>Every record passes through the combiner once, unless {@link #finishCombiningAgain} is asked for. A buffer that
 * fills before {@code combineAfterBytes} is set aside uncombined, so that a map which Hadoop would combine in one go is
 * combined in one go here too.
 */
public final class MapOutput implements Closeable {
    /** The index's room for partition numbers. */
    public static final int MAX_PARTITIONS = 1 << 22;

    /** What Hadoop's buffer spends on a record beside its bytes. */
    private static final int HADOOP_BYTES_PER_RECORD = 16;

    /** Reduces the records of one partition, which is not empty. */
    public interface Combiner {
        void combine(int partition, RecordCursor input, RecordSink output) throws IOException;
    }

    private final MapBuffer buffer;
    private final KeyOrder order;
    private final int partitions;
    private final @Nullable Combiner combiner;
    private final long combineAfterBytes;
    private final List<Run> finished = new ArrayList<>();
    private final List<Run> uncombined = new ArrayList<>();
    private RunStore uncombinedStore;
    private long uncombinedBytes;
    private long totalBytes;
    private final RecordSink input;

    /** @param combineAfterBytes the size, by Hadoop's count, at which Hadoop would spill */
    public MapOutput(
            MapBuffer buffer, KeyOrder order, int partitions, @Nullable Combiner combiner, long combineAfterBytes) {
        this.buffer = buffer;
        this.order = order;
        this.partitions = partitions;
        this.combiner = combiner;
        this.combineAfterBytes = combineAfterBytes;
        this.uncombinedStore = buffer.store.newTemporary();
        this.input = new RecordSink(buffer.batch, this::addBatch);
    }

    public RecordSink input() {
        return input;
    }

    /** Sorts and combines the records so far, although there is room for more. */
    public void spill() throws IOException {
        input.flush();
        drain(true);
    }

    /** Returns the runs, in the order of their records' arrival. */
    public List<Run> finish() throws IOException {
        spill();
        return finished;
    }

    /**
     * As {@link #finish}. But where Hadoop would have spilled at least {@code minSpills} times, and so would combine once
     * more while it merges, the runs are combined into one.
     */
    public List<Run> finishCombiningAgain(int minSpills) throws IOException {
        List<Run> runs = finish();
        if (combiner == null || runs.size() < 2 || totalBytes <= (minSpills - 1.0) * combineAfterBytes) {
            return runs;
        }
        uncombined.addAll(runs);
        return List.of(combine(combiner));
    }

    /** Ends the input of an output that will be joined to others. Sorts what is left, but leaves it uncombined. */
    public void setAside() throws IOException {
        input.flush();
        drain(!finished.isEmpty());
    }

    /**
     * Takes over the records of another part of the same map, as if they had come after this one's. Both must have been
     * set aside, and the other must stay open until this one is finished.
     */
    public void append(MapOutput later) throws IOException {
        if (!later.finished.isEmpty()) {
            drain(true);
        }
        finished.addAll(later.finished);
        uncombined.addAll(later.uncombined);
    }

    @Override
    public void close() throws IOException {
        uncombinedStore.close();
    }

    private void addBatch(RecordBatch batch) throws IOException {
        long bytes = batch.recordBytes() + (long) batch.count * HADOOP_BYTES_PER_RECORD;
        while (!buffer.tryAddBatch(order)) {
            drain(uncombinedBytes >= combineAfterBytes);
        }
        uncombinedBytes += bytes;
        totalBytes += bytes;
    }

    private void drain(boolean mayCombine) throws IOException {
        if (buffer.isEmpty() && (!mayCombine || uncombined.isEmpty())) {
            return;
        }
        if (combiner == null) {
            finished.add(drainTo(buffer.store));
        } else if (mayCombine) {
            finished.add(combine(combiner));
        } else {
            uncombined.add(drainTo(uncombinedStore));
        }
    }

    private Run drainTo(RunStore store) throws IOException {
        RunWriter run = new RunWriter(store);
        buffer.drain(order, run::appendAll);
        return run.finish();
    }

    private Run combine(Combiner combiner) throws IOException {
        RunWriter run = new RunWriter(buffer.store);
        RecordSink output = new RecordSink(buffer.combinerBatch, run::append);
        if (uncombined.isEmpty()) {
            buffer.drain(order, (partition, records) -> combiner.combine(partition, new RecordCursor(records), output));
        } else {
            if (!buffer.isEmpty()) {
                uncombined.add(drainTo(uncombinedStore));
            }
            combineSetAside(combiner, output);
        }
        uncombinedBytes = 0;
        output.flush();
        return run.finish();
    }

    private void combineSetAside(Combiner combiner, RecordSink output) throws IOException {
        for (int partition = 0; partition < partitions; partition++) {
            try (PartitionReader records = new PartitionReader(uncombined, partition, order, buffer.store)) {
                if (records.totalBytes() > 0) {
                    combiner.combine(partition, records.cursor(0), output);
                }
            }
        }
        uncombined.clear();
        uncombinedStore.close();
        uncombinedStore = buffer.store.newTemporary();
    }
}
