package dev.sengi.bench.jobs;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** Keeps the lines that hold the third argument. It has no reducers. */
public final class Filter {
    private static final String WANTED = "filter.wanted";

    private Filter() {}

    static class LineMapper extends Mapper<LongWritable, Text, Text, NullWritable> {
        private String wanted = "";

        @Override
        protected void setup(Context context) {
            wanted = context.getConfiguration().get(WANTED);
        }

        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            if (line.toString().contains(wanted)) {
                context.write(line, NullWritable.get());
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Job job = Jobs.create(new Configuration(), "filter", new Path(args[0]), new Path(args[1]));
        job.getConfiguration().set(WANTED, args[2]);
        job.setMapperClass(LineMapper.class);
        job.setNumReduceTasks(0);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(NullWritable.class);
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
