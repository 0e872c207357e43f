package dev.sengi.engine.classes;

import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** Runs every job's tasks one at a time on the driver's classes, as Hadoop's local runner does. */
public final class TaskIsolation implements AutoCloseable {
    private final ClassLoader driverLoader;

    private TaskIsolation(ClassLoader driverLoader) {
        this.driverLoader = driverLoader;
    }

    public static TaskIsolation choose(JobConf conf) {
        return new TaskIsolation(conf.getClassLoader());
    }

    public boolean parallel() {
        return false;
    }

    public @Nullable String notice() {
        return null;
    }

    public ClassLoader loaderFor(int worker) {
        return driverLoader;
    }

    @Override
    public void close() {}
}
