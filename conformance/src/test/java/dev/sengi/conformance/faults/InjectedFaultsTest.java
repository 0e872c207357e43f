package dev.sengi.conformance.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.EngineWatch;
import dev.sengi.conformance.Outcome;
import dev.sengi.conformance.OutputFiles;
import dev.sengi.conformance.faults.Fault.Kind;
import dev.sengi.conformance.faults.Fault.Site;
import dev.sengi.conformance.sample.Texts;
import dev.sengi.engine.fs.Scratch;
import dev.sengi.engine.run.JobState;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.mapreduce.JobStatus.State;
import org.apache.hadoop.util.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Fails the nth file operation, serialisation, comparison or call of a job. {@code -Dtest.rounds} is for each job. */
class InjectedFaultsTest extends LeavingNothing {
    private static final long FIRST_SEED = Long.getLong("test.seed", 1);
    private static final int ROUNDS = Integer.getInteger("test.rounds", 12);

    @BeforeEach
    void writeInput() throws Exception {
        input(Texts.prose(1, 15_000), Texts.prose(2, 9_000));
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(Texts.prose(3, 9_000).getBytes(UTF_8));
        }
        oracle.write("in/2.txt.gz", packed.toByteArray());
    }

    @Test
    void spillingAndWorkingAhead() throws Exception {
        Driver job = newApi(FaultyCount::setUp).with("sengi.memory", "3m").with("sengi.threads", 6);
        assertThat(survives(job, 1).spilledBytes()).isPositive();
    }

    @Test
    void combiningWithTheJobsOwnOrder() throws Exception {
        Driver job = newApi(setup -> {
            FaultyCount.setUp(setup);
            setup.setCombinerClass(FaultyCount.Sum.class);
            setup.setSortComparatorClass(FaultyCount.Order.class);
            setup.setNumReduceTasks(3);
        });
        assertThat(survives(job.with("sengi.memory", "1m"), 2).spilledBytes()).isPositive();
    }

    @Test
    void theOldApiWithACacheFile() throws Exception {
        oracle.write("cached-by-a-faulty-job", "x");
        Driver job = oldApi(setup -> {
            FaultyCount.setUp(setup);
            setup.setCombinerClass(FaultyCount.OldApi.class);
            setup.setNumReduceTasks(2);
        });
        survives(
                job.with(
                        "mapreduce.job.cache.files",
                        local("cached-by-a-faulty-job").toUri()),
                3);
        assertThat(Path.of("cached-by-a-faulty-job")).doesNotExist();
    }

    @Test
    void withoutReducers() throws Exception {
        survives(newApi(FaultyCount::setUp).with("mapreduce.job.reduces", 0), 4);
    }

    /** Returns the outcome without a fault. */
    private Outcome survives(Driver plain, int salt) throws Exception {
        Outcome stock = oracle.run(Engine.STOCK, plain);
        Driver driver = plain.with("fs.file.impl", FaultyFileSystem.class.getName())
                .with("fs.file.impl.disable.cache", true)
                .with("sengi.isolation", "shared")
                .with("mapreduce.local.map.tasks.maximum", 2)
                .with("mapreduce.local.reduce.tasks.maximum", 2);
        Fault counts = Fault.none().arm();
        Outcome clean = oracle.run(Engine.SENGI, driver);
        clean.assertSameAs(stock);
        List<Site> sites =
                Stream.of(Site.values()).filter(site -> counts.passes(site) > 0).toList();

        int failures = 0;
        for (long seed = FIRST_SEED; seed < FIRST_SEED + ROUNDS; seed++) {
            SplittableRandom random = new SplittableRandom(seed * 8 + salt);
            Site site = sites.get(random.nextInt(sites.size()));
            Kind kind = Kind.values()[random.nextInt(Kind.values().length)];
            try (EngineWatch watch = new EngineWatch()) {
                Runnable kill = () -> watch.sengiJobs().forEach(job -> ((JobState) job).kill());
                Fault fault = new Fault(site, random.nextLong(counts.passes(site)), kind, kill).arm();
                try {
                    failures += endsWell(driver, kind, stock) ? 0 : 1;
                    assertNothingIsLeft();
                } catch (AssertionError e) {
                    throw new AssertionError(fault + "; repeat with -Dtest.rounds=1 -Dtest.seed=" + seed, e);
                }
            }
        }
        assertThat(failures).as("jobs that a fault stopped").isGreaterThanOrEqualTo(ROUNDS / 4);
        return clean;
    }

    /** Returns whether the job succeeded. */
    private boolean endsWell(Driver driver, Kind kind, Outcome stock) throws Exception {
        Outcome outcome;
        try {
            outcome = oracle.run(Engine.SENGI, (conf, out) -> {
                try {
                    return driver.run(conf, out);
                } catch (Exception | OutOfMemoryError atSubmission) {
                    assertThat(local("out")).doesNotExist();
                    throw atSubmission;
                } finally {
                    Fault.none().arm();
                    Thread.interrupted();
                }
            });
        } catch (Exception | OutOfMemoryError atSubmission) {
            assertThat(StringUtils.stringifyException(atSubmission))
                    .contains(kind == Kind.INTERRUPT ? "Interrupt" : Fault.MESSAGE);
            return false;
        }
        State state = outcome.jobs().get(0).state();
        if (state == State.SUCCEEDED) {
            outcome.assertSameAs(stock);
        } else if (kind == Kind.KILL) {
            assertThat(state).isEqualTo(State.KILLED);
        } else {
            // A committer that leaves the job's own thread interrupted fails the job on Hadoop too.
            assertThat(outcome.report().failureInfo())
                    .contains(kind == Kind.INTERRUPT ? "dev.sengi.engine.run.Workers.await" : Fault.MESSAGE);
        }
        // Closing the marker is the last step that can fail, and by then the output is whole.
        if (outcome.files().containsKey("_SUCCESS")) {
            OutputFiles.assertSame(outcome.files(), stock.files());
        }
        outcome.files().forEach((name, content) -> assertThat(
                        content.equals(stock.files().get(name)))
                .as("%s is whole", name)
                .isTrue());
        Scratch.delete(outcome.folder());
        return state == State.SUCCEEDED;
    }
}
