package dev.sengi.engine.task;

import dev.sengi.engine.config.Settings;
import dev.sengi.engine.observe.Excerpt;
import dev.sengi.engine.records.GroupReader;
import dev.sengi.engine.records.JobComparator;
import dev.sengi.engine.shuffle.PartitionReader;
import dev.sengi.engine.shuffle.ReversedTies;
import dev.sengi.engine.shuffle.Run;
import dev.sengi.engine.shuffle.RunStore;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.server.jobtracker.JTConfig;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** One partition of all the maps' output through the job's reducer. */
public final class ReduceTask extends Task {
    private final List<Run> runs;
    private final RunStore store;
    private final int spareThreads;
    private final boolean comparatorsShareNothing;
    private volatile @Nullable PartitionReader partition;
    private @Nullable GroupReader<?, ?> groups;

    /**
     * @param runs by map number
     * @param comparatorsShareNothing whether the job's comparators may run beside its reducer, on the same classes
     */
    public ReduceTask(
            JobConf conf,
            TaskAttemptID id,
            List<Run> runs,
            RunStore store,
            int spareThreads,
            boolean comparatorsShareNothing) {
        super(conf, id);
        this.spareThreads = spareThreads;
        this.runs = runs;
        this.store = store;
        this.comparatorsShareNothing = comparatorsShareNothing;
        conf.set(JTConfig.JT_IPC_ADDRESS, "local");
    }

    /** Hadoop's reducers start at two thirds, after copying and sorting. */
    @Override
    public float progress() {
        PartitionReader reader = partition;
        return (2 + (reader == null ? 0 : reader.progress())) / 3;
    }

    @Override
    public String describeInput() {
        return "partition " + id.getTaskID().getId() + " of " + conf.getNumReduceTasks();
    }

    @Override
    public @Nullable String describePosition() {
        Object key = groups == null ? null : groups.currentKey();
        return key == null ? null : "key " + Excerpt.of(key);
    }

    @Override
    float ownProgress() {
        return progress();
    }

    @Override
    boolean usesNewApi() {
        return conf.getUseNewReducer();
    }

    @Override
    boolean writesOutput() {
        return true;
    }

    @Override
    @SuppressWarnings("unchecked")
    void runNewApi(TaskAttemptContext context, OutputFormat<?, ?> format, OutputCommitter committer)
            throws IOException, InterruptedException, ClassNotFoundException {
        try (PartitionReader records = openPartition()) {
            Reducer<Object, Object, Object, Object> reducer = (Reducer<Object, Object, Object, Object>)
                    ReflectionUtils.newInstance(context.getReducerClass(), conf);
            try (Sink<Object, Object> sink =
                    FormatSink.newApi(this, format, context, TaskCounter.REDUCE_OUTPUT_RECORDS)) {
                GroupReader<Object, Object> input = openGroups(records);
                reducer.run(input.newContext(sink, committer));
                largestGroups = input.largestGroups();
            }
        }
    }

    @Override
    @SuppressWarnings("unchecked")
    void runOldApi() throws IOException {
        try (PartitionReader records = openPartition()) {
            org.apache.hadoop.mapred.Reducer<Object, Object, Object, Object> reducer =
                    ReflectionUtils.newInstance(conf.getReducerClass(), conf);
            try (Sink<Object, Object> sink = FormatSink.oldApi(this, TaskCounter.REDUCE_OUTPUT_RECORDS);
                    Closeable closedFirst = reducer) {
                GroupReader<Object, Object> input = openGroups(records);
                input.feed(reducer, sink);
                largestGroups = input.largestGroups();
            }
        }
    }

    private PartitionReader openPartition() throws IOException {
        JobComparator<Object> sorting = JobComparator.forSorting(conf);
        int mergeThreads = sorting.isStock() || comparatorsShareNothing ? spareThreads : 0;
        PartitionReader reader =
                new PartitionReader(runs, id.getTaskID().getId(), sorting.order(), store, mergeThreads);
        scope.tally(TaskCounter.REDUCE_SHUFFLE_BYTES).increment(reader.totalBytes());
        partition = reader;
        return reader;
    }

    private GroupReader<Object, Object> openGroups(PartitionReader records) throws IOException {
        Settings settings = new Settings(conf);
        GroupReader<Object, Object> reader = new GroupReader<>(
                scope,
                settings.rerun() == Settings.Rerun.VALUES_REVERSED
                        ? ReversedTies.of(
                                records.cursor(), JobComparator.forSorting(conf).order())
                        : records.cursor(),
                JobComparator.forReducerGroups(conf),
                scope.tally(TaskCounter.REDUCE_INPUT_GROUPS),
                scope.tally(TaskCounter.REDUCE_INPUT_RECORDS));
        if (settings.text(Settings.REPORT) != null) {
            reader.watchGroupSizes();
        }
        groups = reader;
        return reader;
    }
}
