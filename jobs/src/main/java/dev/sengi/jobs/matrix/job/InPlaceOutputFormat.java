package dev.sengi.jobs.matrix.job;

import dev.sengi.jobs.matrix.store.PlacedBuffer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * Writes each value at the position that its key gives, in one local file: for tasks on the driver's machine, which so
 * spare it a copy of the result. An attempt that runs again writes the same bytes, so there is nothing to commit.
 */
final class InPlaceOutputFormat extends NullOutputFormat<LongWritable, BytesWritable> {
    static final String FILE = "sengi.matmul.result";

    @Override
    public RecordWriter<LongWritable, BytesWritable> getRecordWriter(TaskAttemptContext task) {
        Path file = Path.of(task.getConfiguration().get(FILE));
        return new RecordWriter<>() {
            private PlacedBuffer.@Nullable Sink sink;

            @Override
            public void write(LongWritable position, BytesWritable bytes) throws IOException {
                if (sink == null) {
                    sink = PlacedBuffer.Sink.into(file);
                }
                sink.write(position.get(), ByteBuffer.wrap(bytes.getBytes(), 0, bytes.getLength()));
            }

            @Override
            public void close(TaskAttemptContext sameTask) throws IOException {
                if (sink != null) {
                    sink.close();
                }
            }
        };
    }
}
