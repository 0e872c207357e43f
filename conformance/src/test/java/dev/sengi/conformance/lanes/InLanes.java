package dev.sengi.conformance.lanes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.faults.LeavingNothing;
import dev.sengi.engine.config.Settings;
import dev.sengi.engine.observe.JobObserver;
import dev.sengi.engine.observe.JobView;
import dev.sengi.engine.observe.Observers;
import dev.sengi.engine.observe.TaskRecord;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.mapreduce.TaskType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Forces lanes on small input, and notes how many each task had. */
abstract class InLanes extends LeavingNothing implements JobObserver {
    static final int LANES = 3;

    /** Of {@link #pairs}: enough map output for several key ranges in each of two partitions. */
    static final int MANY_LINES = 30_000;

    private final List<TaskRecord> tasks = new CopyOnWriteArrayList<>();

    @BeforeEach
    void watch() {
        Observers.add(this);
    }

    @AfterEach
    void stopWatching() {
        Observers.remove(this);
    }

    @Override
    public void jobStarted(JobView job) {
        tasks.clear();
    }

    @Override
    public void taskEnded(JobView job, TaskRecord task) {
        tasks.add(task);
    }

    static Driver inLanes(Driver driver, int threads) {
        return driver.with(Settings.LANE_BYTES, 1).with(Settings.THREADS, threads);
    }

    static Driver inLanes(Driver driver) {
        return inLanes(driver, LANES);
    }

    /** Lines for {@link Pairs}. The keys ascend in sort order as their numbers do, and each value is its line's number. */
    static String pairs(Random random, int lines, int keys) {
        StringBuilder text = new StringBuilder();
        for (int line = 0; line < lines; line++) {
            text.append(key(random.nextInt(keys))).append('=').append(line).append('\n');
        }
        return text.toString();
    }

    static String key(int number) {
        return "a-key-that-is-long-enough-to-fill-several-ranges-" + (100_000 + number);
    }

    Driver pairsJob(boolean newApi) {
        return newApi ? newPairs(job -> {}) : oldPairs(job -> {});
    }

    /** For each such task of Sengi's last job; 0 for one without lanes. */
    List<Integer> lanesOf(TaskType type) {
        return tasks.stream()
                .filter(task -> task.id().getTaskType() == type)
                .map(TaskRecord::lanes)
                .toList();
    }

    void assertHadLanes(TaskType type) {
        assertThat(lanesOf(type)).as("lanes of each %s", type).isNotEmpty().allMatch(lanes -> lanes > 1);
    }
}
