package dev.sengi.conformance.careless;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.mapreduce.TaskType;

/** What a series found, and how much of it ran in parallel: a series that ran on one thread proves little. */
final class Tally {
    private final List<String> differences = new ArrayList<>();
    private final Map<String, Integer> counts = new TreeMap<>();

    void addProgram(Program program) {
        count("programs", true);
        count("programs that are quiet", program.quiet());
    }

    void addRun(Way way, Run run) {
        if (way == Way.STOCK) {
            count("programs that fail on Hadoop", !run.succeeded());
        } else {
            count(way + " with more than one thread", run.hadThreads());
            count(way + " with lanes in a map", run.hadLanes(TaskType.MAP));
            count(way + " with lanes in a reducer", run.hadLanes(TaskType.REDUCE));
        }
    }

    void addDifference(Program program, List<Way> ways) {
        differences.add("seed " + program.seed() + " " + ways + ": " + String.join("; ", program.description()));
        ways.forEach(way -> count(way + " with a difference", true));
    }

    List<String> differences() {
        return differences;
    }

    /** @param what as in a line of {@link #toString} */
    int countOf(String what) {
        return counts.getOrDefault(what, 0);
    }

    private void count(String what, boolean applies) {
        counts.merge(what, applies ? 1 : 0, Integer::sum);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        differences.forEach(line -> text.append(line).append('\n'));
        counts.forEach((what, count) -> text.append("%6d %s\n".formatted(count, what)));
        return text + "%6d programs with a difference".formatted(differences.size());
    }
}
