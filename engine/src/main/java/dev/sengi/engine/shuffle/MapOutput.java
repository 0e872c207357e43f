package dev.sengi.engine.shuffle;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Turns one map's records into sorted runs. Write the records to {@link #input}, then call {@link #finish}. */
public interface MapOutput extends Closeable {
    /** The index's room for partition numbers. */
    int MAX_PARTITIONS = 1 << 22;

    /** Reduces the records of one partition, which is not empty. */
    interface Combiner {
        void combine(int partition, RecordCursor input, RecordSink output) throws IOException;
    }

    RecordSink input();

    /** Returns the runs, in the order of their records' arrival. */
    List<Run> finish() throws IOException;

    /**
     * As {@link #finish}. But where Hadoop would have spilled at least {@code minSpills} times, and so would combine once
     * more while it merges, the runs are combined into one.
     */
    List<Run> finishCombiningAgain(int minSpills) throws IOException;

    /** Ends the input of an output that will be joined to others. Does what it can ahead, short of combining. */
    void setAside() throws IOException;

    /**
     * Takes over the records of another part of the same map, as if they had come after this one's. Both must be of one
     * class and have been set aside, and the other must stay open until this one is finished.
     */
    void append(MapOutput later) throws IOException;
}
