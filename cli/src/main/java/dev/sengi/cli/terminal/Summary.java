package dev.sengi.cli.terminal;

import dev.sengi.engine.config.Sizes;
import dev.sengi.engine.observe.JobView;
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
        text.append(count(job.maps(), "map")).append(", ").append(count(job.reduces(), "reduce"));
        text.append(", ").append(job.threads() == JobView.ON_CLUSTER ? "on YARN" : count(job.threads(), "thread"));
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
        text.append("; ").append(count(read, "record")).append(" in, ");
        text.append(grouped(counters.findCounter(written).getValue())).append(" out");
        for (CounterGroup group : counters) {
            if (!group.getName().startsWith("org.apache.hadoop.mapreduce.")
                    && !group.getName().equals("Shuffle Errors")) {
                for (Counter counter : group) {
                    text.append("\n  ")
                            .append(printable(group.getDisplayName()))
                            .append(": ");
                    text.append(printable(counter.getDisplayName())).append('=').append(counter.getValue());
                }
            }
        }
    }

    static String title(JobView job) {
        return job.name().isEmpty() ? job.id().toString() : "job \"" + printable(job.name()) + "\"";
    }

    /** Control characters in a name must not reach the terminal as commands. */
    private static String printable(String name) {
        char[] chars = name.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            chars[i] = Character.isISOControl(chars[i]) ? '?' : chars[i];
        }
        return new String(chars);
    }

    private static String count(long count, String noun) {
        return grouped(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** Not NumberFormat, whose locale data is slow to load. */
    private static String grouped(long number) {
        StringBuilder digits = new StringBuilder(Long.toString(number));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }
}
