package dev.sengi.cli.drivers;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * {@code Mishap ORDER CACHED OUT...}: runs a job for each OUT, whatever became of the one before. Its map writes the
 * content of the cache link {@code alias}. In the first job it then does what ORDER says: {@code nothing},
 * {@code exit}, or send its own process the signal of that name. {@code meet} holds the submission, after the output's
 * check, until a second process has come as far.
 */
public final class Mishap {
    private Mishap() {}

    public static void main(String[] args) throws Exception {
        for (int out = 2; out < args.length; out++) {
            Job job = Job.getInstance();
            job.getConfiguration().set("order", out == 2 ? args[0] : "nothing");
            job.addCacheFile(URI.create(new File(args[1]).toURI() + "#alias"));
            job.setInputFormatClass(Meeting.class);
            job.setMapperClass(Obeying.class);
            job.setNumReduceTasks(0);
            FileInputFormat.setInputPaths(job, args[1]);
            FileOutputFormat.setOutputPath(job, new Path(args[out]));
            job.waitForCompletion(false);
        }
    }

    static class Meeting extends TextInputFormat {
        @Override
        public List<InputSplit> getSplits(JobContext job) throws IOException {
            if (job.getConfiguration().get("order").equals("meet")) {
                File arrivals = new File("arrivals");
                File.createTempFile("process", null, arrivals);
                while (arrivals.list().length < 2) {
                    Thread.yield();
                }
            }
            return super.getSplits(job);
        }
    }

    static class Obeying extends Mapper<Object, Text, Text, NullWritable> {
        @Override
        public void run(Context context) throws IOException, InterruptedException {
            context.write(new Text(Files.readString(new File("alias").toPath())), NullWritable.get());
            String order = context.getConfiguration().get("order");
            if (order.equals("exit")) {
                System.exit(7);
            } else if (order.equals("TERM") || order.equals("KILL")) {
                new ProcessBuilder("sh", "-c", "kill -" + order + " $PPID").start();
                Thread.sleep(Long.MAX_VALUE);
            }
        }
    }
}
