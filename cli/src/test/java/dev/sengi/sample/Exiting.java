package dev.sengi.sample;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Takes {@code sound} or {@code unsound}, and an exit code. Copies {@code in} to {@code out}, and deletes {@code in}. It
 * is outside the command's package, whose classes the check would trust.
 */
public final class Exiting {
    private static boolean ready;

    private Exiting() {}

    static class Unsound extends Mapper<Object, Object, Object, Object> {
        @Override
        protected void map(Object key, Object value, Context context) throws IOException, InterruptedException {
            if (ready) {
                context.write(key, value);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(300));
            System.out.println("hook ran");
        }));
        ready = true;
        Job job = Job.getInstance();
        job.setJobName("copy");
        job.setJarByClass(Exiting.class);
        job.setMapperClass(args[0].equals("sound") ? Mapper.class : Unsound.class);
        FileInputFormat.addInputPath(job, new Path("in"));
        FileOutputFormat.setOutputPath(job, new Path("out"));
        job.waitForCompletion(true);
        new java.io.File("in").delete();
        System.exit(Integer.parseInt(args[1]));
    }
}
