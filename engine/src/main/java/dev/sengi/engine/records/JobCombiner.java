package dev.sengi.engine.records;

import dev.sengi.engine.parallel.gate.Initialiser;
import dev.sengi.engine.shuffle.MapOutput;
import dev.sengi.engine.shuffle.RecordCursor;
import dev.sengi.engine.shuffle.RecordSink;
import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Runs the job's combiner, of either API: a new instance for each partition, as Hadoop does. */
final class JobCombiner<K, V> implements MapOutput.Combiner {
    private final TaskScope task;
    private final Class<?> combinerClass;
    private final boolean oldApi;
    private final JobComparator<K> grouping;
    private final RecordEncoder<K, V> encoder;
    private final Tally inputRecords;
    private final Tally outputRecords;

    private JobCombiner(TaskScope task, Class<?> combinerClass, boolean oldApi) throws IOException {
        this.task = task;
        this.combinerClass = combinerClass;
        this.oldApi = oldApi;
        grouping = JobComparator.forCombinerGroups(task.conf);
        encoder = new RecordEncoder<>(task.conf);
        inputRecords = task.tally(TaskCounter.COMBINE_INPUT_RECORDS);
        outputRecords = task.tally(TaskCounter.COMBINE_OUTPUT_RECORDS);
    }

    /** Null if the job has none. */
    static MapOutput.@Nullable Combiner of(TaskScope task) throws IOException {
        JobConf conf = task.conf;
        Class<?> oldClass = conf.getCombinerClass();
        Class<?> found = oldClass != null ? oldClass : conf.getClass(MRJobConfig.COMBINE_CLASS_ATTR, null);
        return found == null ? null : new JobCombiner<>(task, found, oldClass != null);
    }

    @Override
    @SuppressWarnings("unchecked")
    public void combine(int partition, RecordCursor records, RecordSink sink) throws IOException {
        Initialiser.checkMayRunAnyTime(combinerClass);
        Object combiner = ReflectionUtils.newInstance(combinerClass, task.conf);
        Tally uncountedGroups = new Tally(TaskCounter.REDUCE_INPUT_GROUPS);
        GroupReader<K, V> input = new GroupReader<>(task, records, grouping, uncountedGroups, inputRecords);
        TaskOutput<K, V> output = new TaskOutput<>(task) {
            @Override
            protected void accept(K key, V value) throws IOException {
                checkClass("key", key, encoder.keyClass);
                checkClass("value", value, encoder.valueClass);
                encoder.write(key, value, partition, sink);
                outputRecords.increment(1);
            }
        };
        if (oldApi) {
            try (Reducer<K, V, K, V> reducer = (Reducer<K, V, K, V>) combiner) {
                input.feed(reducer, output);
            }
            return;
        }
        try {
            ((org.apache.hadoop.mapreduce.Reducer<K, V, K, V>) combiner).run(input.newContext(output, null));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted in the combiner", e);
        }
    }

    private static void checkClass(String what, Object object, Class<?> expected) throws IOException {
        if (object.getClass() != expected) {
            throw new IOException("wrong " + what + " class: " + object.getClass() + " is not " + expected);
        }
    }
}
