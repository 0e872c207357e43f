package dev.sengi.engine.task;

import dev.sengi.engine.records.ShuffleCollector;
import java.io.IOException;
import org.apache.hadoop.mapred.Partitioner;
import org.apache.hadoop.mapreduce.MRJobConfig;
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

    @SuppressWarnings("unchecked")
    ShuffleSink(MapTask task) throws IOException {
        super(task.scope);
        this.task = task;
        collector = task.stretch != null
                ? (ShuffleCollector<K, V>) task.stretch.collector()
                : new ShuffleCollector<>(task.scope, task.buffer);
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
        if (task.stretch != null) {
            collector.setAside();
            return;
        }
        task.sortNanos = System.nanoTime();
        task.setOutput(collector.finish());
    }

    /** A lane's collector outlives it. */
    @Override
    public void close() throws IOException {
        if (task.stretch == null) {
            collector.close();
        }
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <T> T make(Task task, Class<?> type) {
        return (T) ReflectionUtils.newInstance(type, task.conf);
    }
}
