package dev.sengi.engine.text;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.KeyValueLineRecordReader;
import org.jspecify.annotations.Nullable;

/** Stands in for {@code KeyValueTextInputFormat}'s reader in both APIs, so that lanes can start at any line. */
public final class KeyValueLineReader extends RecordReader<Text, Text>
        implements org.apache.hadoop.mapred.RecordReader<Text, Text>, Refilling {
    private final FastLineReader lines;
    private final byte separator;
    private final LongWritable offset = new LongWritable();
    private final Text line = new Text();
    private @Nullable Text key;
    private @Nullable Text value;

    public KeyValueLineReader(FastLineReader lines, Configuration conf) {
        this.lines = lines;
        separator = (byte)
                conf.get(KeyValueLineRecordReader.KEY_VALUE_SEPARATOR, "\t").charAt(0);
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) {}

    @Override
    public boolean nextKeyValue() throws IOException {
        if (!lines.next(offset, line)) {
            return false;
        }
        key = key == null ? new Text() : key;
        value = value == null ? new Text() : value;
        split(key, value);
        return true;
    }

    @Override
    public boolean next(Text intoKey, Text intoValue) throws IOException {
        boolean found = lines.next(offset, line);
        if (found) {
            split(intoKey, intoValue);
        }
        return found;
    }

    @Override
    public void refill(@Nullable Object newKey, @Nullable Object newValue) {
        key = (Text) newKey;
        value = (Text) newValue;
    }

    @Override
    public @Nullable Text getCurrentKey() {
        return key;
    }

    @Override
    public @Nullable Text getCurrentValue() {
        return value;
    }

    @Override
    public Text createKey() {
        return new Text();
    }

    @Override
    public Text createValue() {
        return new Text();
    }

    @Override
    public long getPos() {
        return lines.getPos();
    }

    @Override
    public float getProgress() throws IOException {
        return lines.getProgress();
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }

    private void split(Text intoKey, Text intoValue) {
        int at = KeyValueLineRecordReader.findSeparator(line.getBytes(), 0, line.getLength(), separator);
        KeyValueLineRecordReader.setKeyValue(intoKey, intoValue, line.getBytes(), line.getLength(), at);
    }
}
