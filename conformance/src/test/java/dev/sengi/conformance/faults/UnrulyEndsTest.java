package dev.sengi.conformance.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.Outcome;
import dev.sengi.conformance.faults.Fault.Kind;
import dev.sengi.conformance.faults.Fault.Site;
import dev.sengi.conformance.faults.FaultyCount.Count;
import dev.sengi.conformance.sample.Texts;
import dev.sengi.engine.fs.Scratch;
import dev.sengi.engine.observe.JobObserver;
import dev.sengi.engine.observe.JobView;
import dev.sengi.engine.observe.Observers;
import dev.sengi.engine.observe.TaskRecord;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.Semaphore;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileOutputCommitter;
import org.apache.hadoop.mapred.JobContext;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus.State;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Code around a job that throws where it should not, swallows what it should not, or will not stop. */
class UnrulyEndsTest extends LeavingNothing {
    private static final Semaphore STUCK = new Semaphore(0);
    private static final Semaphore FREED = new Semaphore(0);

    @BeforeEach
    void writeInput() throws IOException {
        input(Texts.prose(1, 20_000), Texts.prose(2, 20_000));
    }

    @Test
    void aCommitterThatThrowsErrorsFailsTheJobWithTheFirst() throws Exception {
        Outcome outcome = oracle.run(Engine.SENGI, oldApi(job -> job.setOutputCommitter(Broken.class)));

        assertThat(outcome.report().failureInfo()).contains("while committing its output", "in commitJob");
    }

    @Test
    void anObserverThatThrowsChangesNothing() throws Exception {
        JobObserver broken = new JobObserver() {
            @Override
            public void jobStarted(JobView job) {
                throw new IllegalStateException();
            }

            @Override
            public void taskEnded(JobView job, TaskRecord task) {
                throw new LinkageError();
            }

            @Override
            public void jobEnded(JobView job) {
                throw new IllegalStateException();
            }
        };
        Observers.add(broken);
        try {
            oracle.assertSame(newApi(FaultyCount::setUp));
        } finally {
            Observers.remove(broken);
        }
    }

    @Test
    void anExceptionThatCannotBePrintedStillFailsTheJob() throws Exception {
        Outcome outcome = oracle.run(Engine.SENGI, newApi(job -> job.setMapperClass(ThrowsUnprintable.class)));

        assertThat(outcome.report().failureInfo()).contains("in map task", "Unprintable, which could not be printed");
    }

    @Test
    void failedSubmissionsLeaveNoFolders() throws Exception {
        Driver cached = newApi(job -> job.addCacheFile(local("in/0.txt").toUri()));
        for (int i = 0; i < 3; i++) {
            assertThatThrownBy(() -> oracle.run(Engine.SENGI, cached.with("mapreduce.job.reduces", 5_000_000)))
                    .hasMessageContaining("at most 4194304");
        }
        assertThat(local("out")).doesNotExist();
    }

    @Test
    void tasksThatKeepTheirInterruptFlagSetCanSpillAndMerge() throws Exception {
        Outcome stock = oracle.run(Engine.STOCK, newApi(FaultyCount::setUp));
        Driver flagged = newApi(job -> {
            FaultyCount.setUp(job);
            job.setMapperClass(FlaggedWords.class);
            job.setReducerClass(FlaggedSum.class);
        });

        for (String memory : new String[] {"1m", "100m"}) {
            Outcome sengi = oracle.run(
                    Engine.SENGI, flagged.with("sengi.memory", memory).with("sengi.threads", 3));
            sengi.assertSameAs(stock);
            assertThat(sengi.spilledBytes() > 0).isEqualTo(memory.equals("1m"));
        }
    }

    @Test
    void aReducerThatSwallowsAFailedMergeStillFails() throws Exception {
        Driver job = newApi(setup -> {
            FaultyCount.setUp(setup);
            setup.setSortComparatorClass(FaultyCount.Order.class);
            setup.setGroupingComparatorClass(Text.Comparator.class);
            setup.setReducerClass(Swallowing.class);
        });

        Outcome outcome = oracle.run(Engine.SENGI, job.with("sengi.threads", 1));

        assertThat(outcome.report().failureInfo()).contains("in reduce task 0", Fault.MESSAGE);
    }

