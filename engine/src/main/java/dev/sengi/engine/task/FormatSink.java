package dev.sengi.engine.task;

import dev.sengi.engine.records.Tally;
import dev.sengi.engine.text.LineBatcher;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/** Writes straight to the job's output format: a reducer's output, or a map's when there are no reducers. */
final class FormatSink<K, V> extends Sink<K, V> {
    /** A record writer of either API. */
    private interface Writer extends LineBatcher.Writer {
        void close() throws IOException, InterruptedException;
    }

    private final Writer writer;
    private final @Nullable LineBatcher lines;
    private final Tally records;

    private FormatSink(Task task, Object format, Writer writer, TaskCounter count) {
        super(task.scope);
        this.writer = writer;
        lines = LineBatcher.of(format, task.conf, writer);
        records = task.scope.tally(count);
    }

    @SuppressWarnings("unchecked")
    static <K, V> Sink<K, V> newApi(Task task, OutputFormat<?, ?> format, TaskAttemptContext context, TaskCounter count)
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
        return new FormatSink<>(task, format, writer, count);
    }

    @SuppressWarnings("unchecked")
    static <K, V> Sink<K, V> oldApi(Task task, TaskCounter count) throws IOException {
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
        return new FormatSink<>(task, format, writer, count);
    }

    @Override
    protected void accept(K key, V value) throws IOException, InterruptedException {
        if (lines != null) {
            lines.write(key, value);
        } else {
            writer.write(key, value);
        }
        records.increment(1);
    }

    @Override
    public void close() throws IOException {
        try {
            try {
                if (lines != null) {
                    lines.flush();
                }
            } finally {
                writer.close();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted while closing the output", e);
        }
    }
}
