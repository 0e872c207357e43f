package dev.sengi.cli.terminal;

import dev.sengi.engine.config.Sizes;
import dev.sengi.engine.observe.Excerpt;
import dev.sengi.engine.observe.JobView;
import dev.sengi.engine.observe.Words;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.counters.LimitExceededException;

/** Puts a job that succeeded into a few lines. */
final class Summary {
    private Summary() {}

    static String of(JobView job) {
        StringBuilder text = new StringBuilder("sengi: ").append(title(job));
        long hundredths = job.elapsedNanos() / 10_000_000;
        text.append(" succeeded in ").append(hundredths / 100).append('.');
        text.append(hundredths / 10 % 10).append(hundredths % 10).append(" s: ");
        text.append(Words.count(job.maps(), "map")).append(", ").append(Words.count(job.reduces(), "reduce"));
        text.append(", ")
                .append(job.threads() == JobView.ON_CLUSTER ? "on YARN" : Words.count(job.threadsUsed(), "thread"));
        if (job.spilledBytes() > 0) {
            text.append(", ").append(Sizes.format(job.spilledBytes())).append(" spilled");
        }
        try {
            appendCounters(text, job.counters(), job.reduces() > 0);
        } catch (LimitExceededException e) {
            text.append("; no counters: ").append(e.getMessage());
        }
        return text.append('\n').toString();
    }

    /** The job's own counters are results, which Hadoop's log would have shown. */
    private static void appendCounters(StringBuilder text, Counters counters, boolean reduces) {
        TaskCounter written = reduces ? TaskCounter.REDUCE_OUTPUT_RECORDS : TaskCounter.MAP_OUTPUT_RECORDS;
        long read = counters.findCounter(TaskCounter.MAP_INPUT_RECORDS).getValue();
        text.append("; ").append(Words.count(read, "record")).append(" in, ");
        text.append(Words.number(counters.findCounter(written).getValue())).append(" out");
        for (CounterGroup group : counters) {
            if (!group.getName().startsWith("org.apache.hadoop.mapreduce.")
                    && !group.getName().equals("Shuffle Errors")) {
                for (Counter counter : group) {
                    text.append("\n  ")
                            .append(Excerpt.withoutControls(group.getDisplayName()))
                            .append(": ");
                    text.append(Excerpt.withoutControls(counter.getDisplayName()))
                            .append('=')
                            .append(counter.getValue());
                }
            }
        }
    }

    static String title(JobView job) {
        return job.name().isEmpty() ? job.id().toString() : "job \"" + Excerpt.withoutControls(job.name()) + "\"";
    }
}
