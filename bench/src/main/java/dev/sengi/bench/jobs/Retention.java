package dev.sengi.bench.jobs;

import java.io.IOException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** Of the users who first came in each week, how many came in each later week. Two jobs, one after the other. */
public final class Retention {
    private Retention() {}

    static final class WeekMapper extends Mapper<Object, Text, Text, LongWritable> {
        private final Text user = new Text();
        private final LongWritable monday = new LongWritable();

        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            String[] fields = line.toString().split(" ");
            LocalDate day = LocalDate.ofInstant(Instant.ofEpochSecond(Long.parseLong(fields[1])), ZoneOffset.UTC);
            user.set(fields[0]);
            monday.set(day.with(DayOfWeek.MONDAY).toEpochDay());
            context.write(user, monday);
        }
    }

    static final class CohortReducer extends Reducer<Text, LongWritable, Text, IntWritable> {
        private final IntWritable one = new IntWritable(1);

        @Override
        protected void reduce(Text user, Iterable<LongWritable> visits, Context context)
                throws IOException, InterruptedException {
            SortedSet<Long> mondays = new TreeSet<>();
            for (LongWritable monday : visits) {
                mondays.add(monday.get());
            }
            LocalDate cohort = LocalDate.ofEpochDay(mondays.first());
            for (long monday : mondays) {
                context.write(new Text(cohort + "\t" + LocalDate.ofEpochDay(monday)), one);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Path activeWeeks = new Path(args[1] + "-weeks");

        Job cohorts = Jobs.create(conf, "cohorts", new Path(args[0]), activeWeeks);
        cohorts.setMapperClass(WeekMapper.class);
        cohorts.setMapOutputValueClass(LongWritable.class);
        cohorts.setReducerClass(CohortReducer.class);
        cohorts.setNumReduceTasks(2);
        cohorts.setOutputKeyClass(Text.class);
        cohorts.setOutputValueClass(IntWritable.class);
        cohorts.setOutputFormatClass(SequenceFileOutputFormat.class);

        Job totals = Jobs.create(conf, "retention", activeWeeks, new Path(args[1]));
        totals.setInputFormatClass(SequenceFileInputFormat.class);
        totals.setCombinerClass(IntSumReducer.class);
        totals.setReducerClass(IntSumReducer.class);
        totals.setOutputKeyClass(Text.class);
        totals.setOutputValueClass(IntWritable.class);

        boolean succeeded = cohorts.waitForCompletion(true) && totals.waitForCompletion(true);
        activeWeeks.getFileSystem(conf).delete(activeWeeks, true);
        System.exit(succeeded ? 0 : 1);
    }
}
