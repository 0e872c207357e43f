package dev.sengi.engine.submit;

import dev.sengi.engine.run.JobState;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.mapreduce.JobPriority;
import org.apache.hadoop.mapreduce.JobStatus;

/** A job's state at one moment, in Hadoop's terms. Its tracking URL tells that Sengi ran it. */
final class ClientStatus extends JobStatus {
    private ClientStatus(JobState job, boolean ended) {
        super(
                job.id(),
                1,
                job.mapProgress(),
                job.reduceProgress(),
                ended ? 1 : 0,
                ended ? job.state() : State.RUNNING,
                JobPriority.NORMAL,
                job.user(),
                job.name(),
                job.jobFile(),
                "sengi:".concat(job.id().toString()));
        setStartTime(job.startMillis());
        if (ended) {
            setFinishTime(job.startMillis() + TimeUnit.NANOSECONDS.toMillis(job.elapsedNanos()));
            setFailureInfo(job.failure() == null ? "NA" : job.failure());
        }
    }

    static JobStatus of(JobState job) {
        return new ClientStatus(job, job.isAnnounced());
    }
}
