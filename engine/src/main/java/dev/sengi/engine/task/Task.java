package dev.sengi.engine.task;

import dev.sengi.engine.fs.LocalFiles;
import dev.sengi.engine.observe.KeyGroup;
import dev.sengi.engine.observe.TaskRecord;
import dev.sengi.engine.records.Tallies;
import dev.sengi.engine.records.TaskScope;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileOutputCommitter;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** What maps and reducers share. {@link #run} belongs to one thread; the other public methods may be called by any. */
public abstract class Task {
    final JobConf conf;
    final TaskAttemptID id;
    final TaskReporter reporter;
    final TaskScope scope;

    private record Uncommitted(OutputCommitter committer, OldApiTaskContext context) {}

    private @Nullable Uncommitted uncommitted;
    private long commitNanos;

    /** When a map began its last sort; 0 if it has not. */
    long sortNanos;

    final List<KeyGroup> largestGroups = new ArrayList<>();

    /** Null unless the task has shared its records out. */
    volatile @Nullable Lanes<?> lanes;

    /** The task takes over {@code conf}, and adds its own settings. */
    Task(JobConf conf, TaskAttemptID id) {
        this.conf = conf;
        this.id = id;
        Tallies tallies = new Tallies();
        reporter = new TaskReporter(this, tallies);
        scope = new TaskScope(conf, id, reporter, tallies);
        conf.set(MRJobConfig.ID, id.getJobID().toString());
        conf.set(MRJobConfig.TASK_ID, id.getTaskID().toString());
        conf.set(MRJobConfig.TASK_ATTEMPT_ID, id.toString());
        conf.setBoolean(MRJobConfig.TASK_ISMAP, id.getTaskType() == TaskType.MAP);
        conf.setInt(MRJobConfig.TASK_PARTITION, id.getTaskID().getId());
    }

    /** Does the work. Follow it with {@link #commit} or {@link #discard}. */
    public final void run() throws IOException, InterruptedException, ClassNotFoundException {
        FileTraffic traffic = new FileTraffic();
        OldApiTaskContext context = new OldApiTaskContext(conf, id, reporter);
        OutputFormat<?, ?> format =
                usesNewApi() ? ReflectionUtils.newInstance(context.getOutputFormatClass(), conf) : null;
        OutputCommitter committer = format != null ? format.getOutputCommitter(context) : conf.getOutputCommitter();
        Path output = FileOutputFormat.getOutputPath(conf);
        if (output != null) {
            FileOutputFormat.setWorkOutputPath(
                    conf, committer instanceof FileOutputCommitter old ? old.getTaskAttemptPath(context) : output);
        }
        committer.setupTask(context);
        uncommitted = new Uncommitted(committer, context);

        if (format != null) {
            runNewApi(format, committer);
        } else {
            runOldApi();
        }
        LocalFiles.settle();
        traffic.addTo(reporter.counters(), id.getTaskType() == TaskType.MAP, output != null && writesOutput());
        commitNanos = System.nanoTime();
    }

    public final boolean needsCommit() throws IOException {
        scope.checkCancelled();
        return uncommitted != null && uncommitted.committer.needsTaskCommit(uncommitted.context);
    }

    /** Whether the result can depend on which task commits first. */
    public final boolean mayReplaceOthersOutput() throws IOException {
        return uncommitted != null && !WorkFolder.hasOnlyNumberedFiles(uncommitted.committer, uncommitted.context);
    }

    /** Only if {@link #needsCommit}. */
    public final void commit() throws IOException {
        scope.checkCancelled();
        if (uncommitted != null) {
            commit(uncommitted.committer, uncommitted.context);
        }
    }

    /** Removes what the task has written, so that another with the same id can take its place. */
    public final void discard() throws IOException {
        if (uncommitted != null) {
            uncommitted.committer.abortTask(uncommitted.context);
        }
    }

    /** Call on the task's thread, as it ends. */
    public final TaskRecord record(int worker, long startNanos, boolean succeeded, Counters counters) {
        long now = System.nanoTime();
        long commit = succeeded ? commitNanos : now;
        long sort = sortNanos == 0 ? commit : sortNanos;
        return new TaskRecord(
                id,
                worker,
                laneCount(),
                startNanos,
                sort,
                commit,
                now,
                succeeded,
                describeInput(),
                counters,
                largestGroups);
    }

    public final TaskAttemptID id() {
        return id;
    }

    public final void cancel() {
        scope.cancel();
        Lanes<?> started = lanes;
        if (started != null) {
            started.cancel();
        }
    }

    public final Counters counters() {
        Counters all = reporter.snapshot();
        for (Task lane : lanes()) {
            all.incrAllCounters(lane.counters());
        }
        return all;
    }

    /** 0 unless it has shared its records out. */
    public final int laneCount() {
        return lanes().size();
    }

    final List<Task> lanes() {
        Lanes<?> started = lanes;
        return started == null ? List.of() : started.all();
    }

    /** The number of the lane whose failure ended the task, or -1. */
    final int failedLane() {
        Lanes<?> started = lanes;
        return started == null ? -1 : started.failed();
    }

    final TaskAttemptContext newApiContext() {
        return new TaskAttemptContextImpl(conf, id, reporter);
    }

    /** From 0 to 1, on Hadoop's scale. It may lag behind by one call. */
    public abstract float progress();

    /** The task's split or partition, in words. */
    public abstract String describeInput();

    /** After a failure, on the task's thread: where in its input the task was, if it was on a record. */
    public abstract @Nullable String describePosition();

    /** The progress as the job's own code sees it, which is up to date. */
    abstract float ownProgress();

    abstract boolean usesNewApi();

    abstract boolean writesOutput();

    abstract void runNewApi(OutputFormat<?, ?> format, OutputCommitter committer)
            throws IOException, InterruptedException, ClassNotFoundException;

    abstract void runOldApi() throws IOException, InterruptedException;

    private static void commit(OutputCommitter committer, TaskAttemptContext context) throws IOException {
        try {
            committer.commitTask(context);
        } catch (IOException failure) {
            try {
                committer.abortTask(context);
            } catch (IOException e) {
                failure.addSuppressed(e);
            }
            throw failure;
        }
    }
}
