package dev.sengi.engine.submit;

import dev.sengi.engine.run.JobState;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;

/**
 * Lets a driver learn of its job's end at once. Hadoop's client sleeps between looks at the status; here the sleep is
 * cut to its minimum, and the look itself waits for the end.
 */
final class DriverWait {
    /** The client holds the job's monitor while it looks, so other threads' calls on that job wait this long too. */
    private static final long MAX_WAIT_MILLIS = 50;

    private DriverWait() {}

    static void shortenSleeps(Configuration conf) {
        conf.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 1);
        conf.setInt(Job.PROGRESS_MONITOR_POLL_INTERVAL_KEY, 1);
    }

    /**
     * Tasks share the driver's heap. If they fill it, the driver should hear of their failure and not die of it: the JVM
     * could then end without clearing anything.
     */
    static JobStatus statusOf(JobState job) {
        while (true) {
            boolean ended = job.isAnnounced();
            try {
                awaitEndIfWaiting(job);
                return ClientStatus.of(job);
            } catch (OutOfMemoryError e) {
                if (ended) {
                    throw e;
                }
            }
        }
    }

    /** A driver that polls for itself is answered without delay. */
    private static void awaitEndIfWaiting(JobState job) {
        if (!job.isAnnounced() && isCalledByWaitingLoop()) {
            try {
                job.awaitAnnounced(MAX_WAIT_MILLIS);
            } catch (InterruptedException e) {
                // The client's own sleep comes next, and treats it as on Hadoop.
                Thread.currentThread().interrupt();
            }
        }
    }

    private static boolean isCalledByWaitingLoop() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (frame.getClassName().equals(Job.class.getName())
                    && (frame.getMethodName().equals("waitForCompletion")
                            || frame.getMethodName().equals("monitorAndPrintJob"))) {
                return true;
            }
        }
        return false;
    }
}
