package dev.sengi.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.engine.observe.JobView;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.TaskCounter;

/**
 * What a driver left behind on one engine.
 *
 * @param files the content of {@code folder}, as {@link OutputFiles} reads it
 * @param jobs the jobs that Sengi ran; none on stock Hadoop
 * @param notices the lines that Sengi had for the user
 */
public record Outcome(
        Driver.Report report, Path folder, SortedMap<String, String> files, List<JobView> jobs, List<String> notices) {
    private static final Set<TaskCounter> ALWAYS_EQUAL = EnumSet.of(
            TaskCounter.MAP_INPUT_RECORDS,
            TaskCounter.MAP_OUTPUT_RECORDS,
            TaskCounter.MAP_OUTPUT_BYTES,
            TaskCounter.REDUCE_INPUT_GROUPS,
            TaskCounter.REDUCE_OUTPUT_RECORDS);

    /** The lines of the files whose names start with {@code part-}, in order of name. */
    public List<String> lines() {
        StringBuilder text = new StringBuilder();
        files.forEach((name, content) -> {
            if (Path.of(name).getFileName().toString().startsWith("part-")) {
                text.append(new String(content.getBytes(ISO_8859_1), UTF_8));
            }
        });
        return text.toString().lines().toList();
    }

    public long counter(Enum<?> counter) {
        return report.counters().findCounter(counter).getValue();
    }

    public long counter(String group, String name) {
        return report.counters().findCounter(group, name).getValue();
    }

    public long spilledBytes() {
        return jobs.stream().mapToLong(JobView::spilledBytes).sum();
    }

    /** Asserts that both succeeded, with the same files and bytes, and the same counters where Hadoop fixes them. */
    public void assertSameAs(Outcome stock) {
        assertThat(stock.report.succeeded()).as("success on stock Hadoop").isTrue();
        assertThat(report.succeeded())
                .as("success on Sengi: %s", report.failureInfo())
                .isTrue();
        OutputFiles.assertSame(files, stock.files);
        boolean combined = stock.counter(TaskCounter.COMBINE_INPUT_RECORDS) > 0;
        assertThat(fixedCounters(combined)).as("counters").isEqualTo(stock.fixedCounters(combined));
    }

    private Map<String, Long> fixedCounters(boolean combined) {
        Map<String, Long> values = new TreeMap<>();
        for (CounterGroup group : report.counters()) {
            if (!group.getName().startsWith("org.apache.hadoop.mapreduce.")
                    && !group.getName().equals("Shuffle Errors")) {
                for (Counter counter : group) {
                    values.put(group.getName() + "/" + counter.getName(), counter.getValue());
                }
            }
        }
        ALWAYS_EQUAL.forEach(counter -> values.put(counter.name(), counter(counter)));
        if (!combined) {
            values.put(TaskCounter.REDUCE_INPUT_RECORDS.name(), counter(TaskCounter.REDUCE_INPUT_RECORDS));
        }
        return values;
    }
}
