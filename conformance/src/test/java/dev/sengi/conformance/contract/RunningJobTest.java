package dev.sengi.conformance.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.OutputFiles;
import dev.sengi.conformance.sample.Pairs;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapred.RunningJob;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobPriority;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a driver can do with a job that Sengi is running. */
class RunningJobTest extends AgainstHadoop {
    private static final String GATE = "test.gate";
    private static final int POLL_MILLIS = 10;

    /** Counts its record, and then waits until a file exists. */
    static class Gated extends Pairs.Split {
        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            context.getCounter("test", "arrived").increment(1);
            while (!new File(context.getConfiguration().get(GATE)).exists()) {
                context.progress();
                Thread.sleep(POLL_MILLIS);
            }
            super.map(key, line, context);
        }
    }

    /** Ends only when three maps run at once. */
    static class Meeting extends Pairs.Split {
        private static final CyclicBarrier ALL_THREE = new CyclicBarrier(3);

        @Override
        protected void setup(Context context) throws IOException, InterruptedException {
            try {
                ALL_THREE.await();
            } catch (BrokenBarrierException e) {
                throw new IOException(e);
            }
        }
    }

    private Job gated(String name) throws Exception {
        input("a b a");
        Job job = Job.getInstance(oracle.newConfiguration(Engine.SENGI), name);
        job.getConfiguration().set(GATE, oracle.path(name + ".gate").toString());
        Pairs.setUp(job);
        job.setMapperClass(Gated.class);
        FileInputFormat.setInputPaths(job, in);
        FileOutputFormat.setOutputPath(job, oracle.path(name));
        return job;
    }

    private static void awaitArrival(Job job) throws Exception {
        assertThat(job.getTrackingURL()).startsWith("sengi:");
        while (job.getCounters().findCounter("test", "arrived").getValue() == 0) {
            assertThat(job.isComplete()).isFalse();
            Thread.sleep(POLL_MILLIS);
        }
    }

    private void openGate(Job job) throws IOException {
        oracle.write(job.getJobName() + ".gate", "");
    }

    private Map<String, String> output(Job job) throws IOException {
        return OutputFiles.read(
                java.nio.file.Path.of(oracle.path(job.getJobName()).toString()));
    }

    @Test
    void statusAndCountersAreLive() throws Exception {
        Job job = gated("live");
        job.submit();
        awaitArrival(job);

        assertThat(job.getJobState()).isEqualTo(JobStatus.State.RUNNING);
        assertThat(job.mapProgress()).isLessThan(1);
        assertThat(job.reduceProgress()).isZero();
        assertThat(JobID.forName(job.getJobID().toString()))
                .hasToString(job.getJobID().toString());
        assertThat(job.getPriority()).isNotNull();
        assertThatThrownBy(() -> job.setPriority(JobPriority.HIGH)).isInstanceOf(UnsupportedOperationException.class);
        openGate(job);
        assertThat(job.waitForCompletion(true)).isTrue();
        assertThat(List.of(job.mapProgress(), job.reduceProgress())).containsOnly(1f);
        assertThat(job.getTaskReports(TaskType.MAP)).isNotNull();
        assertThat(job.toString()).contains("SUCCEEDED");
    }

    @Test
    void aJobOutlivesItsClientAndAnotherClientFindsIt() throws Exception {
        Job job = gated("found");
        job.submit();
        awaitArrival(job);
        JobID id = job.getJobID();
        job.close();

        try (JobClient other = new JobClient(oracle.newConfiguration(Engine.SENGI))) {
            RunningJob found = other.getJob(org.apache.hadoop.mapred.JobID.downgrade(id));
            assertThat(found.getJobName()).isEqualTo("found");
            oracle.write("found.gate", "");
            found.waitForCompletion();
            assertThat(found.isSuccessful()).isTrue();
            assertThat(other.getJob(found.getID()).isSuccessful()).isTrue();
        }
    }

    @Test
    void aLaterJobCanFinishFirst() throws Exception {
        Job first = gated("first");
        Job second = gated("second");
        first.submit();
        awaitArrival(first);
        openGate(second);

        assertThat(second.waitForCompletion(false)).isTrue();
        assertThat(first.isComplete()).isFalse();
        openGate(first);
        assertThat(first.waitForCompletion(false)).isTrue();
        assertThat(output(first))
                .containsEntry("part-r-00000", "a\t1,1\nb\t1\n")
                .isEqualTo(output(second));
    }

    @Test
    void killingInterruptsTheTasksAndAbortsTheJob() throws Exception {
        Job job = gated("killed");
        job.submit();
        awaitArrival(job);
        job.killJob();

        assertThat(job.waitForCompletion(false)).isFalse();
        assertThat(job.getJobState()).isEqualTo(JobStatus.State.KILLED);
        assertThat(output(job)).isEmpty();
    }

    @Test
    void killingAFinishedJobChangesNothing() throws Exception {
        Job job = gated("done");
        openGate(job);
        job.waitForCompletion(false);
        job.killJob();

        assertThat(job.getJobState()).isEqualTo(JobStatus.State.SUCCEEDED);
        assertThat(output(job)).containsKey("_SUCCESS");
    }

    @Test
    void waitingQuietlyIgnoresAnInterrupt() throws Exception {
        Job job = gated("interrupted");
        job.submit();
        awaitArrival(job);
        FutureTask<Boolean> waiting = new FutureTask<>(() -> job.waitForCompletion(false));
        Thread driver = new Thread(waiting);
        driver.start();
        driver.interrupt();
        openGate(job);

        assertThat(waiting.get()).isTrue();
    }

    @Test
    void aJobGetsTheThreadsThatItAsksOfHadoopsRunner() throws Exception {
        input("a", "b", "c");
        Driver driver = newPairs(job -> job.setMapperClass(Meeting.class)).with(LocalJobRunner.LOCAL_MAX_MAPS, 3);

        assertThat(sameLines(driver)).hasSize(3);
    }

    /** With these intervals, a single sleep outlasts the test's time limit. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noWaitDependsOnAPollingInterval(boolean verbose) throws Exception {
        Job job = gated("prompt");
        job.getConfiguration().setInt(Job.COMPLETION_POLL_INTERVAL_KEY, Integer.MAX_VALUE);
        job.getConfiguration().setInt(Job.PROGRESS_MONITOR_POLL_INTERVAL_KEY, Integer.MAX_VALUE);
        openGate(job);

        assertThat(job.waitForCompletion(verbose)).isTrue();
    }
}
