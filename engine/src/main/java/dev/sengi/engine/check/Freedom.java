package dev.sengi.engine.check;

import dev.sengi.engine.config.Settings;
import dev.sengi.engine.config.Settings.Rerun;
import dev.sengi.engine.plan.splits.JobFormat;
import dev.sengi.engine.plan.splits.Resplit;
import dev.sengi.engine.plan.splits.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/**
 * A way in which a cluster may run a job differently.
 *
 * @param how completes "the answer changes"
 * @param submitFolder holds the splits
 * @param conf never changed
 */
record Freedom(String how, String hint, Path submitFolder, JobConf conf) {
    private static final List<String> COMBINER_KEYS =
            List.of(MRJobConfig.COMBINE_CLASS_ATTR, "mapred.combiner.class", "stream.combine.streamprocessor");

    /** Enough new cuts to show a fault, and few enough to keep a job of many files quick. */
    private static final int MAX_ADDED_MAPS = 64;

    boolean hasCombiner() {
        return conf.getNumReduceTasks() > 0 && COMBINER_KEYS.stream().anyMatch(key -> conf.get(key) != null);
    }

    Freedom freshClasses() {
        return with(
                "on fresh classes for each task",
                "On a cluster each task has a JVM of its own, with static fields as their initialisers leave them.",
                job -> job.set(Settings.ISOLATION, "task"));
    }

    Freedom noCombiner() {
        return with(
                "without the combiner",
                "Hadoop may skip the combiner. The reducer must give the same answer from the maps' own output.",
                job -> COMBINER_KEYS.forEach(job::unset));
    }

    Freedom combiningOften() {
        return with(
                "with the combiner run several times",
                "Hadoop may combine any part of a key's values, and combine the results again. For a mean, pass on"
                        + " sums and counts.",
                job -> job.setEnum(Settings.RERUN, Rerun.COMBINING_OFTEN));
    }

    Freedom valuesReversed() {
        return with(
                "with each key's values in another order",
                "Hadoop promises no order of values. Sort them in the reducer, or use a secondary sort.",
                job -> job.setEnum(Settings.RERUN, Rerun.VALUES_REVERSED));
    }

    /**
     * Writes smaller splits, and one for each file, as far as those differ from the job's own. Files are never packed
     * together, which no cluster does unasked.
     */
    List<Freedom> otherSplits(JobConf submitted, Path folder, Findings findings) throws IOException {
        JobFormat format = new JobFormat(submitted);
        if (format.makesOwnSplits()) {
            findings.leftOut("other splits not tried", format.name() + " makes its own");
            return List.of();
        }
        int maps = conf.getNumMapTasks();
        List<Long> sizes =
                format.files().stream().map(file -> file.status().getLen()).toList();
        long bytes = sizes.stream().mapToLong(Long::longValue).sum();
        int more = Math.max(maps, sizes.size()) + Math.min(maps + 3, MAX_ADDED_MAPS);
        boolean mayCut = bytes / more >= submitted.getLong(FileInputFormat.SPLIT_MINSIZE, 0);
        List<Freedom> freedoms = new ArrayList<>();
        for (int wanted : mayCut ? List.of(more, sizes.size()) : List.of(sizes.size())) {
            JobConf job = new JobConf(submitted);
            job.setCredentials(conf.getCredentials());
            job.setInt(Settings.MAPS, Math.min(Math.max(1, wanted), Settings.MAX_MAPS));
            job.setNumMapTasks(maps);
            Path splits = new Path(folder, "splits-" + wanted);
            Resplit.apply(job, splits);
            int made = job.getNumMapTasks();
            if (made != maps && freedoms.stream().noneMatch(other -> other.conf.getNumMapTasks() == made)) {
                freedoms.add(new Freedom(
                        "with " + Words.count(made, "map") + " in place of " + Words.number(maps),
                        "A cluster cuts files elsewhere. A map must not count on where its split starts or ends.",
                        splits,
                        job));
            }
        }
        if (freedoms.isEmpty()) {
            findings.leftOut("other splits not tried", "its input cannot be cut in another way");
        }
        return freedoms;
    }

    private Freedom with(String newHow, String newHint, Consumer<JobConf> change) {
        JobConf job = new JobConf(conf);
        change.accept(job);
        return new Freedom(newHow, newHint, submitFolder, job);
    }
}
