package dev.sengi.engine.shuffle;

import org.jspecify.annotations.Nullable;

/** Where a {@link RunStore} keeps one block: at an offset in a slab, or else in its file. */
final class StoredBlock {
    final int partition;
    final int length;
    byte @Nullable [] slab;
    long offset;
    int checksum;

    StoredBlock(int partition, int length) {
        this.partition = partition;
        this.length = length;
    }
}
