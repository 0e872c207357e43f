package dev.sengi.engine.shuffle;

import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Merges one partition's key ranges from some range on, without a break, and knows in which its cursor stands. */
public final class RangeReader implements AutoCloseable {
    private final KeyRanges.Share share;
    private final KeyOrder order;
    private final RecordCursor cursor;
    private BlockSource merge = () -> null;
    private int range;

    /** That of the block before the cursor's. */
    private int previousRange;

    RangeReader(KeyRanges ranges, KeyOrder order, int first, UnaryOperator<BlockSource> watch) {
        this.order = order;
        share = ranges.share(first, 1);
        range = first - 1;
        cursor = new RecordCursor(watch.apply(this::nextBlock));
    }

    public RecordCursor cursor() {
        return cursor;
    }

    /** That of the cursor's record; after the last record, the number of ranges. */
    public int range() {
        return range;
    }

    /** Whether the cursor's record is the first in that range or a later one. After the last, whether none was there. */
    public boolean standsAt(int wanted) {
        return previousRange < wanted && wanted <= range && (cursor.hasEnded() || cursor.isFirstInBlock());
    }

    /** Once, when its cursor is no longer used. The next reader gets its memory. */
    @Override
    public void close() {
        merge = () -> null;
        share.close();
    }

    private @Nullable Block nextBlock() throws IOException {
        previousRange = range;
        for (Block block = merge.next(); ; block = merge.next()) {
            if (block != null) {
                return block;
            }
            range++;
            List<BlockSource> parts = share.nextRange();
            if (parts == null) {
                return null;
            }
            merge = Merge.of(parts, order);
        }
    }
}
