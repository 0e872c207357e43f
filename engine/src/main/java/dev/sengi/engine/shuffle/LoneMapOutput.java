package dev.sengi.engine.shuffle;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The output of a job's only map. If Hadoop would spill it once, Hadoop gives its values the same order in every run,
 * and so does this class, through {@link HadoopSort}. That is known only at the end, so until the map proves larger
 * its records are just logged. A larger map goes to a {@link StableMapOutput}.
 */
public final class LoneMapOutput implements MapOutput {
    /** The records of one lane: as a log while they alone fit one spill, sorted once they do not, or both. */
    private static final class Part {
        @Nullable
        RecordLog log;

        @Nullable
        StableMapOutput sorted;
    }

    private final MapBuffer buffer;
    private final KeyOrder order;
    private final int partitions;
    private final @Nullable Combiner combiner;
    private final long spillBytes;
    private final HadoopSort hadoopSort;
    private final RecordSink input;
    private final Part own = new Part();
    private final List<Part> parts = new ArrayList<>(List.of(own));
    private long loggedBytes;

    /** @param spillBytes the size, by Hadoop's count, at which Hadoop would spill */
    public LoneMapOutput(
            MapBuffer buffer,
            KeyOrder order,
            int partitions,
            @Nullable Combiner combiner,
            long spillBytes,
            HadoopSort hadoopSort) {
        this.buffer = buffer;
        this.order = order;
        this.partitions = partitions;
        this.combiner = combiner;
        this.spillBytes = spillBytes;
        this.hadoopSort = hadoopSort;
        own.log = new RecordLog(buffer.store);
        input = new RecordSink(buffer.batch, this::addBatch);
    }

    @Override
    public RecordSink input() {
        return input;
    }

    @Override
    public List<Run> finish() throws IOException {
        return finishCombiningAgain(Integer.MAX_VALUE);
    }

    @Override
    public List<Run> finishCombiningAgain(int minSpills) throws IOException {
        input.flush();
        List<RecordLog> logs = new ArrayList<>();
        for (Part part : parts) {
            if (part.log != null) {
                logs.add(part.log);
            }
        }
        if (logs.size() == parts.size() && RecordLog.fitOneSpill(logs, hadoopSort.maxBytes) && orderShows(logs)) {
            return List.of(hadoopSort.sort(logs, order, combiner, buffer));
        }
        StableMapOutput joined = sortOwnLog();
        for (Part part : parts.subList(1, parts.size())) {
            if (part.sorted != null) {
                joined.setAside();
                joined.append(part.sorted);
            } else {
                Objects.requireNonNull(part.log).copyTo(joined.input());
            }
            dropLog(part);
        }
        dropLog(own);
        return joined.finishCombiningAgain(minSpills);
    }

    /** Where Hadoop's order seems not to be needed, the lane sorts now, on its own thread. Its log stays, in case. */
    @Override
    public void setAside() throws IOException {
        input.flush();
        RecordLog log = own.log;
        if (log == null || buffer.store.loggedBytes.get() >= hadoopSort.maxBytes || !orderShows(List.of(log))) {
            sortOwnLog().setAside();
        }
    }

    @Override
    public void append(MapOutput later) {
        parts.addAll(((LoneMapOutput) later).parts);
    }

    @Override
    public void close() throws IOException {
        buffer.store.loggedBytes.addAndGet(-loggedBytes);
        loggedBytes = 0;
        try (StableMapOutput closedLast = own.sorted) {
            dropLog(own);
        }
    }

    /** Equal stock keys have equal bytes, so with equal values too, every sort gives the same. */
    private boolean orderShows(List<RecordLog> logs) {
        return order instanceof StockKey
                ? !RecordLog.haveOneValue(logs)
                : logs.stream().anyMatch(log -> log.count() > 0);
    }

    private void addBatch(RecordBatch batch) throws IOException {
        RecordLog log = own.log;
        if (log == null) {
            Objects.requireNonNull(own.sorted).addBatch(batch);
            return;
        }
        log.add(batch);
        loggedBytes += batch.hadoopBytes();
        buffer.store.loggedBytes.addAndGet(batch.hadoopBytes());
        if (loggedBytes >= hadoopSort.maxBytes && !RecordLog.fitOneSpill(List.of(log), hadoopSort.maxBytes)) {
            sortOwnLog();
            dropLog(own);
        }
    }

    private StableMapOutput sortOwnLog() throws IOException {
        StableMapOutput sorted = own.sorted;
        if (sorted == null) {
            sorted = new StableMapOutput(buffer, order, partitions, combiner, spillBytes);
            own.sorted = sorted;
            Objects.requireNonNull(own.log).copyTo(sorted.input());
        }
        return sorted;
    }

    private static void dropLog(Part part) throws IOException {
        RecordLog log = part.log;
        part.log = null;
        if (log != null) {
            log.close();
        }
    }
}
