package dev.sengi.engine.shuffle;

import dev.sengi.engine.concurrent.InTurns;
import dev.sengi.engine.concurrent.Pipeline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges key ranges on threads of their own, ahead of one reader. */
final class MergeAhead implements BlockSource {
    /** Large enough that waking the other thread costs little, and small enough to stay in cache. */
    private static final int BLOCK_BYTES = 256 << 10;

    private static final int MIN_BLOCKS = 4;

    private final InTurns<Block> blocks;

    MergeAhead(KeyRanges ranges, int first, KeyOrder order, int threads) {
        blocks = new InTurns<>(ranges.count() - first);
        // A thread that waits for its turn must have room for its whole range.
        long ringSize = MIN_BLOCKS + (threads == 1 ? 0 : ranges.usualBytes() / BLOCK_BYTES);
        try {
            for (int thread = 0; thread < threads; thread++) {
                List<Block> ring = new ArrayList<>();
                while (ring.size() < ringSize) {
                    ring.add(new Block(BLOCK_BYTES));
                }
                KeyRanges.Share share = ranges.share(first + thread, threads);
                blocks.add(new Pipeline<>("merge-" + thread, ring, pipeline -> mergeAll(share, order, pipeline)));
            }
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /** The memory that one thread takes beside its range, when no record is larger than {@code recordBytes}. */
    static long ringBytes(int recordBytes) {
        return MIN_BLOCKS * ((long) BLOCK_BYTES + recordBytes);
    }

    @Override
    public @Nullable Block next() throws IOException {
        return blocks.next();
    }

    void close() {
        blocks.close();
    }

    private static void mergeAll(KeyRanges.Share share, KeyOrder order, Pipeline<Block> pipeline) throws IOException {
        for (List<BlockSource> parts = share.nextRange(); parts != null; parts = share.nextRange()) {
            pipeline.publishAll(new Merge(parts, order)::fill);
            pipeline.endPiece();
        }
    }
}
