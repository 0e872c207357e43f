package dev.sengi.conformance.sample;

import static dev.sengi.conformance.sample.Texts.sorted;

import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;

/** The old API's twin of {@link Pairs}. */
public final class OldApiPairs {
    private OldApiPairs() {}

    public static void setUp(JobConf job) {
        job.setMapperClass(Split.class);
        job.setReducerClass(Join.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
    }

    public static class Split extends MapReduceBase implements Mapper<Object, Text, Text, Text> {
        @Override
        public void map(Object key, Text line, OutputCollector<Text, Text> output, Reporter reporter)
                throws IOException {
            for (Text[] pair : Pairs.parse(line)) {
                output.collect(pair[0], pair[1]);
            }
        }
    }

    public static class Join extends MapReduceBase implements Reducer<Text, Text, Text, Text> {
        @Override
        public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> output, Reporter reporter)
                throws IOException {
            output.collect(key, sorted(values));
        }
    }
}
