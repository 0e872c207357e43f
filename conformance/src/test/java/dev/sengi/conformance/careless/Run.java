package dev.sengi.conformance.careless;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Oracle;
import dev.sengi.conformance.Outcome;
import dev.sengi.conformance.OutputFiles;
import dev.sengi.engine.config.Settings;
import dev.sengi.engine.observe.JobObserver;
import dev.sengi.engine.observe.JobView;
import dev.sengi.engine.observe.Observers;
import dev.sengi.engine.observe.TaskRecord;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskType;
import org.assertj.core.util.Throwables;

/** One run of a program, on fresh classes. What it changes in the JVM is put back. */
final class Run implements JobObserver {
    /** A run takes well under a second. */
    private static final int HANG_SECONDS = Integer.getInteger("test.hang.seconds", 60);

    /** Each map allocates this, and must fit in it to be combined exactly once. */
    private static final int SORT_MEGABYTES = 5;

    private final Program program;
    private final Way way;
    private final Map<String, String> settings;
    private final Path folder;
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final Set<TaskType> tasksWithLanes = ConcurrentHashMap.newKeySet();
    private volatile int jobsDone;
    private final Outcome outcome;

    /** @throws AssertionError if the program hangs or its driver throws, or if the wrong engine ran it */
    Run(Program program, Way way, Map<String, String> settings, Path folder, Oracle oracle)
            throws IOException, InterruptedException {
        this.program = program;
        this.way = way;
        this.settings = settings;
        this.folder = folder;
        PrintStream console = System.out;
        TimeZone zone = TimeZone.getDefault();
        Locale locale = Locale.getDefault(Locale.Category.FORMAT);
        System.setOut(new PrintStream(printed, true, UTF_8));
        Observers.add(this);
        try (URLClassLoader loader = way.open(folder.resolve(BatchCompiler.JAR))) {
            outcome = await(new FutureTask<>(() -> oracle.run(way.engine(), this::drive)), loader);
        } finally {
            Observers.remove(this);
            System.setOut(console);
            TimeZone.setDefault(zone);
            Locale.setDefault(Locale.Category.FORMAT, locale);
            System.getProperties().keySet().removeIf(name -> name.toString().startsWith("careless."));
            Files.write(folder.resolve("printed-" + way), printed.toByteArray());
        }
    }

    private Outcome await(FutureTask<Outcome> run, ClassLoader loader) throws IOException, InterruptedException {
        Thread driver = new Thread(run, "driver of seed " + program.seed());
        driver.setDaemon(true);
        driver.setContextClassLoader(loader);
        driver.start();
        try {
            return run.get(HANG_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw new AssertionError("threw " + Throwables.getStackTrace(e.getCause()), e);
        } catch (TimeoutException e) {
            StringBuilder stacks = new StringBuilder();
            Thread.getAllStackTraces().forEach((thread, stack) -> {
                stacks.append(thread).append('\n');
                Arrays.stream(stack).forEach(frame -> stacks.append("    " + frame + "\n"));
                if (thread.getContextClassLoader() == loader) {
                    thread.interrupt();
                }
            });
            throw new AssertionError("hangs; see " + Files.writeString(folder.resolve("threads-" + way), stacks), e);
        }
    }

    private Driver.Report drive(Configuration conf, org.apache.hadoop.fs.Path output) throws Exception {
        conf.setInt("mapreduce.task.io.sort.mb", SORT_MEGABYTES);
        if (way != Way.STOCK) {
            conf.setInt(Settings.THREADS, program.threads());
            conf.setInt(Settings.LANE_BYTES, 1);
            settings.forEach(conf::set);
        }
        List<?> done = (List<?>) conf.getClassByName(program.packageName() + ".Main")
                .getMethod("run", Configuration.class, String.class, String.class)
                .invoke(null, conf, folder.resolve("in").toString(), output.toString());
        jobsDone = done.size();
        Counters sum = new Counters();
        done.forEach(counters -> sum.incrAllCounters((Counters) counters));
        return new Driver.Report(succeeded(), sum, "");
    }

    @Override
    public void taskEnded(JobView job, TaskRecord task) {
        if (task.lanes() > 1) {
            tasksWithLanes.add(task.id().getTaskType());
        }
    }

    /** They are kept in the outcome. */
    @Override
    public boolean showNotice(String line) {
        return true;
    }

    boolean succeeded() {
        return jobsDone == program.jobs();
    }

    boolean hadThreads() {
        return outcome.jobs().stream().anyMatch(job -> job.threadsUsed() > 1);
    }

    boolean hadLanes(TaskType type) {
        return tasksWithLanes.contains(type);
    }

    @Override
    public String toString() {
        return "threads=" + hadThreads() + " lanes=" + tasksWithLanes + " " + outcome.notices();
    }

    /** What a failed job leaves behind is not promised, so then only the failure is compared. */
    void assertSameAs(Run stock) {
        assertThat(jobsDone)
                .as(
                        "jobs that succeeded; failures: %s",
                        outcome.jobs().stream().map(JobView::failure).toList())
                .isEqualTo(stock.jobsDone);
        if (succeeded()) {
            outcome.assertSameAs(stock.outcome);
            OutputFiles.assertSame(console(), stock.console());
        }
    }

    private TreeMap<String, String> console() {
        return new TreeMap<>(Map.of("System.out", printed.toString(UTF_8)));
    }
}
