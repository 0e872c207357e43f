package dev.sengi.engine.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sengi.engine.config.Sizes;
import dev.sengi.engine.config.Version;
import dev.sengi.engine.observe.Words;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.hadoop.mapreduce.JobStatus.State;

/** The whole page: an overview of the run, and then each job. */
final class Page {
    /** With more jobs, only the slowest and those that did not succeed start unfolded. */
    private static final int MAX_UNFOLDED = 3;

    private final Html html = new Html(UnaryOperator.identity());
    private final List<JobEntry> jobs;

    private Page(List<JobEntry> jobs) {
        this.jobs = jobs.stream()
                .sorted(Comparator.comparingLong(JobEntry::startNanos))
                .toList();
    }

    static String of(List<JobEntry> jobs) throws IOException {
        Page page = new Page(jobs);
        page.addHead();
        if (jobs.isEmpty()) {
            page.html.add("<section><p>No job was started.</section>");
        } else if (jobs.size() > 1) {
            page.addOverview();
        }
        page.addJobs();
        return page.html.add("</main></html>\n").toString();
    }

    private void addHead() throws IOException {
        html.add("""
                <!doctype html>
                <html lang=en><meta charset=utf-8>
                <meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'unsafe-inline'">
                <meta name=viewport content="width=device-width, initial-scale=1">
                <title>Sengi report</title>
                """);
        try (InputStream style = Objects.requireNonNull(Page.class.getResourceAsStream("report.css"))) {
            html.add("<style>" + new String(style.readAllBytes(), UTF_8) + "</style>");
        }
        html.add(
                "<main><header><h1>Sengi report</h1><p>{} &middot; Sengi {} &middot; {}</header>\n",
                LocalDateTime.now().format(DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT)),
                Version.CURRENT,
                Words.count(Runtime.getRuntime().availableProcessors(), "core"));
    }

    private void addOverview() {
        long start = jobs.get(0).startNanos();
        long nanos = jobs.stream()
                .mapToLong(job -> job.startNanos() - start + job.nanos())
                .max()
                .orElseThrow();
        html.add("<section><div class=figures>")
                .figure(Words.number(jobs.size()), "jobs")
                .figure(
                        Words.number(jobs.stream()
                                .filter(job -> job.state() == State.FAILED)
                                .count()),
                        "failed")
                .figure(Html.duration(nanos), "from first to last")
                .figure(
                        Words.number(jobs.stream()
                                .mapToLong(job -> job.maps() + job.reduces())
                                .sum()),
                        "tasks")
                .figure(
                        Sizes.format(
                                jobs.stream().mapToLong(JobEntry::spilledBytes).sum()),
                        "spilled")
                .add("</div><div class=scroll tabindex=0>")
                .table("#", "Job", "Result", "#Maps", "#Reduces", "#Time", "When");
        int number = 0;
        for (JobEntry job : jobs) {
            html.add("\n<tr><td class=n>{}<td class=text>", ++number);
            if (job.details() == null) {
                html.add("{}", job.name());
            } else {
                html.add("<a href='#job-{}'>{}</a>", number, job.name());
            }
            html.add("<td><span class='state {}'>{}</span>", state(job), state(job));
            html.add("<td class=n>{}<td class=n>{}", Words.number(job.maps()), Words.number(job.reduces()));
            html.add(
                    "<td class=n>{}<td class=bar><i class={} style='margin-left:{}%;width:{}%'></i>",
                    Html.duration(job.nanos()),
                    job.state() == State.FAILED ? "failed" : "map",
                    99.0 * (job.startNanos() - start) / nanos,
                    99.0 * job.nanos() / nanos);
        }
        html.add("</table></div>");
        if (jobs.size() > Report.MAX_DETAILED_JOBS) {
            html.add("<p>Details follow for the first {} jobs, and any that failed.", Report.MAX_DETAILED_JOBS);
        }
        html.add("</section>\n");
    }

    private void addJobs() {
        long slowest = jobs.stream().mapToLong(JobEntry::nanos).max().orElse(0);
        int number = 0;
        for (JobEntry job : jobs) {
            number++;
            Html details = job.details();
            if (details != null) {
                boolean open = jobs.size() <= MAX_UNFOLDED || job.state() != State.SUCCEEDED || job.nanos() == slowest;
                html.add(open ? "<details class=job open>" : "<details class=job>");
                html.add("<summary><small>{}</small><h2>{}</h2>", number, job.name());
                html.add("<span class='state {}'>{}</span>", state(job), state(job));
                // The id is inside, so that following a link unfolds the job.
                html.add("<small>{}</small></summary><div id=job-{}>", Html.duration(job.nanos()), number);
                html.add(details).add("</div></details>\n");
            }
        }
    }

    private static String state(JobEntry job) {
        return job.state().name().toLowerCase(Locale.ROOT);
    }
}
