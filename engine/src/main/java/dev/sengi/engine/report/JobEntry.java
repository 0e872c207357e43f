package dev.sengi.engine.report;

import dev.sengi.engine.observe.JobView;
import org.apache.hadoop.mapreduce.JobStatus;
import org.jspecify.annotations.Nullable;

/**
 * What the page keeps of a job. Its size does not depend on the number of tasks.
 *
 * @param details null if the job only has a row in the overview
 */
record JobEntry(
        String name,
        JobStatus.State state,
        int maps,
        int reduces,
        long startNanos,
        long nanos,
        long spilledBytes,
        @Nullable Html details) {
    static JobEntry of(JobView job, JobLog log, boolean detailed) {
        synchronized (log) {
            return new JobEntry(
                    log.secrets.hideIn(job.name().isEmpty() ? job.id().toString() : job.name()),
                    job.state(),
                    job.maps(),
                    job.reduces(),
                    log.startNanos,
                    job.elapsedNanos(),
                    job.spilledBytes(),
                    detailed ? JobDetails.of(job, log) : null);
        }
    }
}
