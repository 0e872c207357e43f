package dev.sengi.engine.run;

import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.jspecify.annotations.Nullable;

/**
 * Why a job failed, in words: the exception itself would keep the job's classes alive.
 *
 * @param task null if the failure was not a task's
 */
record JobFailure(@Nullable TaskAttemptID task, String report) {}
