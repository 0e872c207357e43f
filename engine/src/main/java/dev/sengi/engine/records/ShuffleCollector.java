package dev.sengi.engine.records;

import dev.sengi.engine.config.Settings;
import dev.sengi.engine.shuffle.HadoopSort;
import dev.sengi.engine.shuffle.KeyOrder;
import dev.sengi.engine.shuffle.LoneMapOutput;
import dev.sengi.engine.shuffle.MapBuffer;
import dev.sengi.engine.shuffle.MapOutput;
import dev.sengi.engine.shuffle.RecordSink;
import dev.sengi.engine.shuffle.Run;
import dev.sengi.engine.shuffle.StableMapOutput;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.util.IndexedSorter;
import org.apache.hadoop.util.QuickSort;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Checks, counts and serialises one map's output, and hands it to the shuffle. For one thread at a time. */
public final class ShuffleCollector<K, V> implements Closeable {
    private final RecordEncoder<K, V> encoder;
    private final int partitions;
    private final MapOutput output;
    private final RecordSink sink;
    private final Tally records;
    private final Tally bytes;

    /**
     * The output again, if it spills ever larger pieces and then combines them again, as uneven pieces show most faults
     * of a combiner.
     */
    private final @Nullable StableMapOutput combiningOften;

    public ShuffleCollector(TaskScope task, MapBuffer buffer) throws IOException {
        this(task, buffer, JobComparator.forSorting(task.conf).order());
    }

    /** @param order the job's sort order, which the caller may have wrapped */
    public ShuffleCollector(TaskScope task, MapBuffer buffer, KeyOrder order) throws IOException {
        JobConf conf = task.conf;
        encoder = new RecordEncoder<>(conf);
        partitions = conf.getNumReduceTasks();
        records = task.tally(TaskCounter.MAP_OUTPUT_RECORDS);
        bytes = task.tally(TaskCounter.MAP_OUTPUT_BYTES);
        long sortBytes = (long) conf.getInt(MRJobConfig.IO_SORT_MB, MRJobConfig.DEFAULT_IO_SORT_MB) << 20;
        long spillBytes = (long) (sortBytes * conf.getFloat(MRJobConfig.MAP_SORT_SPILL_PERCENT, 0.8f));
        MapOutput.Combiner combiner = JobCombiner.of(task);
        Settings settings = new Settings(conf);
        Settings.Rerun rerun = settings.rerun();
        combiningOften = rerun == Settings.Rerun.COMBINING_OFTEN
                ? new StableMapOutput(buffer, order, partitions, combiner, spillBytes)
                : null;
        if (combiningOften != null) {
            output = combiningOften;
        } else if (conf.getNumMapTasks() == 1 && (rerun == Settings.Rerun.NO || rerun == Settings.Rerun.PLAIN)) {
            HadoopSort sort = hadoopSort(conf, sortBytes, spillBytes, settings.threads() > 1 && order.isPure());
            output = new LoneMapOutput(buffer, order, partitions, combiner, spillBytes, sort);
        } else {
            output = new StableMapOutput(buffer, order, partitions, combiner, spillBytes);
        }
        sink = output.input();
    }

    /** The messages are Hadoop's, which people search for and tests match. */
    public void collect(K key, V value, int partition) throws IOException {
        if (key.getClass() != encoder.keyClass) {
            throw mismatch("key", encoder.keyClass, key);
        }
        if (value.getClass() != encoder.valueClass) {
            throw mismatch("value", encoder.valueClass, value);
        }
        if (partition < 0 || partition >= partitions) {
            throw new IOException("Illegal partition for " + key + " (" + partition + ")");
        }
        bytes.increment(encoder.write(key, value, partition, sink));
        records.increment(1);
        if (combiningOften != null && Long.bitCount(records.getValue() + 1) == 1) {
            combiningOften.spill();
        }
    }

    /** Shows the watcher each record that is collected from now on; null ends that. */
    public void watch(@Nullable RecordWatcher watcher) {
        encoder.watcher = watcher;
    }

    /** Sorts and combines what is left. Returns the map's runs, in the order of their records' arrival. */
    public List<Run> finish() throws IOException {
        return combiningOften != null ? output.finishCombiningAgain(1) : output.finish();
    }

    /** For output that will cross a network: see {@link MapOutput#finishCombiningAgain}. */
    public List<Run> finishCombiningAgain(int minSpills) throws IOException {
        return output.finishCombiningAgain(minSpills);
    }

    /** In place of {@link #finish}, for one lane of a map: see {@link MapOutput#setAside}. */
    public void setAside() throws IOException {
        output.setAside();
    }

    /** See {@link MapOutput#append}. */
    public void append(ShuffleCollector<?, ?> later) throws IOException {
        output.append(later.output);
    }

    @Override
    public void close() throws IOException {
        output.close();
    }

    /** In a heap that cannot hold its sort buffer Hadoop has no answer at all, and a large map had better fit. */
    private static HadoopSort hadoopSort(JobConf conf, long sortBytes, long spillBytes, boolean twoThreads) {
        long heapBytes = Runtime.getRuntime().maxMemory();
        long maxBytes = sortBytes < heapBytes ? spillBytes : Math.min(spillBytes, heapBytes / 4);
        Class<? extends IndexedSorter> sorter =
                conf.getClass(MRJobConfig.MAP_SORT_CLASS, QuickSort.class, IndexedSorter.class);
        return new HadoopSort(ReflectionUtils.newInstance(sorter, conf), maxBytes, twoThreads);
    }

    private static IOException mismatch(String what, Class<?> expected, Object received) {
        return new IOException("Type mismatch in " + what + " from map: expected " + expected.getName() + ", received "
                + received.getClass().getName());
    }
}
