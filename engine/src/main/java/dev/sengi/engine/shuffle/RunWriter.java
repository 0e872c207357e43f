package dev.sengi.engine.shuffle;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Builds a {@link Run} from records that arrive by ascending partition. */
final class RunWriter {
    private final RunStore store;
    private final List<StoredBlock> stored = new ArrayList<>();
    private final Block block = new Block(Block.STORED_BYTES);
    private int partition;

    RunWriter(RunStore store) {
        this.store = store;
    }

    /** The block to which the caller appends one record. */
    Block blockFor(int recordPartition) throws IOException {
        if (recordPartition != partition || block.isFull()) {
            storeBlock();
            partition = recordPartition;
        }
        return block;
    }

    void append(RecordBatch batch) throws IOException {
        byte[] bytes = batch.bytes;
        for (int i = 0; i < batch.count; i++) {
            int key = batch.edges[2 * i];
            int value = batch.edges[2 * i + 1];
            blockFor(batch.partitions[i])
                    .append(bytes, key, value - key, bytes, value, batch.edges[2 * i + 2] - value, 1);
        }
    }

    /** About how many distinct keys were written: a key that spans blocks counts once in each. */
    long keyChanges() {
        return block.keyChanges;
    }

    Run finish() throws IOException {
        storeBlock();
        return new Run(store, stored);
    }

    private void storeBlock() throws IOException {
        if (block.length > 0) {
            stored.add(store.put(partition, block));
            block.clear();
        }
    }
}
