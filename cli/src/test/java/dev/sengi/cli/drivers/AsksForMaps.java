package dev.sengi.cli.drivers;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Sets a key of Hadoop 1 before loading the class that registers its successor. */
public final class AsksForMaps {
    private AsksForMaps() {}

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        conf.set("mapred.map.tasks", "5");
        Job job = Job.getInstance(conf);
        FileInputFormat.setInputPaths(job, args[0]);
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(false) ? 0 : 1);
    }
}
