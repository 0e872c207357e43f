package dev.sengi.jobs.wordcount;

import dev.sengi.engine.config.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/**
 * Lays the input files end to end and cuts them into equal shares, one for each map. A file that cannot be cut goes
 * whole to one share, which may leave others empty.
 */
final class SharesInputFormat extends FileInputFormat<NullWritable, BytesWritable> {
    /** How many maps can run at once. Not set on a cluster. */
    static final String THREADS = "sengi.wordcount.threads";

    /** A smaller share is counted in less time than another task takes to start. */
    private static final long MIN_SHARE_BYTES = 1 << 20;

    private static final long CLUSTER_SHARE_BYTES = 256L << 20;

    private record Piece(FileStatus file, long start, long length) {}

    @Override
    public RecordReader<NullWritable, BytesWritable> createRecordReader(InputSplit split, TaskAttemptContext context) {
        return new ChunkReader((CombineFileSplit) split, context);
    }

    @Override
    public List<InputSplit> getSplits(JobContext job) throws IOException {
        Configuration conf = job.getConfiguration();
        List<FileStatus> files = files(job);
        long total = 0;
        for (FileStatus file : files) {
            total += file.getLen();
        }
        int maps = new Settings(conf).maps().orElse(0);
        List<List<Piece>> shares = cut(files, total, maps > 0 ? maps : defaultMaps(conf, total), conf);
        List<InputSplit> splits = new ArrayList<>();
        for (List<Piece> share : shares) {
            if (maps > 0 || !share.isEmpty()) {
                splits.add(split(share, conf));
            }
        }
        return splits;
    }

    private List<FileStatus> files(JobContext job) throws IOException {
        List<FileStatus> files = new ArrayList<>();
        for (FileStatus file : listStatus(job)) {
            if (!file.isDirectory()) {
                files.add(file);
            } else if (!job.getConfiguration().getBoolean(INPUT_DIR_NONRECURSIVE_IGNORE_SUBDIRS, false)) {
                throw new IOException(file.getPath() + " is a folder inside an input folder. To count its files too,"
                        + " add -D " + INPUT_DIR_RECURSIVE + "=true");
            }
        }
        return files;
    }

    private static int defaultMaps(Configuration conf, long totalBytes) {
        int threads = conf.getInt(THREADS, 0);
        return threads > 0
                ? (int) Math.min(threads, 1 + totalBytes / MIN_SHARE_BYTES)
                : (int) Math.min(WordCount.MAX_TASKS, 1 + totalBytes / CLUSTER_SHARE_BYTES);
    }

    private static List<List<Piece>> cut(List<FileStatus> files, long totalBytes, int count, Configuration conf) {
        List<List<Piece>> shares = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            shares.add(new ArrayList<>());
        }
        CompressionCodecFactory codecs = new CompressionCodecFactory(conf);
        boolean linesArePlain = LineSource.linesArePlain(conf);
        long shareBytes = totalBytes / count + 1;
        long before = 0;
        for (FileStatus file : files) {
            CompressionCodec codec = codecs.getCodec(file.getPath());
            long length = file.getLen();
            if (length == 0 || !linesArePlain || (codec != null && !(codec instanceof SplittableCompressionCodec))) {
                shares.get((int) ((before + length / 2) / shareBytes)).add(new Piece(file, 0, length));
            } else {
                for (long start = 0; start < length; ) {
                    long bytes = Math.min(length - start, shareBytes - (before + start) % shareBytes);
                    shares.get((int) ((before + start) / shareBytes)).add(new Piece(file, start, bytes));
                    start += bytes;
                }
            }
            before += length;
        }
        return shares;
    }

    private static InputSplit split(List<Piece> share, Configuration conf) throws IOException {
        Path[] paths = new Path[share.size()];
        long[] starts = new long[share.size()];
        long[] lengths = new long[share.size()];
        for (int i = 0; i < share.size(); i++) {
            paths[i] = share.get(i).file().getPath();
            starts[i] = share.get(i).start();
            lengths[i] = share.get(i).length();
        }
        return new CombineFileSplit(
                paths, starts, lengths, share.isEmpty() ? new String[0] : hosts(share.get(0), conf));
    }

    private static String[] hosts(Piece piece, Configuration conf) throws IOException {
        BlockLocation[] blocks = piece.file()
                .getPath()
                .getFileSystem(conf)
                .getFileBlockLocations(piece.file(), piece.start(), piece.length());
        return blocks.length == 0 ? new String[0] : blocks[0].getHosts();
    }
}
