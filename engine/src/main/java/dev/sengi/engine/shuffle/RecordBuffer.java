package dev.sengi.engine.shuffle;

import java.io.IOException;

/** Holds unsorted records, and gives them up sorted. Its arrays are kept for the next records. */
abstract class RecordBuffer implements SortedRecords {
    /** How many records are fetched into the cache together before they are copied out. */
    static final int FETCH_AHEAD = 64;

    /** More records than this would only reach further out of the caches, where a merge reads in sequence. */
    static final int MAX_PAGE_BYTES = 20 << 20;

    /** While it is a spare: the memory that its arrays have grown to. */
    long peakBytes;

    /** The memory needed to take this batch as well, and then to sort; the largest long if it should not. */
    abstract long bytesNeededWith(RecordBatch batch, KeyOrder order);

    abstract void add(RecordBatch batch);

    /** Orders the records by partition, key and arrival, to be moved out. */
    abstract void sort(KeyOrder order) throws IOException;

    abstract void clear();

    /** Lets go of objects of the job's own classes. */
    void forgetJob() {}
}
