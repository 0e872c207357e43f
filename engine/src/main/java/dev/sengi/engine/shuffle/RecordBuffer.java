package dev.sengi.engine.shuffle;

import java.io.IOException;

/** Holds unsorted records, and gives them up sorted. Its arrays are kept for the next records. */
interface RecordBuffer {
    /** The memory needed to take this batch as well, and then to drain. */
    long bytesNeededWith(RecordBatch batch);

    void add(RecordBatch batch);

    /** Writes all records by partition, key and arrival, and forgets them. */
    void drainTo(RunWriter run, KeyOrder order) throws IOException;
}
