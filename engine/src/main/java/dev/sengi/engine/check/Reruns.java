package dev.sengi.engine.check;

import dev.sengi.engine.config.Settings;
import dev.sengi.engine.config.Settings.Rerun;
import dev.sengi.engine.fs.Scratch;
import dev.sengi.engine.observe.Offstage;
import dev.sengi.engine.run.JobRun;
import dev.sengi.engine.run.JobState;
import dev.sengi.engine.streaming.ScriptJob;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** Runs one job again, into scratch space and out of sight. Each rerun has the job's own id, which its output may hold. */
final class Reruns {
    private static final long POLL_MILLIS = 50;

    /** On fresh classes a task may wait for ever for something that the driver holds. */
    private static final long MIN_PATIENCE_SECONDS = 120;

    private static final int PATIENCE_IN_JOB_TIMES = 100;

    /** @param failure null if it succeeded */
    record Result(Path output, @Nullable String failure) {}

    /** The job as it is. */
    final Freedom unchanged;

    final Path folder;

    private final JobID id;
    private final Scratch scratch;
    private int count;

    Reruns(JobID id, JobConf conf, Path submitFolder, java.nio.file.Path folder) throws IOException {
        this.id = id;
        this.folder = new Path(folder.toUri());
        scratch = Scratch.of(conf);
        unchanged = new Freedom(
                "from one run to the next",
                "It depends on chance or the clock. A cluster may run a task twice, and mix the results.",
                submitFolder,
                new JobConf(conf));
    }

    Offstage offstage() {
        return new Offstage(scratch.root());
    }

    Result run(Freedom freedom, JobState original, boolean oneThread) throws IOException {
        String name = folder.getName() + "-rerun-" + ++count;
        Path output = new Path(folder, name);
        JobConf conf = new JobConf(freedom.conf());
        FileOutputFormat.setOutputPath(conf, output);
        conf.unset(MRJobConfig.MR_JOB_END_NOTIFICATION_URL);
        conf.setIfUnset(Settings.RERUN, Rerun.PLAIN.name());
        if (oneThread) {
            conf.setInt(Settings.THREADS, 1);
        }
        try (Offstage stage = offstage()) {
            JobState rerun = JobRun.start(id, conf, freedom.submitFolder(), scratch.newFolder(name), null);
            await(rerun, original);
            String failure = rerun.failure();
            if (stage.refused() != null) {
                throw new CannotCheck("it writes to a path of its own choosing, " + stage.refused());
            }
            String refusal = failure == null ? null : ScriptJob.refusalIn(failure);
            if (refusal != null) {
                throw new CannotCheck(refusal);
            }
            return new Result(output, failure);
        }
    }

    private static void await(JobState rerun, JobState original) throws CannotCheck {
        long patienceNanos = TimeUnit.SECONDS.toNanos(MIN_PATIENCE_SECONDS + rerun.maps() + rerun.reduces())
                + PATIENCE_IN_JOB_TIMES * original.elapsedNanos();
        String stopped = null;
        try {
            while (!rerun.awaitAnnounced(POLL_MILLIS)) {
                if (original.wasToldToStop() || rerun.elapsedNanos() > patienceNanos) {
                    stopped = original.wasToldToStop() ? "the job was stopped" : "a rerun did not end";
                    rerun.kill();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            rerun.kill();
            stopped = "the check was interrupted";
        }
        if (stopped != null) {
            throw new CannotCheck(stopped);
        }
    }
}
