package dev.sengi.engine.text;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** A {@link FastLineReader} in the new API, where there is no key or value before the first line or after the last. */
public final class NewApiLineReader extends RecordReader<LongWritable, Text> implements Refilling {
    private final FastLineReader lines;
    private @Nullable LongWritable offset;
    private @Nullable Text line;

    public NewApiLineReader(FastLineReader lines) {
        this.lines = lines;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) {}

    /** Unlike the old API's reader, it also moves the key past a split's last line. A mapper that kept the key sees that. */
    @Override
    public boolean nextKeyValue() throws IOException {
        if (offset == null || line == null) {
            offset = new LongWritable();
            line = new Text();
        }
        offset.set(lines.getPos());
        if (lines.next(offset, line)) {
            return true;
        }
        offset = null;
        line = null;
        return false;
    }

    @Override
    public void refill(@Nullable Object key, @Nullable Object value) {
        offset = (LongWritable) key;
        line = (Text) value;
    }

    @Override
    public @Nullable LongWritable getCurrentKey() {
        return offset;
    }

    @Override
    public @Nullable Text getCurrentValue() {
        return line;
    }

    @Override
    public float getProgress() throws IOException {
        return lines.getProgress();
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
