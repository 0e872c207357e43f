package dev.sengi.bench.jobs;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** A word count that sends every word through the shuffle. */
public final class UncombinedCount {
    private UncombinedCount() {}

    public static void main(String[] args) throws Exception {
        Job job = Jobs.count(new Configuration(), new Path(args[0]), new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
