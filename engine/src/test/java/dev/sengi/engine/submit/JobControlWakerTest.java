package dev.sengi.engine.submit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.jobcontrol.ControlledJob;
import org.apache.hadoop.mapreduce.lib.jobcontrol.JobControl;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class JobControlWakerTest {
    private static final int STEPS = 40;

    /** The limit only tells sleeping from not sleeping: Hadoop's sleeps alone would take 200 seconds. */
    @Test
    @Timeout(value = 150, unit = TimeUnit.SECONDS)
    void runsAChainWithoutItsSleepsAndLetsItsThreadEnd(@TempDir Path folder) throws Exception {
        Path input = Files.writeString(folder.resolve("step-0"), "line\n");
        JobControl control = new JobControl("chain");
        List<ControlledJob> before = List.of();
        for (int step = 1; step <= STEPS; step++) {
            Job job = Job.getInstance();
            FileInputFormat.setInputPaths(job, input.toString());
            input = folder.resolve("step-" + step);
            FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path(input.toString()));
            before = List.of(new ControlledJob(job, before));
            control.addJobCollection(before);
        }
        Thread thread = new Thread(control);

        thread.start();
        while (!control.allFinished()) {
            Thread.sleep(10);
        }
        control.stop();
        thread.join();

        assertThat(control.getFailedJobList()).isEmpty();
        assertThat(before.get(0).getJob().getTrackingURL()).startsWith("sengi:");
        assertThat(input.resolve("part-r-00000")).hasContent("0\t".repeat(STEPS) + "line");
    }
}
