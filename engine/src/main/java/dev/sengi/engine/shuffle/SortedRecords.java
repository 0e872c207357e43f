package dev.sengi.engine.shuffle;

import java.io.IOException;

/** Records in the order of their partitions and keys, to be moved out once. */
interface SortedRecords {
    /** Takes the records of one partition. */
    interface PartitionConsumer {
        void accept(int partition, BlockSource records) throws IOException;
    }

    /** The partition of the next record to move, or -1 if there is none. */
    int nextPartition();

    /** Appends the next records to the block until it is full or their partition ends. */
    void moveTo(Block block);

    /** Hands out each partition that has any records, through the block. */
    default void drain(Block block, PartitionConsumer consumer) throws IOException {
        while (nextPartition() >= 0) {
            int partition = nextPartition();
            BlockSource source = () -> {
                block.clear();
                if (nextPartition() != partition) {
                    return null;
                }
                moveTo(block);
                return block;
            };
            consumer.accept(partition, source);
            while (source.next() != null) {
                // A combiner may stop reading early; what it leaves is dropped, as on Hadoop.
            }
        }
    }
}
