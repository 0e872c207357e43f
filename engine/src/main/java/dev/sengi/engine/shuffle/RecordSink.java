package dev.sengi.engine.shuffle;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Takes serialised records. For each: call {@link #beginRecord}, write the key to {@link #batch}, call
 * {@link RecordBatch#endKey}, write the value, and call {@link #endRecord}.
 */
public final class RecordSink {
    interface Consumer {
        void accept(RecordBatch batch) throws IOException;
    }

    private final RecordBatch batch;
    private final Consumer consumer;
    private @Nullable Throwable failure;

    RecordSink(RecordBatch batch, Consumer consumer) {
        this.batch = batch;
        this.consumer = consumer;
        batch.clear();
    }

    public RecordBatch batch() {
        return batch;
    }

    public void beginRecord() {
        batch.beginRecord();
    }

    /** Returns the record's length in bytes. */
    public int endRecord(int partition) throws IOException {
        int length = batch.endRecord(partition);
        if (batch.isFull()) {
            flush();
        }
        return length;
    }

    /** A failure here has lost records, so it is thrown again at each flush: a mapper that swallows it still fails. */
    void flush() throws IOException {
        try {
            if (failure != null) {
                throw new IOException("Map output was lost to an earlier failure", failure);
            }
            if (batch.count > 0) {
                consumer.accept(batch);
            }
        } catch (Throwable e) {
            failure = failure == null ? e : failure;
            throw e;
        } finally {
            batch.clear();
        }
    }
}
