package dev.sengi.engine.classes;

import dev.sengi.engine.classes.state.Finding;
import dev.sengi.engine.classes.state.SharedState;
import dev.sengi.engine.config.Settings;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** How the tasks of one job are kept from disturbing each other through static fields. */
public final class TaskIsolation implements AutoCloseable {
    private enum Choice {
        AUTO,
        TASK,
        SHARED
    }

    private enum Way {
        TOGETHER,
        ON_COPIES,
        ONE_AT_A_TIME
    }

    private final Way way;
    private final Loaders loaders;
    private final String reason;
    private final @Nullable String notice;

    private TaskIsolation(Way way, Loaders loaders, String reason, @Nullable String notice) {
        this.way = way;
        this.loaders = loaders;
        this.reason = reason;
        this.notice = notice;
    }

    /**
     * Call this as the driver submits the job. It may initialise the job's classes.
     *
     * @param conf whose class loader is the driver's
     */
    public static TaskIsolation choose(JobConf conf) {
        ClassLoader driver = conf.getClassLoader();
        Settings settings = new Settings(conf);
        return switch (settings.choice(Settings.ISOLATION, Choice.AUTO)) {
            case TASK ->
                new TaskIsolation(
                        Way.ON_COPIES,
                        new TaskCopies(driver),
                        "in parallel, each on fresh classes (--isolation task)",
                        null);
            case SHARED ->
                new TaskIsolation(
                        Way.ONE_AT_A_TIME,
                        new DriverLoader(driver),
                        "one at a time, on the driver's classes (--isolation shared)",
                        null);
            case AUTO -> fromBytecode(conf, settings.threads());
        };
    }

    private static TaskIsolation fromBytecode(JobConf conf, int threads) {
        ClassLoader driver = conf.getClassLoader();
        SharedState state = SharedState.of(conf);
        Finding obstacle = state.obstacle();
        if (obstacle != null) {
            return oneAtATime(driver, obstacle.toString());
        }
        List<Finding> scratch = state.findings(Finding.Kind.SCRATCH);
        if (scratch.isEmpty()) {
            String reason = "in parallel, on the driver's classes: tasks change no static field";
            return new TaskIsolation(Way.TOGETHER, new DriverLoader(driver), reason, null);
        }
        if (state.initialisersUseFiles()
                && (conf.get(MRJobConfig.CACHE_FILES) != null || conf.get(MRJobConfig.CACHE_ARCHIVES) != null)) {
            // Checking a copy would run them now, before the cache's links exist.
            return oneAtATime(driver, scratch.get(0) + ", but a class initialiser may read the distributed cache");
        }
        int workers = Math.min(threads, Math.max(conf.getNumMapTasks(), conf.getNumReduceTasks()));
        try {
            String reason = "in parallel, each worker on its own copy of the job's classes: " + scratch.get(0);
            return new TaskIsolation(Way.ON_COPIES, new WorkerCopies(driver, state, workers), reason, null);
        } catch (StaticValues.Differ e) {
            return oneAtATime(driver, scratch.get(0) + ", but " + e.getMessage());
        }
    }

    private static TaskIsolation oneAtATime(ClassLoader driver, String why) {
        String notice = "tasks run one at a time because " + why + "; --isolation task (" + Settings.ISOLATION
                + "=task) runs them in parallel on fresh classes, as a cluster would";
        return new TaskIsolation(
                Way.ONE_AT_A_TIME, new DriverLoader(driver), "one at a time, on the driver's classes: " + why, notice);
    }

    /** Whether tasks may run at once. */
    public boolean parallel() {
        return way != Way.ONE_AT_A_TIME;
    }

    /** Whether several threads may run the classes of one loader at once, such as a comparator beside a reducer. */
    public boolean threadSafe() {
        return way == Way.TOGETHER;
    }

    /** How tasks run, and what decided it. */
    public String reason() {
        return reason;
    }

    /** The line to print when tasks run one at a time although the user did not ask for that. */
    public @Nullable String notice() {
        return notice;
    }

    /** Call this once for each task, on its worker's thread. Worker 0 should run a task in each phase. */
    public ClassLoader loaderFor(int worker) {
        return loaders.forTask(worker);
    }

    @Override
    public void close() {
        loaders.close();
    }

    private record DriverLoader(ClassLoader loader) implements Loaders {
        @Override
        public ClassLoader forTask(int worker) {
            return loader;
        }

        @Override
        public void close() {}
    }
}
