package dev.sengi.jobs.wordcount;

import dev.sengi.engine.config.Settings;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/** Sets up the job. Each map counts its share of the input in memory, so there is nothing for a combiner to do. */
public final class WordCount {
    /** A split and a task each take memory in the client, even when they are empty. */
    public static final int MAX_TASKS = 100_000;

    private WordCount() {}

    /** Without {@code maps}, there is about one for each thread, or on a cluster one for each block. */
    public static Job job(Configuration conf, List<Path> inputs, Path output, OptionalInt maps) throws IOException {
        Job job = Job.getInstance(conf, "word count");
        if (job.getNumReduceTasks() < 1) {
            throw new IllegalArgumentException("word count needs at least one reduce task to add up the maps' counts");
        }
        job.setJarByClass(WordCount.class);
        job.setInputFormatClass(SharesInputFormat.class);
        job.setMapperClass(CountingMapper.class);
        job.setReducerClass(LongSumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(LongWritable.class);
        for (Path input : inputs) {
            FileInputFormat.addInputPath(job, input);
        }
        FileOutputFormat.setOutputPath(job, output);
        size(job.getConfiguration(), maps);
        return job;
    }

    private static void size(Configuration conf, OptionalInt maps) {
        if (maps.isPresent()) {
            conf.setInt(Settings.MAPS, maps.getAsInt());
        }
        Settings settings = new Settings(conf);
        if (!settings.onCluster()) {
            // The tables get half of the memory; the shuffle needs the rest for what they flush.
            long halfHeap = Runtime.getRuntime().maxMemory() / 2;
            long memory = Math.min(settings.memoryBytes().orElse(halfHeap), halfHeap);
            conf.setLong(CountingMapper.TABLE_BYTES, memory / 2 / settings.threads());
            conf.setInt(SharesInputFormat.THREADS, settings.threads());
        }
    }
}
