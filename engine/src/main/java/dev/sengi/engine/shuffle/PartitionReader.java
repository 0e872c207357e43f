package dev.sengi.engine.shuffle;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Reads one partition of several runs in sorted order, once: by {@link #cursor}, or by the shares of {@link #cut}. If a
 * block from each run would not fit the task's memory, neighbouring runs are first merged into fewer.
 */
public final class PartitionReader implements Closeable {
    private final RunStore temporary;
    private final KeyOrder order;
    private final long totalBytes;
    private final AtomicLong readBytes = new AtomicLong();
    private List<Run.Segment> segments = new ArrayList<>();
    private @Nullable MergeAhead ahead;
    private @Nullable RecordCursor cursor;
    private volatile @Nullable Throwable failure;

    /** Some of the key ranges, in order, for one thread. */
    public interface Share {
        /** Null after the last. The cursor before must no longer be used. */
        @Nullable
        RecordCursor nextRange() throws IOException;
    }

    /**
     * Of {@code n} shares, the first has the ranges 0, n, 2n and so on.
     *
     * @param usualBytes the size of a range, unless one key has more
     */
    public record Cut(int ranges, long usualBytes, List<Share> shares) {}

    /** @param runs in the order in which equal keys' values should come */
    public PartitionReader(List<Run> runs, int partition, KeyOrder order, RunStore store) throws IOException {
        this.order = order;
        temporary = store.newTemporary();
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
            narrow();
        } catch (IOException | RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /** @param spareThreads how many cores may merge, and so run the order's comparator, beside the caller */
    public RecordCursor cursor(int spareThreads) throws IOException {
        int largestBlock = 0;
        for (Run.Segment segment : segments) {
            largestBlock = Math.max(largestBlock, segment.bufferBytes());
        }
        long ringBytes = MergeAhead.ringBytes(largestBlock);
        BlockSource source;
        if (spareThreads == 0 || segments.size() < 2 || ringBytes > Math.min(totalBytes, temporary.taskBytes())) {
            source = merge(segments);
        } else {
            // Under a job's own order, the caller would mostly wait for the merge, so its core merges too.
            int wanted = order instanceof StockKey ? spareThreads : spareThreads + 1;
            int threads = affordable(wanted, ringBytes + KeyRanges.usualBytes(segments));
            KeyRanges ranges = new KeyRanges(segments, order, threads == 1);
            ahead = new MergeAhead(ranges, order, Math.min(threads, ranges.count()));
            source = ahead;
        }
        cursor = new RecordCursor(new Watched(source));
        return cursor;
    }

    /**
     * Cuts the keys into ranges, for up to that many threads, each of which may hold twice a range's bytes. Returns null
     * if there is too little data or memory for two, or if the order may remember what it was asked.
     */
    public @Nullable Cut cut(int maxThreads) throws IOException {
        if (!order.isPure()) {
            return null;
        }
        int affordable = affordable(maxThreads, 2 * KeyRanges.usualBytes(segments));
        KeyRanges ranges = new KeyRanges(segments, order, affordable == 1);
        int threads = Math.min(affordable, ranges.count());
        List<Share> shares = new ArrayList<>();
        for (int thread = 0; thread < threads; thread++) {
            KeyRanges.Share share = ranges.share(thread, threads);
            shares.add(() -> {
                List<BlockSource> parts = share.nextRange();
                BlockSource source = parts == null ? null : Merge.of(parts, order);
                return source == null ? null : new RecordCursor(new Watched(source));
            });
        }
        return threads < 2 ? null : new Cut(ranges.count(), ranges.usualBytes(), shares);
    }

    public long totalBytes() {
        return totalBytes;
    }

    /** From 0 to 1, up to the end of the cursor's record. Another thread may see it a block off. */
    public float progress() {
        long passed = readBytes.get() - (cursor == null ? 0 : cursor.bytesLeftInBlock());
        boolean ended = cursor != null && cursor.hasEnded();
        return totalBytes == 0 ? 0 : ended ? 1 : Math.min(1, (float) Math.max(0, passed) / totalBytes);
    }

    @Override
    public void close() throws IOException {
        if (ahead != null) {
            ahead.close();
        }
        temporary.close();
        checkSound(failure);
    }

    private static void checkSound(@Nullable Throwable failure) throws IOException {
        if (failure != null) {
            throw new IOException("Map output was lost to an earlier failure", failure);
        }
    }

    /** How many threads fit the task's memory, if each takes that much beside its merge; at least 1. */
    private int affordable(int threads, long bytesEach) {
        return (int) Math.max(1, Math.min(threads, temporary.taskBytes() / (Run.bufferBytes(segments) + bytesEach)));
    }

    private BlockSource merge(List<Run.Segment> some) throws IOException {
        return Merge.of(
                Objects.requireNonNull(
                        new KeyRanges(some, order, true).share(0, 1).nextRange()),
                order);
    }

    private void narrow() throws IOException {
        while (endOfOneMerge(0) < segments.size()) {
            List<Run.Segment> fewer = new ArrayList<>();
            for (int from = 0, to; from < segments.size(); from = to) {
                to = endOfOneMerge(from);
                fewer.add(to - from == 1 ? segments.get(from) : mergeAside(segments.subList(from, to)));
            }
            segments = fewer;
        }
    }

    /** At least two segments are taken, however large their records. */
    private int endOfOneMerge(int from) {
        long bufferBytes = 0;
        for (int to = from; to < segments.size(); to++) {
            bufferBytes += segments.get(to).bufferBytes();
            if (bufferBytes > temporary.taskBytes() && to - from >= 2) {
                return to;
            }
        }
        return segments.size();
    }

    private Run.Segment mergeAside(List<Run.Segment> some) throws IOException {
        RunWriter run = new RunWriter(temporary);
        run.appendAll(0, merge(some));
        return Objects.requireNonNull(run.finish().segment(0));
    }

    /** A failure here has lost records, so it is thrown again: a reducer that swallows it still fails. */
    private final class Watched implements BlockSource {
        private final BlockSource source;
        private @Nullable Throwable ownFailure;

        Watched(BlockSource source) {
            this.source = source;
        }

        @Override
        public @Nullable Block next() throws IOException {
            checkSound(ownFailure);
            try {
                Block block = source.next();
                readBytes.addAndGet(block == null ? 0 : block.length);
                return block;
            } catch (IOException | RuntimeException | Error e) {
                ownFailure = e;
                failure = e;
                throw e;
            }
        }
    }
}
