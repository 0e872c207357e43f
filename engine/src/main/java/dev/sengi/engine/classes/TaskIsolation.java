package dev.sengi.engine.classes;

import dev.sengi.engine.classes.state.SharedState;
import dev.sengi.engine.config.Settings;
import dev.sengi.engine.jar.FreshClasses;
import org.apache.hadoop.mapred.JobConf;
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
                        new Fresh(new FreshClasses(driver)),
                        "in parallel, each on fresh classes (--isolation task)",
                        null);
            case SHARED ->
                new TaskIsolation(
                        Way.ONE_AT_A_TIME,
                        new DriverLoader(driver),
                        "one at a time, on the driver's classes (--isolation shared)",
                        null);
            case AUTO -> fromBytecode(conf);
        };
    }

    private static TaskIsolation fromBytecode(JobConf conf) {
        if (SharedState.namesJobClass(conf)) {
            return new TaskIsolation(
                    Way.ONE_AT_A_TIME,
                    new DriverLoader(conf.getClassLoader()),
                    "one at a time, on the driver's classes: nothing proves them independent",
                    null);
        }
        return new TaskIsolation(
                Way.TOGETHER,
                new DriverLoader(conf.getClassLoader()),
                "in parallel, on the driver's classes: they change no static field",
                null);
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

    private interface Loaders {
        ClassLoader forTask(int worker);

        void close();
    }

    private record Fresh(FreshClasses classes) implements Loaders {
        @Override
        public ClassLoader forTask(int worker) {
            return classes.forTask(worker);
        }

        @Override
        public void close() {
            classes.close();
        }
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
