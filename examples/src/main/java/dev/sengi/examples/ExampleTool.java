package dev.sengi.examples;

import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;

/** A driver whose arguments are {@code INPUT... OUTPUT}. */
abstract class ExampleTool extends Configured implements Tool {
    /** Returns whether every job succeeded. */
    abstract boolean run(Path[] inputs, Path output) throws Exception;

    @Override
    public int run(String[] args) throws Exception {
        if (args.length < 2) {
            System.err.println("usage: " + getClass().getSimpleName() + " [-D key=value]... INPUT... OUTPUT");
            return 2;
        }
        Path[] inputs = new Path[args.length - 1];
        Arrays.setAll(inputs, i -> new Path(args[i]));
        return run(inputs, new Path(args[inputs.length])) ? 0 : 1;
    }

    Job newJob(String name, Path[] inputs, Path output) throws IOException {
        Job job = Job.getInstance(getConf(), name);
        job.setJarByClass(getClass());
        FileInputFormat.setInputPaths(job, inputs);
        FileOutputFormat.setOutputPath(job, output);
        return job;
    }
}
