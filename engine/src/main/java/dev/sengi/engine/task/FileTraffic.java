package dev.sengi.engine.task;

import java.util.IdentityHashMap;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapreduce.FileSystemCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter;

/**
 * The bytes that this thread reads and writes through Hadoop's file systems from now on. Hadoop takes the JVM's totals
 * around every record, which is slow and mixes up tasks that run at once.
 */
final class FileTraffic {
    private record Totals(long read, long written) {}

    private final Map<FileSystem.Statistics, Totals> atStart = totals();

    void addTo(Counters counters, boolean asInput, boolean asOutput) {
        long allRead = 0;
        long allWritten = 0;
        for (Map.Entry<FileSystem.Statistics, Totals> now : totals().entrySet()) {
            Totals before = atStart.getOrDefault(now.getKey(), new Totals(0, 0));
            long read = now.getValue().read - before.read;
            long written = now.getValue().written - before.written;
            String scheme = now.getKey().getScheme();
            if (scheme != null && (read > 0 || written > 0)) {
                counters.findCounter(scheme, FileSystemCounter.BYTES_READ).increment(read);
                counters.findCounter(scheme, FileSystemCounter.BYTES_WRITTEN).increment(written);
                allRead += read;
                allWritten += written;
            }
        }
        if (asInput) {
            counters.findCounter(FileInputFormatCounter.BYTES_READ).increment(allRead);
        }
        if (asOutput) {
            counters.findCounter(FileOutputFormatCounter.BYTES_WRITTEN).increment(allWritten);
        }
    }

    @SuppressWarnings("deprecation")
    private static Map<FileSystem.Statistics, Totals> totals() {
        Map<FileSystem.Statistics, Totals> totals = new IdentityHashMap<>();
        for (FileSystem.Statistics statistics : FileSystem.getAllStatistics()) {
            FileSystem.Statistics.StatisticsData thread = statistics.getThreadStatistics();
            totals.put(statistics, new Totals(thread.getBytesRead(), thread.getBytesWritten()));
        }
        return totals;
    }
}
