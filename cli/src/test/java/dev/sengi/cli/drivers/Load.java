package dev.sengi.cli.drivers;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.GenericOptionsParser;

/**
 * {@code Load [-D...] IN OUT}: each line "FIRST END" of IN is one map, which emits those numbers as values. Each key's
 * line of output holds the count and the sum of its values. The settings are {@code keys}, {@code bytes} for each
 * value, and {@code hold}: the megabytes that a mapper keeps, in a static field if {@code forGood}.
 */
public final class Load {
    private static final int PIECE_BYTES = 1 << 10;

    private Load() {}

    public static void main(String[] words) throws Exception {
        GenericOptionsParser options = new GenericOptionsParser(words);
        Job job = Job.getInstance(options.getConfiguration(), "load");
        job.setInputFormatClass(NLineInputFormat.class);
        job.setMapperClass(job.getConfiguration().getBoolean("forGood", false) ? Hoarding.class : Numbers.class);
        job.setReducerClass(Totals.class);
        job.setMapOutputKeyClass(LongWritable.class);
        job.setMapOutputValueClass(BytesWritable.class);
        FileInputFormat.setInputPaths(job, options.getRemainingArgs()[0]);
        FileOutputFormat.setOutputPath(job, new Path(options.getRemainingArgs()[1]));
        job.submit();
        if (job.getConfiguration().getLong("hold", 0) > 0) {
            awaitWithoutAllocating(job);
        }
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }

    /** Hadoop's own waiting allocates, and so may be the one to find the heap full. */
    private static void awaitWithoutAllocating(Job job) throws InterruptedException {
        Thread jobThread = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals(job.getJobID().toString()))
                .findAny()
                .orElseThrow();
        Hoarding.GO.countDown();
        jobThread.join();
    }

    static class Numbers extends Mapper<Object, Text, LongWritable, BytesWritable> {
        private final List<byte[]> held = new ArrayList<>();

        void hold(byte[] piece) {
            held.add(piece);
        }

        @Override
        protected void map(Object offset, Text line, Context context) throws IOException, InterruptedException {
            Configuration conf = context.getConfiguration();
            for (long rest = conf.getLong("hold", 0) << 20; rest > 0; rest -= PIECE_BYTES) {
                hold(new byte[PIECE_BYTES]);
            }
            long keys = conf.getLong("keys", 1);
            ByteBuffer bytes = ByteBuffer.allocate(conf.getInt("bytes", Long.BYTES));
            BytesWritable value = new BytesWritable(bytes.array());
            LongWritable key = new LongWritable();
            String[] range = line.toString().split(" ");
            long end = Long.parseLong(range[1]);
            for (long number = Long.parseLong(range[0]); number < end; number++) {
                key.set(number % keys);
                bytes.putLong(bytes.capacity() - Long.BYTES, number);
                context.write(key, value);
            }
        }
    }

    static class Hoarding extends Numbers {
        private static final List<byte[]> HELD = Collections.synchronizedList(new ArrayList<>());
        private static final CountDownLatch GO = new CountDownLatch(1);

        @Override
        protected void setup(Context context) throws InterruptedException {
            GO.await();
        }

        @Override
        void hold(byte[] piece) {
            HELD.add(piece);
        }
    }

    static class Totals extends Reducer<LongWritable, BytesWritable, LongWritable, Text> {
        @Override
        protected void reduce(LongWritable key, Iterable<BytesWritable> values, Context context)
                throws IOException, InterruptedException {
            long count = 0;
            long sum = 0;
            for (BytesWritable value : values) {
                count++;
                sum += ByteBuffer.wrap(value.getBytes()).getLong(value.getLength() - Long.BYTES);
            }
            context.write(key, new Text(count + " " + sum));
        }
    }
}
