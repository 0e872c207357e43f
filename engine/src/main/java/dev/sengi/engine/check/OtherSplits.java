package dev.sengi.engine.check;

import dev.sengi.engine.config.Settings;
import dev.sengi.engine.observe.Words;
import dev.sengi.engine.plan.SubmittedSplits;
import dev.sengi.engine.plan.splits.InputFile;
import dev.sengi.engine.plan.splits.JobFormat;
import dev.sengi.engine.plan.splits.Resplit;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.lib.input.DelegatingInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.split.JobSplitWriter;
import org.apache.hadoop.mapreduce.task.JobContextImpl;

/** Smaller splits than a job's own, and one for each file. Files are never packed together, which no cluster does. */
final class OtherSplits {
    private static final String NOT_TRIED = "other splits not tried";

    /** Enough new cuts to show a fault, and few enough to keep a job of many files quick. */
    private static final int MAX_ADDED_MAPS = 64;

    private final Reruns reruns;
    private final JobConf submitted;
    private final int maps;
    private final List<Freedom> freedoms = new ArrayList<>();

    private OtherSplits(Reruns reruns, JobConf submitted) {
        this.reruns = reruns;
        this.submitted = submitted;
        maps = reruns.unchanged.conf().getNumMapTasks();
    }

    /** Writes those that differ from the job's own. */
    static List<Freedom> of(Reruns reruns, JobConf submitted, Findings findings) throws IOException {
        OtherSplits splits = new OtherSplits(reruns, submitted);
        JobFormat format = new JobFormat(submitted);
        if (format.name().equals(DelegatingInputFormat.class.getSimpleName())) {
            splits.cutMultipleInputs();
        } else if (format.makesOwnSplits()) {
            findings.leftOut(NOT_TRIED, format.name() + " makes its own");
            return List.of();
        } else {
            splits.cut(format.files());
        }
        if (splits.freedoms.isEmpty()) {
            findings.leftOut(NOT_TRIED, "its input cannot be cut in another way");
        }
        return splits.freedoms;
    }

    private void cut(List<InputFile> files) throws IOException {
        long bytes = files.stream().mapToLong(file -> file.status().getLen()).sum();
        int more = moreThan(Math.max(maps, files.size()));
        boolean mayCut = bytes / more >= submitted.getLong(FileInputFormat.SPLIT_MINSIZE, 0);
        for (int wanted : mayCut ? List.of(more, files.size()) : List.of(files.size())) {
            JobConf job = newConf();
            job.setInt(Settings.MAPS, Math.min(Math.max(1, wanted), Settings.MAX_MAPS));
            Resplit.apply(job, folder(wanted));
            add(job, folder(wanted));
        }
    }

    /** Each of the formats behind {@code MultipleInputs} is asked, in the way of its API. */
    private void cutMultipleInputs() throws IOException {
        JobConf job = newConf();
        int more = moreThan(maps);
        Path folder = folder(more);
        FileSystem fs = folder.getFileSystem(job);
        if (job.getUseNewMapper()) {
            long bytes = new SubmittedSplits(new JobID(), job, reruns.unchanged.submitFolder()).inputBytes();
            job.setLong(FileInputFormat.SPLIT_MAXSIZE, bytes / more + 1);
            try {
                List<InputSplit> splits = new DelegatingInputFormat<>().getSplits(new JobContextImpl(job, new JobID()));
                JobSplitWriter.createSplitFiles(folder, job, fs, splits);
                job.setNumMapTasks(splits.size());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("Interrupted while making other splits");
            }
        } else {
            org.apache.hadoop.mapred.InputSplit[] splits = job.getInputFormat().getSplits(job, more);
            JobSplitWriter.createSplitFiles(folder, job, fs, splits);
            job.setNumMapTasks(splits.length);
        }
        add(job, folder);
    }

    private int moreThan(int count) {
        return count + Math.min(maps + 3, MAX_ADDED_MAPS);
    }

    private Path folder(int wanted) {
        return new Path(reruns.folder, "splits-" + wanted);
    }

    private JobConf newConf() {
        JobConf job = new JobConf(submitted);
        job.setCredentials(reruns.unchanged.conf().getCredentials());
        job.setNumMapTasks(maps);
        return job;
    }

    private void add(JobConf job, Path folder) {
        int made = job.getNumMapTasks();
        if (made != maps && freedoms.stream().noneMatch(other -> other.conf().getNumMapTasks() == made)) {
            freedoms.add(new Freedom(
                    "with " + Words.count(made, "map") + " in place of " + Words.number(maps),
                    "A cluster cuts files elsewhere. A map must not count on where its split starts or ends.",
                    folder,
                    job));
        }
    }
}
