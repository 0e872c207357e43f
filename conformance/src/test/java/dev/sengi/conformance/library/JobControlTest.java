package dev.sengi.conformance.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.sample.Pairs;
import dev.sengi.engine.config.Settings;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.jobcontrol.ControlledJob;
import org.apache.hadoop.mapreduce.lib.jobcontrol.JobControl;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;

class JobControlTest extends AgainstHadoop {
    @Test
    void aJobWaitsForTheOneItDependsOn() throws Exception {
        input("a=x b=x");

        assertThat(sameLines((conf, output) -> {
                    ControlledJob first = controlled(conf, in, new Path(output, "first"));
                    ControlledJob second = controlled(conf, new Path(output, "first"), new Path(output, "second"));
                    second.addDependingJob(first);
                    JobControl control = new JobControl("both");
                    control.addJobCollection(List.of(first, second));
                    Thread thread = new Thread(control);
                    thread.start();
                    while (!control.allFinished()) {
                        // Sengi ends JobControl's five-second sleeps itself. On Hadoop the test has to.
                        if (new Settings(conf).on() == Settings.On.STOCK && isAsleepInJobControl(thread)) {
                            thread.interrupt();
                        }
                        Thread.sleep(20);
                    }
                    control.stop();
                    thread.interrupt();
                    thread.join();
                    return Driver.Report.of(second.getJob());
                }))
                .containsExactly("a\tx", "b\tx", "a\tx\t1", "b\tx\t1");
    }

    /** An interrupt at any other moment would fail the next submission. */
    private static boolean isAsleepInJobControl(Thread thread) {
        StackTraceElement[] stack = thread.getStackTrace();
        for (int i = 1; i < stack.length; i++) {
            if (stack[i].getClassName().equals(JobControl.class.getName())) {
                return stack[i - 1].getMethodName().equals("sleep");
            }
        }
        return false;
    }

    private static ControlledJob controlled(Configuration conf, Path input, Path output) throws IOException {
        Job job = Job.getInstance(conf);
        Pairs.setUp(job);
        FileInputFormat.setInputPaths(job, input);
        FileOutputFormat.setOutputPath(job, output);
        return new ControlledJob(job, null);
    }
}
