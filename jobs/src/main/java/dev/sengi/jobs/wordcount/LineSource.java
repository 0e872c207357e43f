package dev.sengi.jobs.wordcount;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;

/** The lines that Hadoop's own reader finds: for compressed files, and for settings that change what a line is. */
final class LineSource implements Source {
    private static final byte[] LINE_END = {'\n'};

    private final RecordReader<LongWritable, Text> lines;
    private Text line = new Text();
    private int taken;

    LineSource(FileSplit range, TaskAttemptContext context) throws IOException, InterruptedException {
        lines = new TextInputFormat().createRecordReader(range, context);
        try {
            lines.initialize(range, context);
        } catch (IOException e) {
            IOUtils.closeStream(lines);
            throw e;
        }
    }

    /** Whether line ends are just more delimiters, and no line is dropped for its length. */
    static boolean linesArePlain(Configuration conf) {
        return conf.get("textinputformat.record.delimiter") == null
                && conf.getInt(LineRecordReader.MAX_LINE_LENGTH, Integer.MAX_VALUE) == Integer.MAX_VALUE;
    }

    @Override
    public int read(byte[] buffer, int offset, int room) throws IOException, InterruptedException {
        if (taken == line.getLength()) {
            if (!lines.nextKeyValue()) {
                return -1;
            }
            line = lines.getCurrentValue();
            line.append(LINE_END, 0, 1);
            taken = 0;
        }
        int count = Math.min(room, line.getLength() - taken);
        System.arraycopy(line.getBytes(), taken, buffer, offset, count);
        taken += count;
        return count;
    }

    @Override
    public float progress() throws IOException, InterruptedException {
        return lines.getProgress();
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
