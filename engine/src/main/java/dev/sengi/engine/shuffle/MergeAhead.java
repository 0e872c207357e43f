package dev.sengi.engine.shuffle;

import dev.sengi.engine.concurrent.Pipeline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Merge} on a thread of its own, a few blocks ahead of its reader. */
final class MergeAhead implements BlockSource {
    /** Large enough that waking the other thread costs little, and small enough to stay in cache. */
    private static final int BLOCK_BYTES = 256 << 10;

    private static final int BLOCKS = 4;

    private final Pipeline<Block> blocks;

    MergeAhead(Merge merge) {
        List<Block> ring = new ArrayList<>();
        while (ring.size() < BLOCKS) {
            ring.add(new Block(BLOCK_BYTES));
        }
        blocks = new Pipeline<>("merge", ring, merge::fill);
    }

    /** The memory that one takes, when no record is larger than {@code recordBytes}. */
    static long ringBytes(int recordBytes) {
        return BLOCKS * ((long) BLOCK_BYTES + recordBytes);
    }

    @Override
    public @Nullable Block next() throws IOException {
        return blocks.next();
    }

    @Override
    public void close() {
        blocks.close();
    }
}
