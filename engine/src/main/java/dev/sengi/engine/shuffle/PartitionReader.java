package dev.sengi.engine.shuffle;

import java.io.IOException;
import java.util.ArrayList;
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
    private long readBytes;

    /**
     * @param runs in the order in which equal keys' values should come
     * @param spareThread whether the merge, and so the order's comparator, may run beside the caller
     */
    public PartitionReader(List<Run> runs, int partition, KeyOrder order, RunStore store, boolean spareThread)
            throws IOException {
        temporary = store.newTemporary();
        List<Run.Segment> segments = new ArrayList<>();
        long bytes = 0;
        for (Run run : runs) {
            Run.Segment segment = run.segment(partition);
            if (segment != null) {
                segments.add(segment);
                bytes += segment.bytes();
            }
        }
        totalBytes = bytes;
        try {
            source = open(narrow(segments, order), order, spareThread && bytes > 4L * MergeAhead.BLOCK_BYTES);
        } catch (IOException | RuntimeException | Error e) {
            temporary.close();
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

    @Override
    public @Nullable Block next() throws IOException {
        Block block = source == null ? null : source.next();
        readBytes = block == null ? totalBytes : readBytes + block.length;
        return block;
    }

    @Override
    public void close() throws IOException {
        try (temporary) {
            if (source != null) {
                source.close();
            }
        }
    }

    private static @Nullable BlockSource open(List<Run.Segment> segments, KeyOrder order, boolean ahead)
            throws IOException {
        if (segments.size() < 2) {
            return segments.isEmpty() ? null : segments.get(0);
        }
        Merge merge = new Merge(segments, order);
        return ahead ? new MergeAhead(merge) : merge;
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
