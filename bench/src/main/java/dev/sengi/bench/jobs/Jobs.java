package dev.sengi.bench.jobs;

import java.io.IOException;
import java.util.StringTokenizer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** The set-up that the drivers share. */
final class Jobs {
    private Jobs() {}

    static class TokenMapper extends Mapper<Object, Text, Text, IntWritable> {
        private final IntWritable one = new IntWritable(1);
        private final Text token = new Text();

        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            for (StringTokenizer tokens = new StringTokenizer(line.toString()); tokens.hasMoreTokens(); ) {
                token.set(tokens.nextToken());
                context.write(token, one);
            }
        }
    }

    static Job create(Configuration conf, String name, Path input, Path output) throws IOException {
        Job job = Job.getInstance(conf, name);
        job.setJarByClass(Jobs.class);
        FileInputFormat.addInputPath(job, input);
        FileOutputFormat.setOutputPath(job, output);
        return job;
    }

    /** A word count without a combiner. */
    static Job count(Configuration conf, Path input, Path output) throws IOException {
        Job job = create(conf, "count " + input.getName(), input, output);
        job.setMapperClass(TokenMapper.class);
        job.setReducerClass(IntSumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        return job;
    }
}
