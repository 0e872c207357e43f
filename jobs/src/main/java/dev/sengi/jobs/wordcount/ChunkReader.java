package dev.sengi.jobs.wordcount;

import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/**
 * Reads a share as chunks of whole words. A chunk ends in a delimiter, and its array has at least {@link #PADDING} more
 * bytes, so that it can be read in wide steps.
 */
final class ChunkReader extends RecordReader<NullWritable, BytesWritable> {
    static final int PADDING = Long.SIZE;

    /** Stays in the second-level cache between the read and the scan. */
    private static final int CHUNK_BYTES = 128 << 10;

    private static final int MAX_ARRAY_BYTES = Integer.MAX_VALUE - 8;

    private final CombineFileSplit share;
    private final TaskAttemptContext context;
    private final CompressionCodecFactory codecs;
    private final boolean linesArePlain;

    private byte[] buffer = new byte[CHUNK_BYTES + PADDING];
    private BytesWritable chunk = new BytesWritable(buffer, 0);
    /** The bytes from the chunk's end up to here are the start of a word that the next chunk completes. */
    private int filled;

    private int piece;
    private long finishedBytes;
    private @Nullable Source source;
    private volatile float progress;

    ChunkReader(CombineFileSplit share, TaskAttemptContext context) {
        this.share = share;
        this.context = context;
        codecs = new CompressionCodecFactory(context.getConfiguration());
        linesArePlain = LineSource.linesArePlain(context.getConfiguration());
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) {}

    @Override
    public boolean nextKeyValue() throws IOException, InterruptedException {
        filled -= chunk.getLength();
        System.arraycopy(buffer, chunk.getLength(), buffer, 0, filled);
        int end;
        try {
            end = fill();
            while (end == 0 && filled > 0) {
                growForLongWord();
                end = fill();
            }
            progress = measureProgress();
        } catch (IOException e) {
            throw new IOException("cannot read " + share.getPath(piece) + ": " + e.getMessage(), e);
        }
        chunk = new BytesWritable(buffer, end);
        return end > 0;
    }

    /** Returns where the last whole word and its delimiters end. */
    private int fill() throws IOException, InterruptedException {
        int limit = buffer.length - PADDING;
        while (filled < limit && piece < share.getNumPaths()) {
            if (source == null) {
                source = open();
            }
            int count = source.read(buffer, filled, limit - filled);
            if (count >= 0) {
                filled += count;
            } else {
                close();
                finishedBytes += share.getLength(piece++);
                buffer[filled++] = '\n';
            }
        }
        int end = filled;
        while (end > 0 && !Bytes.isDelimiter(buffer[end - 1])) {
            end--;
        }
        return end;
    }

    private Source open() throws IOException, InterruptedException {
        FileSplit range =
                new FileSplit(share.getPath(piece), share.getOffset(piece), share.getLength(piece), new String[0]);
        return linesArePlain && codecs.getCodec(range.getPath()) == null
                ? new RangeSource(range, context.getConfiguration())
                : new LineSource(range, context);
    }

    private void growForLongWord() throws IOException {
        if (buffer.length == MAX_ARRAY_BYTES) {
            throw new IOException("it has a word of 2 GiB or more, which no Hadoop key can hold");
        }
        buffer = Arrays.copyOf(buffer, (int) Math.min(2L * buffer.length, MAX_ARRAY_BYTES));
    }

    private float measureProgress() throws IOException, InterruptedException {
        float ofPiece = source == null ? 0 : source.progress() * share.getLength(piece);
        return Math.min(1, (finishedBytes + ofPiece) / Math.max(1, share.getLength()));
    }

    @Override
    public NullWritable getCurrentKey() {
        return NullWritable.get();
    }

    @Override
    public BytesWritable getCurrentValue() {
        return chunk;
    }

    @Override
    public float getProgress() {
        return progress;
    }

    @Override
    public void close() throws IOException {
        Source open = source;
        source = null;
        if (open != null) {
            open.close();
        }
    }
}
