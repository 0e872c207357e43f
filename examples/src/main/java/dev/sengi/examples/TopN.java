package dev.sengi.examples;

import java.io.IOException;
import java.util.Comparator;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.util.ToolRunner;

/**
 * Finds the highest counts in lines of {@code NAME<tab>COUNT}, which is what a word count writes. Each task keeps its
 * best and writes them in {@code cleanup}. {@code -D top.n} says how many; the default is 10.
 */
public class TopN extends ExampleTool {
    private record Entry(String name, long count) {}

    /** The best entries so far, highest first. */
    private static class Leaders {
        private final TreeSet<Entry> entries =
                new TreeSet<>(Comparator.comparingLong(Entry::count).reversed().thenComparing(Entry::name));
        private int limit;

        void configure(Configuration conf) {
            limit = conf.getInt("top.n", 10);
        }

        void offer(String name, long count) {
            entries.add(new Entry(name, count));
            if (entries.size() > limit) {
                entries.pollLast();
            }
        }

        void writeTo(TaskInputOutputContext<?, ?, Text, LongWritable> context)
                throws IOException, InterruptedException {
            for (Entry entry : entries) {
                context.write(new Text(entry.name()), new LongWritable(entry.count()));
            }
        }
    }

    public static class TopMapper extends Mapper<LongWritable, Text, Text, LongWritable> {
        private final Leaders leaders = new Leaders();

        @Override
        protected void setup(Context context) {
            leaders.configure(context.getConfiguration());
        }

        @Override
        protected void map(LongWritable offset, Text line, Context context) {
            String[] fields = line.toString().split("\t");
            leaders.offer(fields[0], Long.parseLong(fields[1]));
        }

        @Override
        protected void cleanup(Context context) throws IOException, InterruptedException {
            leaders.writeTo(context);
        }
    }

    public static class TopReducer extends Reducer<Text, LongWritable, Text, LongWritable> {
        private final Leaders leaders = new Leaders();

        @Override
        protected void setup(Context context) {
            leaders.configure(context.getConfiguration());
        }

        @Override
        protected void reduce(Text name, Iterable<LongWritable> counts, Context context) {
            for (LongWritable count : counts) {
                leaders.offer(name.toString(), count.get());
            }
        }

        @Override
        protected void cleanup(Context context) throws IOException, InterruptedException {
            leaders.writeTo(context);
        }
    }

    @Override
    boolean run(Path[] inputs, Path output) throws Exception {
        Job job = newJob("top N", inputs, output);
        job.setMapperClass(TopMapper.class);
        job.setReducerClass(TopReducer.class);
        job.setNumReduceTasks(1);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(LongWritable.class);
        return job.waitForCompletion(true);
    }

    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new TopN(), args));
    }
}
