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
        MAPS_ONLY,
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
        if (SharedState.namesJobClass(conf)) {
            return new TaskIsolation(
                    Way.ONE_AT_A_TIME,
                    new DriverLoader(conf.getClassLoader()),
                    "one at a time, on the driver's classes: nothing proves them independent",
                    null);
        }
        SharedState state = SharedState.of(conf);
        try {
            Loaders loaders = loadersFor(conf, state, threads);
            return new TaskIsolation(
                    loaders instanceof DriverLoader ? Way.TOGETHER : Way.ON_COPIES,
                    loaders,
                    "in parallel, " + explain(state),
                    null);
        } catch (NotParallel e) {
            return slower(conf, threads, e.getMessage());
        }
    }

    /** Most state that travels is the reducer's, and most of the work is the maps'. */
    private static TaskIsolation slower(JobConf conf, int threads, @Nullable String why) {
        String override = "; --isolation task (" + Settings.ISOLATION
                + "=task) runs them in parallel on fresh classes, as a cluster would";
        try {
            SharedState maps = SharedState.ofMaps(conf);
            String reason =
                    "maps in parallel, " + explain(maps) + "; reducers one at a time, on the driver's classes: " + why;
            return new TaskIsolation(
                    Way.MAPS_ONLY,
                    loadersFor(conf, maps, threads),
                    reason,
                    "reducers run one at a time because " + why + override);
        } catch (NotParallel e) {
            return new TaskIsolation(
                    Way.ONE_AT_A_TIME,
                    new DriverLoader(conf.getClassLoader()),
                    "one at a time, on the driver's classes: " + e.getMessage(),
                    "tasks run one at a time because " + e.getMessage() + override);
        }
    }

    private static Loaders loadersFor(JobConf conf, SharedState state, int threads) throws NotParallel {
        Finding obstacle = state.obstacle();
        if (obstacle != null) {
            throw new NotParallel(obstacle.toString());
        }
        List<Finding> scratch = state.findings(Finding.Kind.SCRATCH);
        if (scratch.isEmpty()) {
            return new DriverLoader(conf.getClassLoader());
        }
        if (state.initialisersUseFiles()
                && (conf.get(MRJobConfig.CACHE_FILES) != null || conf.get(MRJobConfig.CACHE_ARCHIVES) != null)) {
            // Checking a copy would run them now, before the cache's links exist.
            throw new NotParallel(scratch.get(0) + ", but a class initialiser may read the distributed cache");
        }
        int workers = Math.min(threads, Math.max(conf.getNumMapTasks(), conf.getNumReduceTasks()));
        try {
            return new WorkerCopies(conf, state, workers);
        } catch (NotParallel e) {
            throw new NotParallel(scratch.get(0) + ", but " + e.getMessage());
        }
    }

    private static String explain(SharedState state) {
        List<Finding> scratch = state.findings(Finding.Kind.SCRATCH);
        return scratch.isEmpty()
                ? "on the driver's classes: they change no static field"
                : "each worker on its own copy of the job's classes: " + scratch.get(0);
    }

    /** Whether maps may run at once. */
    public boolean parallel() {
        return way != Way.ONE_AT_A_TIME;
    }

    /** If not, every reducer must run on worker 0. */
    public boolean parallelReduces() {
        return way == Way.TOGETHER || way == Way.ON_COPIES;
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
