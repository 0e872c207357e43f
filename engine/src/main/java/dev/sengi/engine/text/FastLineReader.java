package dev.sengi.engine.text;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.jspecify.annotations.Nullable;

/** Stands in for {@code TextInputFormat}'s reader on local files, plain or gzip. {@link NewApiLineReader} adapts it. */
public final class FastLineReader implements RecordReader<LongWritable, Text> {
    /** Below this, starting a thread costs more than it saves. */
    private static final long MIN_READ_AHEAD_BYTES = 1 << 20;

    private final FSDataInputStream file;
    private final SplitLines lines;
    private final boolean compressed;
    private final long firstLine;
    private final long end;

    private FastLineReader(FSDataInputStream file, SplitLines lines, boolean compressed, long end) throws IOException {
        this.file = file;
        this.lines = lines;
        this.compressed = compressed;
        this.end = end;
        lines.skipPartialLine();
        firstLine = lines.position();
    }

    public static @Nullable FastLineReader open(
            Configuration conf, org.apache.hadoop.mapred.FileSplit split, boolean spareThread) throws IOException {
        return open(conf, new FileSplit(split.getPath(), split.getStart(), split.getLength(), null), spareThread);
    }

    /** Returns null for a split or settings that only Hadoop's reader handles. */
    public static @Nullable FastLineReader open(Configuration conf, FileSplit split, boolean spareThread)
            throws IOException {
        if (!readsPlainLines(conf, split.getPath())) {
            return null;
        }
        FileSystem fs = split.getPath().getFileSystem(conf);
        long start = split.getStart();
        long end = start + split.getLength();
        CompressionCodec codec = new CompressionCodecFactory(conf).getCodec(split.getPath());
        if (codec != null
                && (codec.getClass() != GzipCodec.class
                        || start != 0
                        || end < fs.getFileStatus(split.getPath()).getLen())) {
            return null;
        }
        int stockBufferBytes = conf.getInt(CommonConfigurationKeysPublic.IO_FILE_BUFFER_SIZE_KEY, 64 << 10);
        FSDataInputStream file = fs.open(split.getPath());
        try {
            if (codec == null) {
                file.seek(start);
                return new FastLineReader(file, new SplitLines(file, start, end, stockBufferBytes), false, end);
            }
            InputStream text = codec.createInputStream(file);
            InputStream ahead = spareThread && end >= MIN_READ_AHEAD_BYTES ? new ReadAheadStream(text) : text;
            return new FastLineReader(file, new SplitLines(ahead, 0, Long.MAX_VALUE, stockBufferBytes), true, end);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeStream(file);
            throw e;
        }
    }

    /** Whether a split of this file has the same lines as its parts together, wherever it is cut. */
    public static boolean canCutAnywhere(Configuration conf, Path file) {
        return readsPlainLines(conf, file) && new CompressionCodecFactory(conf).getCodec(file) == null;
    }

    private static boolean readsPlainLines(Configuration conf, Path file) {
        return conf.get("textinputformat.record.delimiter") == null
                && conf.getInt(LineRecordReader.MAX_LINE_LENGTH, Integer.MAX_VALUE) == Integer.MAX_VALUE
                && "file".equals(file.toUri().getScheme());
    }

    @Override
    public boolean next(LongWritable offset, Text line) throws IOException {
        if (lines.isPastEnd()) {
            return false;
        }
        offset.set(lines.position());
        return lines.read(line);
    }

    @Override
    public LongWritable createKey() {
        return new LongWritable();
    }

    @Override
    public Text createValue() {
        return new Text();
    }

    @Override
    public long getPos() {
        return lines.position();
    }

    @Override
    public float getProgress() throws IOException {
        long done = (compressed ? file.getPos() : lines.position()) - firstLine;
        return firstLine == end ? 0 : Math.min(1, done / (float) (end - firstLine));
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
