package dev.sengi.engine.task;

import dev.sengi.engine.config.Settings;
import dev.sengi.engine.observe.Excerpt;
import dev.sengi.engine.records.GroupReader;
import dev.sengi.engine.records.JobComparator;
import dev.sengi.engine.shuffle.PartitionReader;
import dev.sengi.engine.shuffle.RecordCursor;
import dev.sengi.engine.shuffle.ReversedTies;
import dev.sengi.engine.shuffle.Run;
import dev.sengi.engine.shuffle.RunStore;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.server.jobtracker.JTConfig;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** One partition of all the maps' output through the job's reducer. */
public final class ReduceTask extends Task {
    /**
     * What idle cores may do for the task.
     *
     * @param comparatorsShareNothing whether the job's comparators may run beside its reducer, on the same classes
     * @param lanes over 1 only for independent calls, groups that follow the sort order, and lines as output
     */
    public record Help(int spareThreads, boolean comparatorsShareNothing, int lanes) {
        static final Help NONE = new Help(0, false, 1);
    }

    record Input(RecordCursor records, PartitionReader.Share laterRanges) {}

    /** Opened after the reducer is made, as on Hadoop. */
    interface Output {
        FormatSink<Object, Object> open() throws IOException, InterruptedException;
    }

    /** A reducer of either API, for the task or one of its lanes. */
    interface Work {
        void run(ReduceTask task, Input input, Output output) throws IOException, InterruptedException;
    }

    private final List<Run> runs;
    private final RunStore store;
    private final Help help;
    private volatile @Nullable PartitionReader partition;
    private @Nullable GroupReader<?, ?> groups;

    /** @param runs by map number */
    public ReduceTask(JobConf conf, TaskAttemptID id, List<Run> runs, RunStore store, Help help) {
        super(conf, id);
        this.runs = runs;
        this.store = store;
        this.help = help;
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
        if (failedLane() >= 0) {
            return lanes().get(failedLane()).describePosition();
        }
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
    void runNewApi(OutputFormat<?, ?> format, OutputCommitter committer) throws IOException, InterruptedException {
        run(
                () -> FormatSink.newApi(this, format, newApiContext(), TaskCounter.REDUCE_OUTPUT_RECORDS),
                (task, input, output) -> task.reduceInNewApi(input, output, committer));
    }

    @Override
    void runOldApi() throws IOException, InterruptedException {
        run(() -> FormatSink.oldApi(this, TaskCounter.REDUCE_OUTPUT_RECORDS), ReduceTask::reduceInOldApi);
    }

    ReduceTask newLane() {
        return new ReduceTask(new TaskConf(conf), id, List.of(), store, Help.NONE);
    }

    private void run(Output output, Work work) throws IOException, InterruptedException {
        JobComparator<Object> sorting = JobComparator.forSorting(conf);
        try (PartitionReader records = new PartitionReader(runs, id.getTaskID().getId(), sorting.order(), store)) {
            scope.tally(TaskCounter.REDUCE_SHUFFLE_BYTES).increment(records.totalBytes());
            partition = records;
            PartitionReader.Cut cut = help.lanes > 1 ? records.cut(help.lanes) : null;
            if (cut == null) {
                int mergeThreads = sorting.isStock() || help.comparatorsShareNothing ? help.spareThreads : 0;
                work.run(this, new Input(records.cursor(mergeThreads), () -> null), output);
                return;
            }
            try (FormatSink<Object, Object> sink = output.open()) {
                ReduceLanes.run(this, cut, sink, work);
            }
        }
    }

    @SuppressWarnings("unchecked")
    private void reduceInNewApi(Input input, Output output, OutputCommitter committer)
            throws IOException, InterruptedException {
        Reducer<Object, Object, Object, Object> reducer = (Reducer<Object, Object, Object, Object>)
                ReflectionUtils.newInstance(conf.getClass(MRJobConfig.REDUCE_CLASS_ATTR, Reducer.class), conf);
        try (Sink<Object, Object> sink = output.open()) {
            GroupReader<Object, Object> reader = openGroups(input);
            reducer.run(reader.newContext(sink, committer));
            largestGroups.addAll(reader.largestGroups());
        }
    }

    @SuppressWarnings("unchecked")
    private void reduceInOldApi(Input input, Output output) throws IOException, InterruptedException {
        org.apache.hadoop.mapred.Reducer<Object, Object, Object, Object> reducer =
                ReflectionUtils.newInstance(conf.getReducerClass(), conf);
        try (Sink<Object, Object> sink = output.open();
                Closeable closedFirst = reducer) {
            GroupReader<Object, Object> reader = openGroups(input);
            reader.feed(reducer, sink);
            largestGroups.addAll(reader.largestGroups());
        }
    }

    private GroupReader<Object, Object> openGroups(Input input) throws IOException {
        Settings settings = new Settings(conf);
        GroupReader<Object, Object> reader = new GroupReader<>(
                scope,
                settings.rerun() == Settings.Rerun.VALUES_REVERSED
                        ? ReversedTies.of(
                                input.records, JobComparator.forSorting(conf).order())
                        : input.records,
                JobComparator.forReducerGroups(conf),
                scope.tally(TaskCounter.REDUCE_INPUT_GROUPS),
                scope.tally(TaskCounter.REDUCE_INPUT_RECORDS));
        reader.continueWith(input.laterRanges);
        if (settings.text(Settings.REPORT) != null) {
            reader.watchGroupSizes();
        }
        groups = reader;
        return reader;
    }
}
