package dev.sengi.engine.shuffle;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorted records of all partitions. It can be read until its store is closed. */
public final class Run {
    private final RunStore store;
    private final List<StoredBlock> blocks;

    Run(RunStore store, List<StoredBlock> blocksByPartition) {
        this.store = store;
        this.blocks = blocksByPartition;
    }

    public long bytes() {
        return new Segment(blocks).bytes();
    }

    /** Null if the partition has no records here. */
    @Nullable
    Segment segment(int partition) {
        int from = firstBlockFrom(partition);
        int to = firstBlockFrom(partition + 1);
        return from == to ? null : new Segment(blocks.subList(from, to));
    }

    private int firstBlockFrom(int partition) {
        int low = 0;
        int high = blocks.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (blocks.get(middle).partition < partition) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** One partition of the run. */
    final class Segment implements BlockSource {
        private final List<StoredBlock> stored;
        private final Block block = new Block(0);
        private int next;

        private Segment(List<StoredBlock> stored) {
            this.stored = stored;
        }

        long bytes() {
            long total = 0;
            for (StoredBlock each : stored) {
                total += each.length;
            }
            return total;
        }

        /** The memory that reading it takes. */
        int bufferBytes() {
            int largest = 0;
            for (StoredBlock each : stored) {
                largest = Math.max(largest, each.length);
            }
            return largest;
        }

        @Override
        public @Nullable Block next() throws IOException {
            if (next == stored.size()) {
                block.bytes = new byte[0];
                return null;
            }
            store.read(stored.get(next++), block);
            return block;
        }
    }
}
