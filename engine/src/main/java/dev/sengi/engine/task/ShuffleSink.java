package dev.sengi.engine.task;

import dev.sengi.engine.records.ShuffleCollector;
import dev.sengi.engine.shuffle.MapBuffer;
import dev.sengi.engine.shuffle.Run;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapred.Partitioner;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** A map's output when there are reducers. With one reducer the partitioner is never made, as on Hadoop. */
final class ShuffleSink<K, V> extends Sink<K, V> {
    private final MapTask task;
    private final ShuffleCollector<K, V> collector;
    private final int partitions;
    private @Nullable Partitioner<K, V> oldPartitioner;
    private org.apache.hadoop.mapreduce.@Nullable Partitioner<K, V> newPartitioner;

    ShuffleSink(MapTask task, MapBuffer buffer) throws IOException {
        super(task.scope);
        this.task = task;
        collector = new ShuffleCollector<>(task.scope, buffer);
        partitions = task.conf.getNumReduceTasks();
    }

    /** A partitioner may use what the mapper's {@code configure} has loaded. */
    @Override
    void start() {
        boolean newApi = task.usesNewApi();
        oldPartitioner = partitions > 1 && !newApi ? make(task, task.conf.getPartitionerClass()) : null;
        newPartitioner = partitions > 1 && newApi
                ? make(task, task.conf.getClass(MRJobConfig.PARTITIONER_CLASS_ATTR, HashPartitioner.class))
                : null;
    }

    @Override
    protected void accept(K key, V value) throws IOException {
        int partition = 0;
        if (newPartitioner != null) {
            partition = newPartitioner.getPartition(key, value, partitions);
        } else if (oldPartitioner != null) {
            partition = oldPartitioner.getPartition(key, value, partitions);
        }
        collector.collect(key, value, partition);
    }

    @Override
    void finish() throws IOException {
        task.sortNanos = System.nanoTime();
        List<Run> runs = collector.finish();
        for (Run run : runs) {
            task.scope.tally(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES).increment(run.bytes());
        }
        task.setOutput(runs);
    }

    @Override
    public void close() throws IOException {
        collector.close();
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <T> T make(Task task, Class<?> type) {
        return (T) ReflectionUtils.newInstance(type, task.conf);
    }
}
