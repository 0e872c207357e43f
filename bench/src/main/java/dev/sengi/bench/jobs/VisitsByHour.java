package dev.sengi.bench.jobs;

import java.io.IOException;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.Locale;
import java.util.TimeZone;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/**
 * Counts the visits of each hour, with a static date format and a static key. With {@code sampled} as its third argument
 * it takes every other visit, by a static counter, so that its state really travels.
 */
public final class VisitsByHour {
    private static final SimpleDateFormat HOUR = new SimpleDateFormat("EEE, d MMM yyyy HH':00' Z", Locale.ROOT);
    private static final Text KEY = new Text();
    private static final IntWritable ONE = new IntWritable(1);
    private static long visits;

    private VisitsByHour() {}

    static class HourMapper extends Mapper<Object, Text, Text, IntWritable> {
        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            KEY.set(HOUR.format(new Date(Long.parseLong(line.toString().split(" ")[1]) * 1000)));
            context.write(KEY, ONE);
        }
    }

    static final class SamplingMapper extends HourMapper {
        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            if (visits++ % 2 == 0) {
                super.map(key, line, context);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        HOUR.setTimeZone(TimeZone.getTimeZone("UTC"));
        Configuration conf = new Configuration();
        // Its statics would spoil Hadoop's answer if tasks ran at once.
        conf.setInt("mapreduce.local.map.tasks.maximum", 1);
        Job job = Jobs.create(conf, "visits by hour", new Path(args[0]), new Path(args[1]));
        job.setMapperClass(args.length > 2 && args[2].equals("sampled") ? SamplingMapper.class : HourMapper.class);
        job.setCombinerClass(IntSumReducer.class);
        job.setReducerClass(IntSumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
