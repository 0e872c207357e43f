package dev.sengi.bench.jobs;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.jobcontrol.ControlledJob;
import org.apache.hadoop.mapreduce.lib.jobcontrol.JobControl;

/** Ten jobs under {@link JobControl}, each of which counts the words in the output of the one before. */
public final class JobChain {
    private static final int STEPS = 10;

    private JobChain() {}

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        JobControl control = new JobControl("chain");
        Path input = new Path(args[0]);
        List<ControlledJob> before = List.of();
        for (int number = 1; number <= STEPS; number++) {
            Path output = new Path(args[1], "step-" + number);
            ControlledJob step = new ControlledJob(Jobs.count(conf, input, output), before);
            control.addJob(step);
            before = List.of(step);
            input = output;
        }

        new Thread(control).start();
        while (!control.allFinished()) {
            Thread.sleep(100);
        }
        control.stop();
        System.exit(control.getFailedJobList().isEmpty() ? 0 : 1);
    }
}
