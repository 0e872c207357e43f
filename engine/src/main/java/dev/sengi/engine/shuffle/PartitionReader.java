package dev.sengi.engine.shuffle;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads one partition of several runs as a single sorted stream. If a block from each run would not fit the
 * task's memory, neighbouring runs are first merged into fewer.
 */
public final class PartitionReader implements BlockSource {
    private final RunStore temporary;
    private final long totalBytes;
    private final @Nullable BlockSource source;
    private final RecordCursor cursor = new RecordCursor(this);

    /** Each before those that it reads. */
    private final Deque<MergeAhead> mergesAhead = new ArrayDeque<>();

    private long readBytes;
    private @Nullable Throwable failure;

    /**
     * @param runs in the order in which equal keys' values should come
     * @param spareThreads how many threads may merge, and so run the order's comparator, beside the caller
     */
    public PartitionReader(List<Run> runs, int partition, KeyOrder order, RunStore store, int spareThreads)
            throws IOException {
        temporary = store.newTemporary();
        List<Run.Segment> segments = new ArrayList<>();
        long bytes = 0;
        int largestBlock = 0;
        for (Run run : runs) {
            Run.Segment segment = run.segment(partition);
            if (segment != null) {
                segments.add(segment);
                bytes += segment.bytes();
                largestBlock = Math.max(largestBlock, segment.bufferBytes());
            }
        }
        totalBytes = bytes;
        try {
            long ringBytes = MergeAhead.ringBytes(largestBlock);
            long affordable = bytes < ringBytes ? 0 : store.taskBytes() / ringBytes;
            source = open(narrow(segments, order), order, (int) Math.min(spareThreads, affordable));
        } catch (IOException | RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /** The one cursor over the records. Closing either closes both. */
    public RecordCursor cursor() {
        return cursor;
    }

    public long totalBytes() {
        return totalBytes;
    }

    /** From 0 to 1, up to the end of the cursor's record. Another thread may see it a block off. */
    public float progress() {
        long passed = Math.max(0, readBytes - cursor.bytesLeftInBlock());
        return totalBytes == 0 ? 0 : Math.min(1, (float) passed / totalBytes);
    }

    /** A failure here has lost records, so it is thrown again: a reducer that swallows it still fails. */
    @Override
    public @Nullable Block next() throws IOException {
        checkSound();
        try {
            Block block = source == null ? null : source.next();
            readBytes = block == null ? totalBytes : readBytes + block.length;
            return block;
        } catch (IOException | RuntimeException | Error e) {
            failure = e;
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        mergesAhead.forEach(MergeAhead::close);
        temporary.close();
        checkSound();
    }

    private void checkSound() throws IOException {
        if (failure != null) {
            throw new IOException("Map output was lost to an earlier failure", failure);
        }
    }

    /**
     * With several spare threads, each but one merges a share of neighbouring runs, and the last merges their output.
     * That leaves it fewer rivals for each record, and a key that many runs hold comes to it only once from each share.
     */
    private @Nullable BlockSource open(List<Run.Segment> segments, KeyOrder order, int spareThreads)
            throws IOException {
        if (segments.size() < 2) {
            return segments.isEmpty() ? null : segments.get(0);
        }
        int shares = Math.min(spareThreads - 1, (int) Math.sqrt(segments.size()));
        List<BlockSource> sources = new ArrayList<>();
        for (int share = 0; shares > 1 && share < shares; share++) {
            int from = segments.size() * share / shares;
            sources.add(ahead(new Merge(segments.subList(from, segments.size() * (share + 1) / shares), order)));
        }
        Merge merge = new Merge(sources.isEmpty() ? segments : sources, order);
        return spareThreads > 0 ? ahead(merge) : merge;
    }

    private BlockSource ahead(Merge merge) {
        MergeAhead ahead = new MergeAhead(merge);
        mergesAhead.addFirst(ahead);
        return ahead;
    }

    private List<Run.Segment> narrow(List<Run.Segment> all, KeyOrder order) throws IOException {
        List<Run.Segment> segments = all;
        while (endOfOneMerge(segments, 0) < segments.size()) {
            List<Run.Segment> fewer = new ArrayList<>();
            for (int from = 0, to; from < segments.size(); from = to) {
                to = endOfOneMerge(segments, from);
                fewer.add(to - from == 1 ? segments.get(from) : mergeAside(segments.subList(from, to), order));
            }
            segments = fewer;
        }
        return segments;
    }

    /** At least two segments are taken, however large their records. */
    private int endOfOneMerge(List<Run.Segment> segments, int from) {
        long bufferBytes = 0;
        for (int to = from; to < segments.size(); to++) {
            bufferBytes += segments.get(to).bufferBytes();
            if (bufferBytes > temporary.taskBytes() && to - from >= 2) {
                return to;
            }
        }
        return segments.size();
    }

    private Run.Segment mergeAside(List<Run.Segment> segments, KeyOrder order) throws IOException {
        RunWriter run = new RunWriter(temporary);
        run.appendAll(0, new Merge(segments, order));
        return Objects.requireNonNull(run.finish().segment(0));
    }
}
