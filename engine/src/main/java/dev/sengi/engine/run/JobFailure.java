package dev.sengi.engine.run;

import dev.sengi.engine.observe.FailureReport;
import dev.sengi.engine.task.Task;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;

/**
 * Why a job failed, in words: the exception itself would keep the job's classes alive.
 *
 * @param task null if the failure was not a task's
 */
record JobFailure(@Nullable TaskAttemptID task, String report) {
    static JobFailure ofJob(String jobName, String where, Throwable cause) {
        return new JobFailure(null, FailureReport.describe(jobName, where, null, cause));
    }

    /** @param task null if it could not even be made */
    static JobFailure ofTask(String jobName, TaskAttemptID id, @Nullable Task task, Throwable cause) {
        String kind = id.getTaskType() == TaskType.MAP ? "map" : "reduce";
        String where = "in " + kind + " task " + id.getTaskID().getId() + " (" + id + ")";
        String input = null;
        if (task != null) {
            String position = task.describePosition();
            input = position == null ? task.describeInput() : task.describeInput() + ", " + position;
        }
        return new JobFailure(id, FailureReport.describe(jobName, where, input, cause));
    }
}
