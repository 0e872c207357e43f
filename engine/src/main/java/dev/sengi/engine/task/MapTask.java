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

    final MapBuffer buffer;

    /** Null unless this is a lane of another map. */
    MapLanes.@Nullable Stretch stretch;

    private final SplitSource splitSource;
    private final int maxLanes;
    private final boolean mapOnly;
    private volatile @Nullable Object split;
    private List<Run> output = List.of();

    /** @param maxLanes over 1 only for lines of text, a shuffle and independent calls; and at most the split's bytes */
    public MapTask(
            JobConf conf,
            TaskAttemptID id,
            SplitSource splitSource,
            MapBuffer buffer,
            boolean spareThread,
            int maxLanes) {
        super(conf, id);
        this.maxLanes = maxLanes;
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
        float progress = input.progress() * (mapOnly ? 1 : READING_SHARE);
        for (Task lane : lanes()) {
            progress += lane.progress() / maxLanes;
        }
        return progress;
    }

    @Override
    public String describeInput() {
        Object known = split;
        return known == null ? "a split that was not read" : SplitNames.describe(known, conf);
    }

    @Override
    public @Nullable String describePosition() {
        // If no lane failed, the combiner did, after the last of them.
        int failed = failedLane() >= 0 ? failedLane() : laneCount() - 1;
        long recordsBefore = 0;
        for (int lane = 0; lane < failed; lane++) {
            recordsBefore +=
                    lanes().get(lane).scope.tally(TaskCounter.MAP_INPUT_RECORDS).getValue();
        }
        return (failed < 0 ? this : (MapTask) lanes().get(failed)).input.describePosition(recordsBefore);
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
    void runNewApi(OutputFormat<?, ?> format, OutputCommitter committer)
            throws IOException, InterruptedException, ClassNotFoundException {
        if (!MapLanes.tryRun(this, maxLanes, lane -> NewApiMap.run(lane, format, committer))) {
            NewApiMap.run(this, format, committer);
        }
    }

    @Override
    void runOldApi() throws IOException {
        if (!MapLanes.tryRun(this, maxLanes, OldApiMap::run)) {
            OldApiMap.run(this);
        }
    }

    MapTask newLane(MapBuffer laneBuffer) {
        return new MapTask(new TaskConf(conf), id, splitSource, laneBuffer, false, 1);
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
                : new ShuffleSink<>(this);
    }

    <K, V> Sink<K, V> openOldApiSink() throws IOException {
        return mapOnly ? FormatSink.oldApi(this, TaskCounter.MAP_OUTPUT_RECORDS) : new ShuffleSink<>(this);
    }

    void setOutput(List<Run> runs) {
        for (Run run : runs) {
            scope.tally(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES).increment(run.bytes());
        }
        output = runs;
    }
}