    @Test
    void aTaskThatOutlivesItsJobCannotBringTheOutputBack() throws Exception {
        Job job = Job.getInstance(oracle.newConfiguration(Engine.SENGI));
        job.getConfiguration().set("sengi.isolation", "shared");
        job.setMapperClass(Deaf.class);
        FileInputFormat.setInputPaths(job, in);
        FileOutputFormat.setOutputPath(job, oracle.path("out"));
        job.submit();
        STUCK.acquire();

        job.killJob();
        job.waitForCompletion(false);
        assertThat(job.getJobState()).isEqualTo(State.KILLED);
        assertThat(local("out")).isEmptyDirectory();
        Scratch.delete(local("out"));
        FREED.release();

        assertSoonEmpty("threads", LeavingNothing::threads);
        assertThat(local("out")).doesNotExist();
    }

    @Test
    void aFileIsWrittenBehindUnlessThereIsOneThread() throws Exception {
        Driver job = newApi(setup -> setup.setMapperClass(LooksForWriter.class));

        assertThat(oracle.run(Engine.SENGI, job.with("sengi.threads", 1)).counter("seen", "writer"))
                .isZero();
        assertThat(oracle.run(Engine.SENGI, job.with("sengi.threads", 2)).counter("seen", "writer"))
                .isPositive();
    }

    private static OutputStream sideFile(Mapper<?, ?, ?, ?>.Context context) throws IOException, InterruptedException {
        Path file = new Path(FileOutputFormat.getWorkOutputPath(context), "side-" + context.getTaskAttemptID());
        return file.getFileSystem(context.getConfiguration()).create(file);
    }

    static class Broken extends FileOutputCommitter {
        @Override
        public void commitJob(JobContext context) {
            throw new LinkageError("in commitJob");
        }

        @Override
        public void abortJob(JobContext context, int state) {
            throw new LinkageError("in abortJob");
        }
    }

    static class Unprintable extends IOException {
        private static final long serialVersionUID = 1;

        @Override
        public String getMessage() {
            throw new IllegalStateException();
        }
    }

    static class ThrowsUnprintable extends Mapper<Object, Object, Object, Object> {
        @Override
        protected void setup(Context context) throws IOException {
            throw new Unprintable();
        }
    }

    static class FlaggedWords extends FaultyCount.Words {
        @Override
        protected void setup(Context context) {
            Thread.currentThread().interrupt();
        }
    }

    static class FlaggedSum extends FaultyCount.Sum {
        @Override
        protected void setup(Context context) {
            Thread.currentThread().interrupt();
        }
    }

    static class Swallowing extends FaultyCount.Sum {
        @Override
        protected void setup(Context context) {
            new Fault(Site.COMPARE, 0, Kind.RUNTIME_EXCEPTION, () -> {}).arm();
        }

        @Override
        protected void reduce(Text word, Iterable<Count> counts, Context context) throws InterruptedException {
            try {
                super.reduce(word, counts, context);
            } catch (IOException | RuntimeException e) {
                context.getCounter("bad", "records").increment(1);
            }
        }
    }

    static class Deaf extends Mapper<Object, Object, Object, Object> {
        @Override
        protected void setup(Context context) throws IOException, InterruptedException {
            STUCK.release();
            FREED.acquireUninterruptibly();
            sideFile(context).close();
        }
    }

    static class LooksForWriter extends Mapper<LongWritable, Text, LongWritable, Text> {
        @Override
        public void run(Context context) throws IOException, InterruptedException {
            try (OutputStream file = sideFile(context)) {
                for (int i = 0; i < 5 << 10; i++) {
                    file.write(new byte[1 << 10]);
                }
                context.getCounter("seen", "writer").increment(threads().contains("sengi-write") ? 1 : 0);
            }
        }
    }
}
