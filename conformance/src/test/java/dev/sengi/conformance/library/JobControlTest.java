package dev.sengi.conformance.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.sample.Pairs;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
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
                        // JobControl sleeps five seconds between passes, unless it is interrupted while it does.
                        if (isAsleepInJobControl(thread)) {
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

    private static boolean isAsleepInJobControl(Thread thread) {
        return Stream.of(thread.getStackTrace())
                .map(StackTraceElement::getClassName)
                .filter(name -> !name.startsWith("java."))
                .findFirst()
                .equals(Optional.of(JobControl.class.getName()));
    }

    private static ControlledJob controlled(Configuration conf, Path input, Path output) throws IOException {
        Job job = Job.getInstance(conf);
        Pairs.setUp(job);
        FileInputFormat.setInputPaths(job, input);
        FileOutputFormat.setOutputPath(job, output);
        return new ControlledJob(job, null);
    }
}
