package dev.sengi.engine.report;

import dev.sengi.engine.config.Sizes;
import dev.sengi.engine.observe.JobView;
import dev.sengi.engine.observe.Words;
import dev.sengi.engine.report.JobLog.Sample;
import dev.sengi.engine.report.JobLog.Task;
import java.util.List;
import java.util.function.ToLongFunction;

/** A job's threads and its memory, over one axis of time. */
final class TimeCharts {
    private static final int LEFT = 70;
    private static final int WIDTH = 900;
    private static final int MEMORY_HEIGHT = 80;
    private static final int AXIS_HEIGHT = 18;
    private static final int LABEL_HEIGHT = 12;

    /** More tasks would be thinner than their borders, so slices of time are drawn in their place. */
    private static final int MAX_DRAWN_TASKS = 500;

    private static final int MAX_SLICES = 2400;

    private static final List<String> PHASES = List.of("map", "sort", "reduce", "commit", "failed");

    private interface Stretch {
        void accept(int phase, long from, long to);
    }

    private final Html html;
    private final JobLog log;
    private final long nanos;
    private final int lanes;
    private final double laneHeight;

    TimeCharts(Html html, JobLog log, JobView job) {
        this.html = html;
        this.log = log;
        nanos = Math.max(1, job.elapsedNanos());
        lanes = job.threads();
        laneHeight = Math.min(26, 400.0 / lanes);
    }

    void add() {
        html.add(
                "<h3>Timeline</h3><p class=legend><i class=map></i>map<i class=sort></i>last sort and combine"
                        + "<i class=reduce></i>merge and reduce<i class=commit></i>commit<i class=failed></i>failed or stopped");
        addThreads();
        html.add(
                "<h3>Memory</h3><p class=legend><i class=heap></i>Java heap, up to {}<i class=held></i>map output held"
                        + "<i class=spilled></i>spilled so far",
                Sizes.format(log.peakHeapBytes));
        addMemory();
    }

    private void addThreads() {
        open("Tasks by thread", lanes * laneHeight);
        int step = (int) Math.ceil(LABEL_HEIGHT / laneHeight);
        for (int lane = 0; lane < lanes; lane += step) {
            label("thread " + lane, (lane + 0.5) * laneHeight);
        }
        if (log.tasks.size() > MAX_DRAWN_TASKS) {
            addSlices();
        } else {
            log.tasks.forEach(this::addTask);
        }
        html.add("</svg>");
    }

    private void addTask(Task task) {
        html.add(
                "\n<g class=task><title>{} {}: {}, {}\n{}</title>",
                task.map() ? "map" : "reduce",
                task.number(),
                Html.duration(task.nanos()),
                Words.count(task.recordsIn(), "record"),
                task.input());
        // A gap tells a task from the next, if it is wide enough to spare one.
        double limit = x(task.end()) - Math.min(1, (x(task.end()) - x(task.start())) / 4);
        forEachPhase(task, (phase, from, to) -> box(phase, x(from), Math.min(x(to), limit), task.worker(), 0, 1));
        html.add("</g>");
    }

    /** Each slice of a lane is stacked with the share that each phase has in it. */
    private void addSlices() {
        int slices = Math.max(1, Math.min(WIDTH / 5, MAX_SLICES / lanes));
        double sliceNanos = (double) nanos / slices;
        double[][][] shares = new double[lanes][slices][PHASES.size()];
        for (Task task : log.tasks) {
            forEachPhase(task, (phase, from, to) -> {
                for (int slice = (int) (from / sliceNanos); slice < Math.min(slices, to / sliceNanos); slice++) {
                    shares[task.worker()][slice][phase] +=
                            Math.min(to / sliceNanos, slice + 1) - Math.max(from / sliceNanos, slice);
                }
            });
        }
        for (int lane = 0; lane < lanes; lane++) {
            for (int slice = 0; slice < slices; slice++) {
                double top = 1;
                for (int phase = 0; phase < PHASES.size(); phase++) {
                    double share = shares[lane][slice][phase];
                    top -= share;
                    box(phase, x(slice * sliceNanos), x((slice + 1) * sliceNanos), lane, top, share);
                }
            }
        }
    }

    private static void forEachPhase(Task task, Stretch stretch) {
        if (!task.succeeded()) {
            stretch.accept(PHASES.indexOf("failed"), task.start(), task.end());
            return;
        }
        stretch.accept(PHASES.indexOf(task.map() ? "map" : "reduce"), task.start(), task.sortStart());
        stretch.accept(PHASES.indexOf("sort"), task.sortStart(), task.commitStart());
        stretch.accept(PHASES.indexOf("commit"), task.commitStart(), task.end());
    }

    /** {@code top} and {@code height} are shares of the lane. */
    private void box(int phase, double left, double right, int lane, double top, double height) {
        if (right > left && height > 0) {
            html.add(
                    "<rect class={} x={} y={} width={} height={} />",
                    PHASES.get(phase),
                    left,
                    (lane + 0.1 + 0.8 * top) * laneHeight,
                    Math.max(0.1, right - left),
                    0.8 * height * laneHeight);
        }
    }

    private void addMemory() {
        long most = Math.max(1, Math.max(log.peakHeapBytes, log.peakHeldBytes));
        for (Sample sample : log.samples) {
            most = Math.max(most, sample.spilledBytes());
        }
        open("Memory over time", MEMORY_HEIGHT);
        label(Sizes.format(most), LABEL_HEIGHT / 2.0);
        label("0", MEMORY_HEIGHT - LABEL_HEIGHT / 2.0);
        if (!log.samples.isEmpty()) {
            curve("heap", Sample::heapBytes, most, true);
            curve("held", Sample::heldBytes, most, true);
        }
        if (log.samples.stream().anyMatch(sample -> sample.spilledBytes() > 0)) {
            curve("spilled", Sample::spilledBytes, most, false);
        }
        html.add("</svg>");
    }

    private void curve(String name, ToLongFunction<Sample> bytes, long most, boolean filled) {
        html.add("<polyline class={} points='{},{}", name, x(log.samples.get(0).nanos()), MEMORY_HEIGHT);
        double y = MEMORY_HEIGHT;
        for (Sample sample : log.samples) {
            y = MEMORY_HEIGHT - (MEMORY_HEIGHT - 1.0) * bytes.applyAsLong(sample) / most;
            html.add(" {},{}", x(sample.nanos()), y);
        }
        html.add(" {},{} {},{}'/>", x(nanos), y, x(nanos), filled ? MEMORY_HEIGHT : y);
    }

    /** Starts a chart, with ticks at round times. */
    private void open(String title, double height) {
        html.add("<svg role=img aria-label='{}' viewBox='0 0 1000 {}'>", title, height + AXIS_HEIGHT);
        long step = (long) Math.pow(10, Math.floor(Math.log10(Math.max(1, nanos / 2.0))));
        step *= nanos / step >= 10 ? 2 : 1;
        step /= nanos / step < 4 && step > 1 ? 2 : 1;
        for (long tick = 0; tick <= nanos; tick += step) {
            html.add("<line x1={} x2={} y2={} />", x(tick), x(tick), height + 3);
            html.add("<text x={} y={} text-anchor=middle>{}</text>", x(tick), height + 15, Html.duration(tick));
        }
    }

    private void label(String text, double middle) {
        html.add("<text x={} y={} text-anchor=end>{}</text>", LEFT - 8, middle + 4, text);
    }

    private double x(double time) {
        return LEFT + WIDTH * Math.min(1, time / nanos);
    }
}
