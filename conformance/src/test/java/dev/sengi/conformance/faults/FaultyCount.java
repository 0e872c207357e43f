package dev.sengi.conformance.faults;

import dev.sengi.conformance.faults.Fault.Site;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** Sums the offsets of each word's lines, in either API, with a {@link Fault} site in each of the job's classes. */
final class FaultyCount {
    private FaultyCount() {}

    static void setUp(Job job) {
        job.setMapperClass(Words.class);
        job.setReducerClass(Sum.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Count.class);
    }

    static void setUp(JobConf job) {
        job.setMapperClass(OldApi.class);
        job.setReducerClass(OldApi.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Count.class);
    }

    static class Count extends LongWritable {
        Count() {}

        Count(long value) {
            super(value);
        }

        @Override
        public void write(DataOutput out) throws IOException {
            super.write(out);
            Fault.at(Site.SERIALISE);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            Fault.at(Site.DESERIALISE);
            super.readFields(in);
        }
    }

    static class Order extends Text.Comparator {
        @Override
        public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
            Fault.uncheckedAt(Site.COMPARE);
            return super.compare(a, aStart, aLength, b, bStart, bLength);
        }
    }

    static class Words extends Mapper<LongWritable, Text, Text, Count> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            Fault.at(Site.MAP);
            for (String word : line.toString().split(" ")) {
                context.write(new Text(word), new Count(offset.get()));
            }
        }
    }

    static class Sum extends Reducer<Text, Count, Text, Count> {
        @Override
        protected void reduce(Text word, Iterable<Count> counts, Context context)
                throws IOException, InterruptedException {
            context.write(word, sum(counts.iterator()));
        }
    }

    static class OldApi extends MapReduceBase
            implements org.apache.hadoop.mapred.Mapper<LongWritable, Text, Text, Count>,
                    org.apache.hadoop.mapred.Reducer<Text, Count, Text, Count> {
        @Override
        public void map(LongWritable offset, Text line, OutputCollector<Text, Count> output, Reporter reporter)
                throws IOException {
            Fault.at(Site.MAP);
            for (String word : line.toString().split(" ")) {
                output.collect(new Text(word), new Count(offset.get()));
            }
        }

        @Override
        public void reduce(Text word, Iterator<Count> counts, OutputCollector<Text, Count> output, Reporter reporter)
                throws IOException {
            output.collect(word, sum(counts));
        }
    }

    private static Count sum(Iterator<Count> counts) throws IOException {
        Fault.at(Site.REDUCE);
        long sum = 0;
        while (counts.hasNext()) {
            sum += counts.next().get();
        }
        return new Count(sum);
    }
}
