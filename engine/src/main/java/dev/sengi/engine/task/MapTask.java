package dev.sengi.engine.task;

import dev.sengi.engine.shuffle.MapBuffer;
import dev.sengi.engine.shuffle.Run;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/** One split through the job's mapper. {@link NewApiMap} and {@link OldApiMap} hold what differs between the APIs. */
public final class MapTask extends Task {
    /** Hadoop keeps the rest of a map's progress for its sort. */
    private static final float READING_SHARE = 0.667f;

    /** Gives the task its split, made from the task's own classes. */
    public interface SplitSource {
        Object read(JobConf taskConf) throws IOException;
    }

    final MapInput input;

    /** Whether a core is free to work ahead of this task. */
    final boolean spareThread;

    private final SplitSource splitSource;
    private final MapBuffer buffer;
    private final boolean mapOnly;
    private volatile @Nullable Object split;
    private List<Run> output = List.of();

    public MapTask(JobConf conf, TaskAttemptID id, SplitSource splitSource, MapBuffer buffer, boolean spareThread) {
        super(conf, id);
        this.spareThread = spareThread;
        this.splitSource = splitSource;
        this.buffer = buffer;
        input = new MapInput(scope);
        mapOnly = conf.getNumReduceTasks() == 0;
    }

    /** After the task has run: its sorted output, in order of arrival. */
    public List<Run> output() {
        return output;
    }

    @Override
    public float progress() {
        return input.progress() * (mapOnly ? 1 : READING_SHARE);
    }

    @Override
    public String describeInput() {
        Object known = split;
        return known == null ? "a split that was not read" : SplitNames.describe(known, conf);
    }

    @Override
    public @Nullable String describePosition() {
        return input.describePosition();
    }

    @Override
    float ownProgress() {
        return input.freshProgress() * (mapOnly ? 1 : READING_SHARE);
    }

    @Override
    boolean usesNewApi() {
        return conf.getUseNewMapper();
    }

    @Override
    boolean writesOutput() {
        return mapOnly;
    }

    @Override
    void runNewApi(TaskAttemptContext context, OutputFormat<?, ?> format, OutputCommitter committer)
            throws IOException, InterruptedException, ClassNotFoundException {
        NewApiMap.run(this, context, format, committer);
    }

    @Override
    void runOldApi() throws IOException {
        OldApiMap.run(this);
    }

    Object readSplit() throws IOException {
        Object read = splitSource.read(conf);
        split = read;
        return read;
    }

    <K, V> Sink<K, V> openNewApiSink(OutputFormat<?, ?> format, TaskAttemptContext context)
            throws IOException, InterruptedException {
        return mapOnly
                ? FormatSink.newApi(this, format, context, TaskCounter.MAP_OUTPUT_RECORDS)
                : new ShuffleSink<>(this, buffer);
    }

    <K, V> Sink<K, V> openOldApiSink() throws IOException {
        return mapOnly ? FormatSink.oldApi(this, TaskCounter.MAP_OUTPUT_RECORDS) : new ShuffleSink<>(this, buffer);
    }

    void setOutput(List<Run> runs) {
        output = runs;
    }
}
