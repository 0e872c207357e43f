package dev.sengi.conformance.sample;

import static dev.sengi.conformance.sample.Texts.sorted;
import static dev.sengi.conformance.sample.Texts.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** New-API parts for text whose words are pairs, such as {@code a=1 b=2}. A word with no {@code =} has the value 1. */
public final class Pairs {
    private Pairs() {}

    static List<Text[]> parse(Text line) {
        List<Text[]> pairs = new ArrayList<>();
        for (String word : line.toString().split(" ")) {
            String[] halves = word.split("=");
            pairs.add(new Text[] {text(halves[0]), text(halves.length > 1 ? halves[1] : 1)});
        }
        return pairs;
    }

    /** Sets {@link Split} and {@link Join}. */
    public static void setUp(Job job) {
        job.setMapperClass(Split.class);
        job.setReducerClass(Join.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
    }

    public static class Split extends Mapper<Object, Text, Text, Text> {
        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            for (Text[] pair : parse(line)) {
                context.write(pair[0], pair[1]);
            }
        }
    }

    /** Writes each key with its values, sorted. */
    public static class Join extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            context.write(new Text(key), sorted(values.iterator()));
        }
    }
}
