package dev.sengi.examples;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.StringTokenizer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.util.ToolRunner;

/**
 * Reads lines of {@code USER TIME}, and writes each user's visits in order of time, with the gap since the one before.
 * The key has no raw comparator, only {@code compareTo}.
 */
public class SecondarySort extends ExampleTool {
    public static class Visit implements WritableComparable<Visit> {
        private String user = "";
        private long time;

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeUTF(user);
            out.writeLong(time);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            user = in.readUTF();
            time = in.readLong();
        }

        @Override
        public int compareTo(Visit other) {
            int byUser = user.compareTo(other.user);
            return byUser != 0 ? byUser : Long.compare(time, other.time);
        }
    }

    public static class UserPartitioner extends Partitioner<Visit, LongWritable> {
        @Override
        public int getPartition(Visit visit, LongWritable time, int partitions) {
            return Math.floorMod(visit.user.hashCode(), partitions);
        }
    }

    public static class UserGrouping extends WritableComparator {
        public UserGrouping() {
            super(Visit.class, true);
        }

        @Override
        @SuppressWarnings("rawtypes") // Hadoop's signature
        public int compare(WritableComparable a, WritableComparable b) {
            return ((Visit) a).user.compareTo(((Visit) b).user);
        }
    }

    public static class VisitMapper extends Mapper<LongWritable, Text, Visit, LongWritable> {
        private final Visit visit = new Visit();
        private final LongWritable time = new LongWritable();

        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            StringTokenizer fields = new StringTokenizer(line.toString());
            visit.user = fields.nextToken();
            visit.time = Long.parseLong(fields.nextToken());
            time.set(visit.time);
            context.write(visit, time);
        }
    }

    public static class GapReducer extends Reducer<Visit, LongWritable, Text, Text> {
        private final Text user = new Text();
        private final Text timeAndGap = new Text();

        @Override
        protected void reduce(Visit visit, Iterable<LongWritable> times, Context context)
                throws IOException, InterruptedException {
            user.set(visit.user);
            long previous = visit.time;
            for (LongWritable time : times) {
                timeAndGap.set(time.get() + "\t" + (time.get() - previous));
                context.write(user, timeAndGap);
                previous = time.get();
            }
        }
    }

    @Override
    boolean run(Path[] inputs, Path output) throws Exception {
        Job job = newJob("secondary sort", inputs, output);
        job.setMapperClass(VisitMapper.class);
        job.setMapOutputKeyClass(Visit.class);
        job.setMapOutputValueClass(LongWritable.class);
        job.setPartitionerClass(UserPartitioner.class);
        job.setGroupingComparatorClass(UserGrouping.class);
        job.setReducerClass(GapReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        return job.waitForCompletion(true);
    }

    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new SecondarySort(), args));
    }
}
