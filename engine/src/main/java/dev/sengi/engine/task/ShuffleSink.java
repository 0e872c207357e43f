package dev.sengi.engine.task;

import dev.sengi.engine.parallel.Trace;
import dev.sengi.engine.records.ShuffleCollector;
import dev.sengi.engine.shuffle.MapBuffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapred.Partitioner;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A map's output when there are reducers. With one reducer the partitioner is never made, as on Hadoop. The output of
 * lanes is joined in order before the combiner sees it, so it is that of one thread.
 */
final class ShuffleSink<K, V> extends Sink<K, V> {
    private final MapTask task;
    private final int partitions;

    /** In the order of their records. */
    private final List<ShuffleCollector<?, ?>> collectors = new ArrayList<>();

    /** Beside the task's own, which it does not own. */
    private final List<MapBuffer> buffers = new ArrayList<>();

    /** The last of the collectors; null while that is set aside. */
    private @Nullable ShuffleCollector<K, V> collector;

    private @Nullable Partitioner<K, V> oldPartitioner;
    private org.apache.hadoop.mapreduce.@Nullable Partitioner<K, V> newPartitioner;

    ShuffleSink(MapTask task) throws IOException {
        super(task.scope);
        this.task = task;
        partitions = task.conf.getNumReduceTasks();
        ShuffleCollector<K, V> first = open(task.isLane() ? newBuffer() : task.buffer);
        Trace trace = task.trace();
        if (trace != null) {
            first.watch(trace::add);
            trace.whenEnded(() -> first.watch(null));
        }
    }

    /** A partitioner may use what the mapper's {@code configure} has loaded. */
    @Override
    void start() {
        if (partitions > 1 && !task.isLane()) {
            Class<?> type = task.usesNewApi()
                    ? task.conf.getClass(MRJobConfig.PARTITIONER_CLASS_ATTR, HashPartitioner.class)
                    : task.conf.getPartitionerClass();
            setRoot(ReflectionUtils.newInstance(type, task.conf));
        }
    }

    @Override
    protected void accept(K key, V value) throws IOException {
        int partition = 0;
        if (newPartitioner != null) {
            partition = newPartitioner.getPartition(key, value, partitions);
        } else if (oldPartitioner != null) {
            partition = oldPartitioner.getPartition(key, value, partitions);
        }
        (collector != null ? collector : open(newBuffer())).collect(key, value, partition);
    }

    @Override
    void finish() throws IOException {
        if (task.isLane()) {
            beforeLanes();
            return;
        }
        task.sortNanos = System.nanoTime();
        if (collectors.size() > 1) {
            beforeLanes();
        }
        for (ShuffleCollector<?, ?> later : collectors.subList(1, collectors.size())) {
            collectors.get(0).append(later);
        }
        task.setOutput(collectors.get(0).finish());
    }

    @Override
    public void close() throws IOException {
        if (!task.isLane()) {
            release();
        }
    }

    @Override
    boolean takesLanes() {
        return true;
    }

    /** What a combiner has made is not in the trace. */
    @Override
    boolean completeTrace() {
        return task.scope.tally(TaskCounter.COMBINE_INPUT_RECORDS).getValue() == 0;
    }

    @Override
    void beforeLanes() throws IOException {
        if (collector != null) {
            collector.setAside();
            collector = null;
        }
    }

    @Override
    void keep(Sink<?, ?> lane) throws IOException {
        beforeLanes();
        collectors.addAll(((ShuffleSink<?, ?>) lane).collectors);
        buffers.addAll(((ShuffleSink<?, ?>) lane).buffers);
    }

    @Override
    void release() throws IOException {
        for (MapBuffer buffer : buffers) {
            buffer.close();
        }
        for (ShuffleCollector<?, ?> each : collectors) {
            each.close();
        }
    }

    @Override
    @Nullable
    Object root() {
        return newPartitioner != null ? newPartitioner : oldPartitioner;
    }

    @Override
    @SuppressWarnings("unchecked")
    void setRoot(@Nullable Object partitioner) {
        if (task.usesNewApi()) {
            newPartitioner = (org.apache.hadoop.mapreduce.Partitioner<K, V>) partitioner;
        } else {
            oldPartitioner = (Partitioner<K, V>) partitioner;
        }
    }

    private ShuffleCollector<K, V> open(MapBuffer buffer) throws IOException {
        ShuffleCollector<K, V> opened = new ShuffleCollector<>(task.scope, buffer);
        collectors.add(opened);
        collector = opened;
        return opened;
    }

    private MapBuffer newBuffer() {
        buffers.add(task.buffer.newSibling());
        return buffers.get(buffers.size() - 1);
    }
}
