package dev.sengi.engine.text;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** A {@link FastLineReader} in the new API, where there is no key or value before the first line or after the last. */
public final class NewApiLineReader extends RecordReader<LongWritable, Text> {
    private final FastLineReader lines;
    private final LongWritable offset = new LongWritable();
    private final Text line = new Text();
    private boolean onLine;

    public NewApiLineReader(FastLineReader lines) {
        this.lines = lines;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) {}

    @Override
    public boolean nextKeyValue() throws IOException {
        onLine = lines.next(offset, line);
        return onLine;
    }

    @Override
    public @Nullable LongWritable getCurrentKey() {
        return onLine ? offset : null;
    }

    @Override
    public @Nullable Text getCurrentValue() {
        return onLine ? line : null;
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
