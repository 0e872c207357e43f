package dev.sengi.engine.task;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobConfigurable;
import org.jspecify.annotations.Nullable;

/**
 * A task's copy of the job's configuration. For each object that Hadoop makes by reflection, such as every entry of a
 * {@code MapWritable}, it looks up two of its own classes by name, under one lock for the whole JVM.
 */
public final class TaskConf extends JobConf {
    /** For code that copies a Writable by making another of its class. */
    public TaskConf() {}

    public TaskConf(Configuration job) {
        super(job);
    }

    @Override
    public @Nullable Class<?> getClassByNameOrNull(String name) {
        if (JobConf.class.getName().equals(name)) {
            return JobConf.class;
        }
        return JobConfigurable.class.getName().equals(name) ? JobConfigurable.class : super.getClassByNameOrNull(name);
    }
}
