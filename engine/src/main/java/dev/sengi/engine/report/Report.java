package dev.sengi.engine.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sengi.engine.config.Settings;
import dev.sengi.engine.fs.Scratch;
import dev.sengi.engine.observe.JobObserver;
import dev.sengi.engine.observe.JobView;
import dev.sengi.engine.observe.Observers;
import dev.sengi.engine.observe.TaskRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobID;

/** The report in one file: all of this JVM's jobs that name it in {@code sengi.report}. */
public final class Report implements JobObserver {
    /** Later jobs only have their row in the overview, unless they fail. */
    static final int MAX_DETAILED_JOBS = 200;

    private static final Map<Path, Report> BY_FILE = new HashMap<>();

    private final Path file;
    private final Map<String, JobLog> unfinished = new ConcurrentHashMap<>();
    private final List<JobEntry> finished = new ArrayList<>();

    /** A test wants the page when its job ends. The command can wait, and write it once. */
    private final boolean afterEachJob = !Boolean.getBoolean(Settings.COMMAND);

    private boolean upToDate;
    private boolean exiting;

    private Report(Path file) {
        this.file = file;
    }

    /**
     * Sees to it that the file is written, at the latest when the JVM exits. Nothing is created yet, as the file may lie
     * in a job's output folder.
     */
    public static synchronized Report in(Path file) {
        Report report = BY_FILE.get(file);
        if (report == null) {
            report = new Report(file);
            BY_FILE.put(file, report);
            Observers.add(report);
            Scratch.beforeExit(report::writeAtExit);
        }
        return report;
    }

    /** Call just before a job starts, if it names a report. */
    public static void include(JobID id, Configuration conf) {
        in(Objects.requireNonNull(new Settings(conf).reportFile())).unfinished.put(id.toString(), new JobLog(conf));
    }

    @Override
    public void jobStarted(JobView job) {
        JobLog log = unfinished.get(job.id().toString());
        if (log != null) {
            log.begin(job);
        }
    }

    @Override
    public void taskEnded(JobView job, TaskRecord task) {
        JobLog log = unfinished.get(job.id().toString());
        if (log != null) {
            log.add(task);
        }
    }

    @Override
    public synchronized void jobEnded(JobView job) {
        JobLog log = unfinished.remove(job.id().toString());
        if (log != null) {
            log.end();
            finished.add(JobEntry.of(job, log, finished.size() < MAX_DETAILED_JOBS || job.failure() != null));
            upToDate = false;
            if (exiting || (afterEachJob && finished.size() <= MAX_DETAILED_JOBS)) {
                write();
            }
        }
    }

    /** Jobs that still run may be killed after this, and then the page is written again. */
    private synchronized void writeAtExit() {
        exiting = true;
        write();
    }

    private void write() {
        List<JobEntry> jobs = new ArrayList<>(finished);
        for (JobLog log : unfinished.values()) {
            JobView job = log.job();
            if (job != null) {
                jobs.add(JobEntry.of(job, log, true));
            }
        }
        if (upToDate && jobs.size() == finished.size()) {
            return;
        }
        try {
            Files.createDirectories(file.getParent());
            Files.write(file, Page.of(jobs).getBytes(UTF_8));
            upToDate = true;
            Observers.noticeOnce("the report is in " + file);
        } catch (IOException e) {
            Observers.warn("could not write the report " + file + ": " + e);
        }
    }
}
