package dev.sengi.engine.shuffle;

import java.io.IOException;

/** Holds unsorted records, and gives them up sorted. Its arrays are kept for the next records. */
interface RecordBuffer {
    /** How many records are fetched into the cache together before they are copied out. */
    int FETCH_AHEAD = 64;

    /** The memory needed to take this batch as well, and then to sort; the largest long if it should not. */
    long bytesNeededWith(RecordBatch batch);

    void add(RecordBatch batch);

    /** Orders the records by partition, key and arrival, to be moved out. */
    void sort(KeyOrder order) throws IOException;

    /** The partition of the next record to move, or -1 if there is none. */
    int nextPartition();

    /** Appends the next records to the block until it is full or their partition ends. */
    void moveTo(Block block);

    void clear();
}
