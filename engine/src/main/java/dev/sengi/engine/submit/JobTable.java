package dev.sengi.engine.submit;

import dev.sengi.engine.fs.Scratch;
import dev.sengi.engine.run.JobState;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.mapreduce.JobID;
import org.jspecify.annotations.Nullable;

/** This JVM's running jobs and its latest ended ones. The client that submitted a job knows it for longer. */
final class JobTable {
    private static final int KEPT_JOBS = 200;
    private static final long EXIT_WAIT_MILLIS = 5000;

    /** As Hadoop's, since jobs test their id for "local". It must not contain an underscore. */
    private static final String ID_PREFIX =
            "local".concat(Integer.toString(ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE)));

    private static final Map<JobID, JobState> JOBS = new LinkedHashMap<>();
    private static int lastNumber;
    private static volatile boolean exiting;

    static {
        Scratch.beforeExit(JobTable::killAll);
    }

    private JobTable() {}

    static synchronized JobID newId() {
        return new JobID(ID_PREFIX, ++lastNumber);
    }

    /** A driver runs on while the JVM exits. Its next job would read the half output of the one that was killed. */
    static void checkNotExiting() throws IOException {
        if (exiting) {
            throw new InterruptedIOException("No job can start, as the JVM is exiting");
        }
    }

    static synchronized void add(JobState job) {
        if (exiting) {
            job.kill();
        }
        JOBS.put(key(job.id()), job);
        for (Iterator<JobState> oldest = JOBS.values().iterator(); JOBS.size() > KEPT_JOBS && oldest.hasNext(); ) {
            if (oldest.next().isAnnounced()) {
                oldest.remove();
            }
        }
    }

    static synchronized @Nullable JobState find(JobID id) {
        return JOBS.get(key(id));
    }

    static synchronized List<JobState> all() {
        return new ArrayList<>(JOBS.values());
    }

    /** The two APIs' ids for one job are not equal. */
    static JobID key(JobID id) {
        return new JobID(id.getJtIdentifier(), id.getId());
    }

    private static void killAll() {
        exiting = true;
        List<JobState> jobs = all();
        for (JobState job : jobs) {
            job.kill();
        }
        try {
            for (JobState job : jobs) {
                job.awaitAnnounced(EXIT_WAIT_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
