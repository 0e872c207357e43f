package dev.sengi.examples;

import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.StringTokenizer;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.util.ToolRunner;

/** Lists for each word the files that hold it, as {@code FILE:COUNT}. */
public class InvertedIndex extends ExampleTool {
    public static class WordMapper extends Mapper<LongWritable, Text, Text, Text> {
        private final Text word = new Text();
        private final Text file = new Text();

        @Override
        protected void setup(Context context) {
            file.set(((FileSplit) context.getInputSplit()).getPath().getName());
        }

        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            StringTokenizer words = new StringTokenizer(line.toString().toLowerCase(Locale.ROOT), " \t.,;:!?\"()[]");
            while (words.hasMoreTokens()) {
                word.set(words.nextToken());
                context.write(word, file);
            }
        }
    }

    public static class PostingsReducer extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text word, Iterable<Text> files, Context context)
                throws IOException, InterruptedException {
            Map<String, Integer> counts = new TreeMap<>();
            for (Text file : files) {
                counts.merge(file.toString(), 1, Integer::sum);
            }
            StringJoiner postings = new StringJoiner(" ");
            counts.forEach((file, count) -> postings.add(file + ":" + count));
            context.write(word, new Text(postings.toString()));
        }
    }

    @Override
    boolean run(Path[] inputs, Path output) throws Exception {
        Job job = newJob("inverted index", inputs, output);
        job.setMapperClass(WordMapper.class);
        job.setReducerClass(PostingsReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        return job.waitForCompletion(true);
    }

    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new InvertedIndex(), args));
    }
}
