package dev.sengi.engine.task;

import dev.sengi.engine.records.Tally;
import dev.sengi.engine.text.LineBatcher;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/** Writes straight to the job's output format: a reducer's output, or a map's when there are no reducers. */
final class FormatSink<K, V> extends Sink<K, V> {
    /** A record writer of either API. */
    private interface Writer extends LineBatcher.Writer {
        default void close() throws IOException, InterruptedException {}
    }

    private final Writer writer;
    private final @Nullable LineBatcher lines;
    private final Tally records;
    private boolean closed;

    private FormatSink(Task task, Writer writer, @Nullable LineBatcher lines, TaskCounter count) {
        super(task.scope);
        this.writer = writer;
        this.lines = lines;
        records = task.scope.tally(count);
    }

    @SuppressWarnings("unchecked")
    static <K, V> FormatSink<K, V> newApi(
            Task task, OutputFormat<?, ?> format, TaskAttemptContext context, TaskCounter count)
            throws IOException, InterruptedException {
        RecordWriter<Object, Object> real = (RecordWriter<Object, Object>) format.getRecordWriter(context);
        Writer writer = new Writer() {
            @Override
            public void write(@Nullable Object key, @Nullable Object value) throws IOException, InterruptedException {
                real.write(key, value);
            }

            @Override
            public void close() throws IOException, InterruptedException {
                real.close(context);
            }
        };
        return new FormatSink<>(task, writer, LineBatcher.of(format, task.conf, writer), count);
    }

    @SuppressWarnings("unchecked")
    static <K, V> FormatSink<K, V> oldApi(Task task, TaskCounter count) throws IOException {
        String name = "part" + WorkFolder.nameSuffix(task.id);
        org.apache.hadoop.mapred.OutputFormat<Object, Object> format = task.conf.getOutputFormat();
        org.apache.hadoop.mapred.RecordWriter<Object, Object> real =
                format.getRecordWriter(FileSystem.get(task.conf), task.conf, name, task.reporter);
        Writer writer = new Writer() {
            @Override
            public void write(@Nullable Object key, @Nullable Object value) throws IOException {
                real.write(key, value);
            }

            @Override
            public void close() throws IOException {
                real.close(task.reporter);
            }
        };
        return new FormatSink<>(task, writer, LineBatcher.of(format, task.conf, writer), count);
    }

    /** For a reducer's lane: its lines go to the writer, and from there to the task's {@link #writeBatch}. */
    static <K, V> FormatSink<K, V> ofBatches(Task lane, LineBatcher.Writer batches) {
        LineBatcher lines = LineBatcher.ofBatchesOnly(lane.conf, batches);
        return new FormatSink<>(lane, batches::write, lines, TaskCounter.REDUCE_OUTPUT_RECORDS);
    }

    void writeBatch(Text batch) throws IOException, InterruptedException {
        writer.write(batch, null);
    }

    void flush() throws IOException {
        try {
            if (lines != null) {
                lines.flush();
            }
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    @Override
    protected void accept(K key, V value) throws IOException, InterruptedException {
        if (lines != null && !closed) {
            lines.write(key, value);
        } else {
            writer.write(key, value);
        }
        records.increment(1);
    }

    @Override
    public void close() throws IOException {
        closed = true; // A late record must meet the writer's refusal, and not vanish in a batch.
        try {
            try {
                flush();
            } finally {
                writer.close();
            }
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    private static IOException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new IOException("Interrupted while closing the output", cause);
    }
}
