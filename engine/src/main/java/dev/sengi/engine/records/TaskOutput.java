package dev.sengi.engine.records;

import dev.sengi.engine.concurrent.BiasedLock;
import java.io.IOException;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Where a mapper, combiner or reducer of either API writes, from any of its threads, one record at a time. */
public abstract class TaskOutput<K, V> extends RecordWriter<K, V> implements OutputCollector<K, V> {
    private final BiasedLock lock = new BiasedLock();
    private final TaskScope task;

    protected TaskOutput(TaskScope task) {
        this.task = task;
    }

    protected abstract void accept(K key, V value) throws IOException, InterruptedException;

    @Override
    public final void write(K key, V value) throws IOException, InterruptedException {
        task.checkCancelled();
        boolean asOwner = lock.lock();
        try {
            accept(key, value);
        } finally {
            lock.unlock(asOwner);
        }
    }

    @Override
    public final void collect(K key, V value) throws IOException {
        try {
            write(key, value);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted while writing", e);
        }
    }

    /** The engine closes what lies behind an output; the job never sees this object as a writer. */
    @Override
    public void close(TaskAttemptContext context) throws IOException, InterruptedException {}
}
