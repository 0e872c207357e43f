package dev.sengi.engine.task;

import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TaskAttemptContextImpl;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.util.Progressable;

/** The context that committers get. Hadoop's own takes a reporter only through a constructor that is not public. */
final class OldApiTaskContext extends TaskAttemptContextImpl {
    private final Reporter taskReporter;

    OldApiTaskContext(JobConf conf, TaskAttemptID id, Reporter taskReporter) {
        super(conf, id);
        this.taskReporter = taskReporter;
    }

    @Override
    public Progressable getProgressible() {
        return taskReporter;
    }

    @Override
    public float getProgress() {
        return taskReporter.getProgress();
    }

    @Override
    public Counter getCounter(Enum<?> key) {
        return taskReporter.getCounter(key);
    }

    @Override
    public Counter getCounter(String group, String name) {
        return taskReporter.getCounter(group, name);
    }
}
