package dev.sengi.examples;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.StringTokenizer;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** The classic word count, in the old {@code mapred} API. */
public class OldApiWordCount extends Configured implements Tool {
    public static class WordMapper extends MapReduceBase implements Mapper<LongWritable, Text, Text, IntWritable> {
        private static final IntWritable ONE = new IntWritable(1);
        private final Text word = new Text();

        @Override
        public void map(LongWritable offset, Text line, OutputCollector<Text, IntWritable> output, Reporter reporter)
                throws IOException {
            StringTokenizer words = new StringTokenizer(line.toString());
            while (words.hasMoreTokens()) {
                word.set(words.nextToken());
                output.collect(word, ONE);
            }
        }
    }

    public static class SumReducer extends MapReduceBase implements Reducer<Text, IntWritable, Text, IntWritable> {
        @Override
        public void reduce(
                Text word, Iterator<IntWritable> counts, OutputCollector<Text, IntWritable> output, Reporter reporter)
                throws IOException {
            int sum = 0;
            while (counts.hasNext()) {
                sum += counts.next().get();
            }
            output.collect(word, new IntWritable(sum));
        }
    }

    @Override
    public int run(String[] args) throws IOException {
        JobConf conf = new JobConf(getConf(), OldApiWordCount.class);
        conf.setJobName("word count");
        conf.setMapperClass(WordMapper.class);
        conf.setCombinerClass(SumReducer.class);
        conf.setReducerClass(SumReducer.class);
        conf.setOutputKeyClass(Text.class);
        conf.setOutputValueClass(IntWritable.class);

        List<Path> paths = new ArrayList<>();
        try {
            for (int i = 0; i < args.length; i++) {
                switch (args[i]) {
                    case "-m" -> conf.setNumMapTasks(Integer.parseInt(args[++i]));
                    case "-r" -> conf.setNumReduceTasks(Integer.parseInt(args[++i]));
                    default -> paths.add(new Path(args[i]));
                }
            }
        } catch (NumberFormatException | ArrayIndexOutOfBoundsException e) {
            return usage("-m and -r each take a number");
        }
        if (paths.size() < 2) {
            return usage("an input and an output are needed");
        }
        FileOutputFormat.setOutputPath(conf, paths.remove(paths.size() - 1));
        FileInputFormat.setInputPaths(conf, paths.toArray(new Path[0]));

        JobClient.runJob(conf);
        return 0;
    }

    private static int usage(String problem) {
        System.err.println("error: " + problem);
        System.err.println("usage: OldApiWordCount [-m MAPS] [-r REDUCES] INPUT... OUTPUT");
        return 2;
    }

    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new OldApiWordCount(), args));
    }
}
