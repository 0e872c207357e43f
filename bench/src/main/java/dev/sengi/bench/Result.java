package dev.sengi.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** How one contender has done at one workload. */
final class Result {
    final Contender contender;
    /** Empty after a failure: the time of a wrong answer means nothing. */
    final List<Run> runs = new ArrayList<>();

    private String verdict = "";
    private boolean failed;

    Result(Contender contender) {
        this.contender = contender;
    }

    void add(Run run, String verdict) {
        runs.add(run);
        this.verdict = verdict;
    }

    void fail() {
        runs.clear();
        verdict = "**FAILED**";
        failed = true;
    }

    boolean failed() {
        return failed;
    }

    String verdict() {
        return verdict;
    }

    double[] sorted(ToDoubleFunction<Run> measure) {
        return runs.stream().mapToDouble(measure).sorted().toArray();
    }

    double median(ToDoubleFunction<Run> measure) {
        double[] values = sorted(measure);
        return (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
    }
}
