package dev.sengi.engine.task;

import dev.sengi.engine.records.Tally;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Sinks that write straight to the job's output format: a reducer's, or a map's when there are no reducers. */
final class FormatSinks {
    private FormatSinks() {}

    @SuppressWarnings("unchecked")
    static <K, V> Sink<K, V> newApi(Task task, OutputFormat<?, ?> format, TaskAttemptContext context, TaskCounter count)
            throws IOException, InterruptedException {
        RecordWriter<K, V> writer = (RecordWriter<K, V>) format.getRecordWriter(context);
        Tally records = task.scope.tally(count);
        return new Sink<>(task.scope) {
            @Override
            protected void accept(K key, V value) throws IOException, InterruptedException {
                writer.write(key, value);
                records.increment(1);
            }

            @Override
            public void close() throws IOException {
                try {
                    writer.close(context);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new IOException("Interrupted while closing the output", e);
                }
            }
        };
    }

    @SuppressWarnings("unchecked")
    static <K, V> Sink<K, V> oldApi(Task task, TaskCounter count) throws IOException {
        String number = Integer.toString(task.id.getTaskID().getId());
        String name =
                "part-".concat("0".repeat(Math.max(0, 5 - number.length()))).concat(number);
        org.apache.hadoop.mapred.RecordWriter<K, V> writer =
                task.conf.getOutputFormat().getRecordWriter(FileSystem.get(task.conf), task.conf, name, task.reporter);
        Tally records = task.scope.tally(count);
        return new Sink<>(task.scope) {
            @Override
            protected void accept(K key, V value) throws IOException {
                writer.write(key, value);
                records.increment(1);
            }

            @Override
            public void close() throws IOException {
                writer.close(task.reporter);
            }
        };
    }
}
